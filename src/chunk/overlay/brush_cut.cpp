#include "chunk/overlay/brush_cut.hpp"

#include "chunk/overlay/brush_columns.hpp"
#include "chunk/overlay/sliver_watch.hpp"
#include "chunk/overlay/splice.hpp"
#include "core/tuned.hpp"
#include "geometry/boolean/snap_round.hpp"

namespace karst::detail {
namespace {

constexpr std::size_t most_crossings = 64;
constexpr std::size_t most_crossings_of_an_edge = 8;
/// In a chunk of more edges than this, it pays to find those near the brush first.
constexpr std::size_t crowded = 48;

/// The brush's bounds, grown by a margin and kept to the coordinates that a `Local` can hold.
struct Window {
  Window(const ChunkBrush& brush, std::int32_t margin)
      : low(to_local(Point{std::max(brush.bounds.min.x - margin, 0), std::max(brush.bounds.min.y - margin, 0)})),
        high(to_local(brush.bounds.max + Point{margin, margin})) {}

  /// All ones for each of four edges whose box meets it.
  [[nodiscard]] Lanes meets(Lanes a, Lanes b) const {
    return equal32(greater16(min16(a, b), splat(high)) | greater16(splat(low), max16(a, b)), splat(0));
  }

  Local low;
  Local high;
};

/// The shortest stretch of sorted edges that holds all those which reach the x from that of `low` to that of `high`.
std::span<const ChunkEdge> reaching(std::span<const ChunkEdge> edges, Local low, Local high) {
  // A `Local` has x in its high half. With the y half all zeros or all ones, comparing whole words compares x alone.
  const auto ends_past_low = [least = low & 0xffff0000U](const ChunkEdge& e) { return e.b >= least; };
  const auto starts_past_high = [most = high | 0xffffU](const ChunkEdge& e) { return e.a > most; };
  const auto first = std::find_if(edges.begin(), edges.end(), ends_past_low);
  return {first, std::find_if(first, edges.end(), starts_past_high)};
}

/// The slab is the stretch of the chunk's edges that the cut reads. It holds each edge that meets the window, and each
/// vertex that bending such an edge could disturb.
std::span<const ChunkEdge> find_slab(std::span<const ChunkEdge> edges, const Window& window) {
  if (edges.size() <= crowded) return edges;
  Local low = window.low;
  Local high = window.high;
  const std::int32_t least_y = to_point(low).y;
  const std::int32_t most_y = to_point(high).y;
  for (const ChunkEdge& edge : reaching(edges, low, high)) {
    const std::int32_t bottom = std::min(to_point(edge.a).y, to_point(edge.b).y);
    const std::int32_t top = std::max(to_point(edge.a).y, to_point(edge.b).y);
    const bool meets = (top >= least_y) & (bottom <= most_y) & (edge.b >= window.low);
    // An edge that meets the window may bend along its whole length, so the stretch widens to both its ends.
    low = std::min(low, meets ? edge.a : low);
    high = std::max(high, meets ? edge.b : high);
  }
  return reaching(edges, low, high);
}

/// Where an edge of the ground crosses a piece of the brush.
struct Crossing {
  std::int64_t order;  ///< Sorts by piece, and then along it.
  Local at;            ///< Rounded.
  std::uint16_t piece;
  /// The ground's materials that the piece runs through before and after it.
  MaterialId before;
  MaterialId after;
};

/// The pieces that start, and that end, at one end of an edge of the ground. Both are empty unless it is a corner of
/// the brush too.
struct SharedCorner {
  std::uint64_t starting = 0;
  std::uint64_t ending = 0;

  /// Takes in piece `j`, if it starts or ends at the vertex.
  void note(Local vertex, const BrushColumns& pieces, std::size_t j) {
    starting |= std::uint64_t{pieces.from(j) == vertex} << j;
    ending |= std::uint64_t{pieces.to(j) == vertex} << j;
  }

  [[nodiscard]] bool any() const { return (starting | ending) != 0; }
  /// Whether at most one piece starts and one ends here. Where rings of the brush touch, there are more. `x & (x - 1)`
  /// clears the lowest set bit, so it is 0 for a set of at most one.
  [[nodiscard]] bool is_plain() const { return ((starting & (starting - 1)) | (ending & (ending - 1))) == 0; }
};

/// How one edge of the ground meets the brush's outline.
struct Meetings {
  std::array<SharedCorner, 2> corners;  ///< At `a`, and at `b`.
  std::size_t crossing_count = 0;
  std::array<Local, most_crossings_of_an_edge> crossings;  ///< In order from `a`.
  /// Whether rounding put any of the crossings off the edge's line.
  bool bent = false;
};

/// The work of one cut, in the steps that brush_cut.hpp lists. Each step returns false to decline.
///
/// Sets of edges and of pieces are words with a bit for each. A loop over one takes the lowest member with
/// `countr_zero`, and removes it with `rest &= rest - 1`.
class Cut {
 public:
  Cut(const Chunk& ground, std::span<const ChunkEdge> slab, const ChunkBrush& brush)
      : ground_(ground), slab_(slab), brush_(brush), pieces_(brush.outline, brush.size), slivers_(brush) {}

  bool run(const Window& window) { return pieces_.is_simple() && cut_ground(window) && follow_outline(); }

  CutResult write(Array<ChunkEdge>& out) {
    CutResult result{CutResult::unchanged, slivers_.suspects(), most_error_, crossed_length_, {}};
    if (splice_.changes_nothing()) return result;
    const std::span<const ChunkEdge> all = ground_.edges();
    ChunkEdge* end = std::copy(all.data(), slab_.data(), out.data());
    const Splice::Outcome spliced = splice_.write(slab_, edges_, end);
    end = std::copy(slab_.data() + slab_.size(), all.data() + all.size(), end + spliced.count);
    result.outcome = spliced.has_straight_vertex ? CutResult::needs_joining : CutResult::done;
    if (all.size() > crowded && !spliced.has_straight_vertex) result.difference = splice_.write_difference(slab_, end);
    out.truncate(static_cast<std::size_t>(end - out.data()));
    return result;
  }

 private:
  // Step 1: the ground's edges.

  bool cut_ground(const Window& window) {
    for (std::size_t i = 0; i < slab_.size(); i += lane_count) {
      const EdgeLanes four = load_edges_at(slab_, i);
      edges_.store_four(i, four.a, four.b);
    }
    for (std::size_t first = 0; first < slab_.size(); first += 64) {
      const auto in_window = [&](std::size_t i) {
        return window.meets(load(&edges_.a[first + i]), load(&edges_.b[first + i]));
      };
      if (!cut_edges(first, bits_of(std::min<std::size_t>(64, slab_.size() - first), in_window))) return false;
    }
    return true;
  }

  /// Cuts edge `first + k` for each bit k of `which`. An edge near the outline may cross it. Any other is wholly inside
  /// the brush and gets new labels, or wholly outside and stays. The kinds are told apart first, with no branch, since
  /// which kind each is cannot be predicted.
  bool cut_edges(std::size_t first, std::uint64_t which) {
    std::array<std::uint64_t, 64> pieces_near;
    std::uint64_t near_outline = 0;
    // Whether each edge's end `a` is in the brush, by a ray from the chunk's low-y side up to it: the answer at the
    // foot of the ray here, flipped below if the ray crosses an odd number of pieces.
    std::uint64_t starts_inside = which & pieces_.holds_low_side_below(&edges_.a[first], std::bit_width(which));
    for (; which != 0; which &= which - 1) {
      const int k = std::countr_zero(which);
      const BrushColumns::Survey found = pieces_.survey(edges_, first + k, slivers_.margin());
      pieces_near[k] = found.pieces;
      near_outline |= std::uint64_t{found.pieces != 0} << k;
      starts_inside ^= std::uint64_t{found.odd_below} << k;
      most_error_ = std::max(most_error_, slab_[first + k].tag.error);
    }
    if (most_error_ != 0) slivers_.expect_errors();
    for (std::uint64_t rest = near_outline; rest != 0; rest &= rest - 1) {
      const int k = std::countr_zero(rest);
      if (!cut_edge(first + k, pieces_near[k], (starts_inside >> k & 1U) != 0)) return false;
    }
    for (std::uint64_t rest = starts_inside & ~near_outline; rest != 0; rest &= rest - 1) {
      if (splice_.room() == 0) return false;
      const std::size_t index = first + std::countr_zero(rest);
      relabel(index, brush_.map[slab_[index].tag.left], brush_.map[slab_[index].tag.right]);
    }
    return true;
  }

  void relabel(std::size_t index, MaterialId left, MaterialId right) {
    const ChunkEdge& edge = slab_[index];
    splice_.drop(index);
    splice_.add(edge.a, edge.b, left, right, pack_tag({0, 0, edge.tag.wear, edge.tag.error}));
  }

  /// An edge that comes near some pieces of the outline.
  bool cut_edge(std::size_t index, std::uint64_t pieces, bool start_inside) {
    const ChunkEdge& edge = slab_[index];
    if (splice_.room() <= most_crossings_of_an_edge) return false;
    if (const std::uint64_t same = pieces_.same_as(edge); same != 0) {
      if (!is_plain_at(edge.a, pieces) || !is_plain_at(edge.b, pieces)) return false;
      // The edge is a piece of the outline, so it crosses no other, and only its side towards the brush changes.
      already_edges_ |= same;
      const bool brush_on_left = pieces_.from(std::countr_zero(same)) == edge.a;
      relabel(index, brush_on_left ? brush_.map[edge.tag.left] : edge.tag.left,
              brush_on_left ? edge.tag.right : brush_.map[edge.tag.right]);
      return true;
    }
    Meetings meetings;
    for (; pieces != 0; pieces &= pieces - 1) {
      if (!meet(index, static_cast<std::size_t>(std::countr_zero(pieces)), meetings)) return false;
    }
    if (meetings.corners[0].any() || meetings.corners[1].any()) return cut_from_corner(index, start_inside, meetings);
    if (meetings.crossing_count >= (start_inside ? 2U : 3U)) slivers_.look_at_span(edge);
    if (start_inside || meetings.crossing_count != 0) replace_edge(index, start_inside, meetings);
    return true;
  }

  /// Whether the outline passes a vertex of the ground only once, given the pieces near it. Where rings touch, an edge
  /// along one of them changes the material outside the other, which step 2 would not see.
  [[nodiscard]] bool is_plain_at(Local vertex, std::uint64_t pieces) const {
    SharedCorner corner;
    for (; pieces != 0; pieces &= pieces - 1) corner.note(vertex, pieces_, std::countr_zero(pieces));
    return corner.is_plain();
  }

  /// Notes how an edge and a piece meet, if they do.
  bool meet(std::size_t index, std::size_t j, Meetings& meetings) {
    const ChunkEdge& edge = slab_[index];
    const Arrow line{to_point(edge.a), to_point(edge.b)};
    const Arrow piece = pieces_.arrow(j);
    const PairSides sides{piece.side(line.from), piece.side(line.to), line.side(piece.from), line.side(piece.to)};
    const std::int64_t piece_reach = pieces_.columns().reach[j];
    const std::int64_t edge_reach = edges_.reach[index];

    // An end of one lies on or beside the other's line. A shared corner is noted; an end that grazes the other anywhere
    // else might bend it, which only the general overlay works out.
    if (std::min(std::abs(sides.a), std::abs(sides.b)) <= piece_reach ||
        std::min(std::abs(sides.from), std::abs(sides.to)) <= edge_reach) {
      if (grazes(edge.a, sides.a, pieces_.columns(), j) || grazes(edge.b, sides.b, pieces_.columns(), j) ||
          grazes(pieces_.from(j), sides.from, edges_, index) || grazes(pieces_.to(j), sides.to, edges_, index)) {
        return false;
      }
      meetings.corners[0].note(edge.a, pieces_, j);
      meetings.corners[1].note(edge.b, pieces_, j);
    }
    slivers_.look(edge, 2 * edge_reach + 1, piece, 2 * piece_reach + 1, sides);
    const bool crosses = (sides.a * sides.b < 0) & (sides.from * sides.to < 0);
    return !crosses || add_crossing(index, j, sides.a, sides.b, meetings);
  }

  /// Whether a vertex is within half a unit of edge `i`, and is not one of its ends. `side` is their `orient`.
  template <std::size_t Most>
  static bool grazes(Local vertex, std::int64_t side, const EdgeColumns<Most>& edges, std::size_t i) {
    return std::abs(side) <= edges.reach[i] && vertex != edges.a[i] && vertex != edges.b[i] &&
           edges.box_holds(i, vertex);
  }

  /// `a_side` and `b_side` tell how far the edge's ends lie on the brush's side of the piece.
  bool add_crossing(std::size_t index, std::size_t j, std::int64_t a_side, std::int64_t b_side, Meetings& meetings) {
    const ChunkEdge& edge = slab_[index];
    const Arrow line{to_point(edge.a), to_point(edge.b)};
    const Arrow piece = pieces_.arrow(j);
    // The crossing divides the edge in the ratio of those two distances.
    const std::int64_t part = std::abs(a_side);
    const std::int64_t whole = part + std::abs(b_side);
    const Point at = line.from + Point{static_cast<std::int32_t>(round_div(line.run().x * part, whole)),
                                       static_cast<std::int32_t>(round_div(line.run().y * part, whole))};
    const Local pixel = to_local(at);
    const bool at_an_end = pixel == edge.a || pixel == edge.b || at == piece.from || at == piece.to;
    if (crossing_count_ == most_crossings || meetings.crossing_count == most_crossings_of_an_edge || at_an_end ||
        on_side(pixel, brush_.size) || !edges_.bends_alone(slab_.size(), index, pixel) ||
        !pieces_.columns().bends_alone(pieces_.count(), j, pixel)) {
      return false;
    }
    meetings.bent |= line.side(at) != 0;
    bent_pieces_ |= std::uint64_t{piece.side(at) != 0} << j;
    // Adds at least |dx| + |dy|, which is no less than the length.
    crossed_length_ += 2 * edges_.reach[index] + 1;

    std::size_t place = meetings.crossing_count++;
    for (; place > 0 && dot(to_point(meetings.crossings[place - 1]) - at, line.run()) > 0; --place)
      meetings.crossings[place] = meetings.crossings[place - 1];
    meetings.crossings[place] = pixel;

    // The order has the piece in its high 32 bits, and below them the way along the piece times its length.
    // An edge that heads into the brush is crossed from its left to its right.
    const bool heads_in = a_side < 0;
    crossings_[crossing_count_++] = {(static_cast<std::int64_t>(j) << 32U) + dot(at - piece.from, piece.run()), pixel,
                                     static_cast<std::uint16_t>(j), heads_in ? edge.tag.left : edge.tag.right,
                                     heads_in ? edge.tag.right : edge.tag.left};
    return true;
  }

  /// Replaces an edge with its parts between the crossings, which lie inside and outside the brush in turn.
  void replace_edge(std::size_t index, bool inside, const Meetings& meetings) {
    const ChunkEdge& edge = slab_[index];
    const std::uint32_t history = pack_tag({0, 0, worn(edge.tag.wear, meetings.bent), edge.tag.error});
    const std::array<MaterialId, 2> left{edge.tag.left, brush_.map[edge.tag.left]};
    const std::array<MaterialId, 2> right{edge.tag.right, brush_.map[edge.tag.right]};
    splice_.drop(index);
    Local start = edge.a;
    for (std::size_t k = 0; k < meetings.crossing_count; ++k, inside = !inside) {
      const Local end = meetings.crossings[k];
      splice_.add(std::exchange(start, end), end, left[inside], right[inside], history);
    }
    splice_.add(start, edge.b, left[inside], right[inside], history);
  }

  /// An edge that has a corner of the brush for an end. The capsules of a stroke leave many.
  bool cut_from_corner(std::size_t index, bool start_inside, const Meetings& meetings) {
    const ChunkEdge& edge = slab_[index];
    const auto& [at_a, at_b] = meetings.corners;
    if (!at_a.is_plain() || !at_b.is_plain()) return false;
    shared_starts_ |= at_a.starting | at_b.starting;
    shared_ends_ |= at_a.ending | at_b.ending;

    if (at_a.any()) start_inside = leads_inside(at_a, to_point(edge.b));
    const bool end_inside = start_inside != (meetings.crossing_count % 2 == 1);
    // Step 2 follows the material just outside the outline, and passes over each edge that leaves a corner outwards.
    // Xor with `left ^ right` turns either of the edge's materials into the other, so several such edges at one corner
    // can be noted in any order.
    const auto change = static_cast<MaterialId>(edge.tag.left ^ edge.tag.right);
    if (!start_inside && at_a.starting != 0) corner_changes_[std::countr_zero(at_a.starting)] ^= change;
    if (!end_inside && at_b.starting != 0) corner_changes_[std::countr_zero(at_b.starting)] ^= change;
    const std::size_t on_outline = meetings.crossing_count + (at_a.any() ? 1 : 0) + (at_b.any() ? 1 : 0);
    if (on_outline > 2 || (on_outline == 2 && (at_a.any() ? !start_inside : !end_inside))) slivers_.look_at_span(edge);
    replace_edge(index, start_inside, meetings);
    return true;
  }

  /// Whether the way from a corner of the brush to a point starts inside the brush.
  [[nodiscard]] bool leads_inside(const SharedCorner& corner, Point towards) const {
    // On a side of the chunk there is only one piece, and it then stands for both.
    const Arrow in = pieces_.arrow(std::countr_zero(corner.ending != 0 ? corner.ending : corner.starting));
    const Arrow out = pieces_.arrow(std::countr_zero(corner.starting != 0 ? corner.starting : corner.ending));
    const int left_of = (in.side(towards) > 0 ? 1 : 0) + (out.side(towards) > 0 ? 1 : 0);
    // At a convex corner the inside is left of both pieces. At a concave one it is left of either.
    const bool convex = cross(in.run(), out.run()) >= 0;
    return left_of >= (convex ? 2 : 1);
  }

  // Step 2: the brush's outline.

  bool follow_outline() {
    if (splice_.room() <= pieces_.count() + crossing_count_) return false;
    // A crossing's place is the number of those with a lesser order. No two are equal, since `bends_alone` refuses two
    // crossings in one pixel. The last entry is on no piece, which ends the loops that read them.
    std::array<Crossing, most_crossings + 1> sorted;
    for (std::size_t i = 0; i < crossing_count_; ++i) {
      std::size_t place = 0;
      for (std::size_t k = 0; k < crossing_count_; ++k) place += crossings_[k].order < crossings_[i].order ? 1 : 0;
      sorted[place] = crossings_[i];
    }
    sorted[crossing_count_].piece = BrushColumns::most_pieces;
    watch_short_stretches({sorted.data(), crossing_count_});

    const Crossing* next = sorted.data();
    MaterialId material = no_material;  // Of the ground just outside the outline.
    for (std::size_t j = 0; j < pieces_.count(); ++j) {
      if (pieces_.starts_chain(j)) {
        const std::optional<MaterialId> first = material_before_chain(j, *next);
        if (!first) return false;
        material = *first;
      }
      material ^= corner_changes_[j];
      // A piece that is an edge already gets no length here, so that nothing is added for it.
      Local start = (already_edges_ >> j & 1U) != 0 ? pieces_.to(j) : pieces_.from(j);
      const std::uint32_t history = pack_tag({0, 0, worn(0, (bent_pieces_ >> j & 1U) != 0)});
      for (; next->piece == j; ++next) {
        assert(material == next->before);
        splice_.add(std::exchange(start, next->at), next->at, brush_.map[material], material, history);
        material = next->after;
      }
      splice_.add(start, pieces_.to(j), brush_.map[material], material, history);
    }
    return true;
  }

  /// A speck may be closed off by a short stretch of the outline between two places where the ground's edges meet it.
  void watch_short_stretches(std::span<const Crossing> sorted) {
    for (std::size_t i = 0, before = sorted.size() - 1; i < sorted.size(); before = i++) {
      const Crossing& crossing = sorted[i];
      const Point at = to_point(crossing.at);
      const Arrow piece = pieces_.arrow(crossing.piece);
      if (before != i) slivers_.look_between_crossings(to_point(sorted[before].at), at, crossing.before);
      if ((shared_starts_ >> crossing.piece & 1U) != 0)
        slivers_.look_between_crossings(piece.from, at, crossing.before);
      if ((shared_ends_ >> crossing.piece & 1U) != 0) slivers_.look_between_crossings(at, piece.to, crossing.after);
    }
    // A shape that is taken back shares corners with the ground, and simplifying may have left specks at any of them.
    if ((shared_starts_ | shared_ends_) != 0 && most_error_ != 0)
      slivers_.suspect_speck(brush_.bounds.min, brush_.bounds.max);
  }

  /// The material just outside the outline where the chain of piece `first` starts, before that corner's changes.
  /// `next` is the first crossing from there on. There is no answer for a ring whose corners are all vertices already.
  [[nodiscard]] std::optional<MaterialId> material_before_chain(std::size_t first, const Crossing& next) const {
    if (pieces_.starts_on_side(first)) return material_on_side(pieces_.from(first));
    // Work back from a place where it is known. A crossing is the quicker kind.
    MaterialId changes = 0;
    std::size_t j = first;
    do {
      changes ^= corner_changes_[j];
      if (next.piece == j) return static_cast<MaterialId>(next.before ^ changes);
    } while (++j < pieces_.count() && !pieces_.starts_chain(j));
    changes = 0;
    // No crossing on this ring: look the material up at a corner that is no vertex of the ground, where it is not in
    // doubt. Bit k stands for the start of piece k. A piece that is an edge already has a vertex at its start, and at
    // the next piece's (the shift by one), which for the ring's last piece is that of piece `first`.
    const std::uint64_t on_vertices =
        shared_starts_ | already_edges_ | already_edges_ << 1U | std::uint64_t{already_edges_ != 0} << first;
    for (std::size_t k = first; k < j; ++k) {
      if ((on_vertices >> k & 1U) == 0)
        return static_cast<MaterialId>(material_at(ground_, to_point(pieces_.from(k))) ^ changes);
      changes ^= corner_changes_[k];
    }
    return std::nullopt;
  }

  /// The material along the chunk's side next to the start of a chain, on the outside of the brush. The brush is on the
  /// chain's left, so that is onwards round the chunk: along low y, up high x, back along high y, and down low x.
  [[nodiscard]] MaterialId material_on_side(Local start) const {
    const Point p = to_point(start);
    const std::int32_t size = brush_.size;
    // Whether onwards is towards greater coordinates. If not, the stretch to read is the unit before the point.
    const bool rising = (p.y == 0) | ((p.x == size) & (p.y != size));
    const bool along_x = rising ? p.x != size : p.x != 0;
    const Side side = along_x ? (rising ? low_y : high_y) : (rising ? high_x : low_x);
    const std::int32_t along = (along_x ? p.x : p.y) - (rising ? 0 : 1);
    std::uint32_t material = 0;
    for (const Run run : ground_.runs(side)) material = run.start <= along ? run.material : material;
    return static_cast<MaterialId>(material);
  }

  const Chunk& ground_;
  std::span<const ChunkEdge> slab_;
  const ChunkBrush& brush_;
  BrushColumns pieces_;
  SliverWatch slivers_;
  Splice::OldColumns edges_;  ///< Of the slab.

  // What step 1 leaves for step 2.
  std::array<Crossing, most_crossings> crossings_;
  std::size_t crossing_count_ = 0;
  std::uint64_t bent_pieces_ = 0;    ///< Those that miss the rounded place of one of their crossings.
  std::uint64_t shared_starts_ = 0;  ///< The pieces that start where an edge of the ground leaves the outline.
  std::uint64_t shared_ends_ = 0;    ///< Those that end where one does.
  std::uint64_t already_edges_ = 0;  ///< The pieces that are edges of the ground.
  /// How the material outside the brush changes where each piece starts: the xor of the two materials.
  std::array<MaterialId, BrushColumns::most_pieces> corner_changes_{};

  std::uint8_t most_error_ = 0;
  std::int64_t crossed_length_ = 0;
  Splice splice_;
};

}  // namespace

std::size_t cut_room(std::size_t ground_edges) { return ground_edges + 2 * Splice::most_fresh; }

CutResult cut_with_brush(const Chunk& ground, const ChunkBrush& brush, Array<ChunkEdge>& out) {
  assert(out.size() >= cut_room(ground.edge_count));
  if (brush.outline.edges.size() > BrushColumns::most_pieces) return {};
  const Window window(brush, static_cast<std::int32_t>(SliverWatch::margin_for(brush)));
  const std::span<const ChunkEdge> slab = find_slab(ground.edges(), window);
  if (slab.size() > Splice::most_old) return {};
  return run_tuned([&] {
    Cut cut(ground, slab, brush);
    return cut.run(window) ? cut.write(out) : CutResult{};
  });
}

}  // namespace karst::detail
