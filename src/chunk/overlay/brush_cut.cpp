#include "chunk/overlay/brush_cut.hpp"

#include "chunk/overlay/brush_columns.hpp"
#include "chunk/overlay/sliver_watch.hpp"
#include "chunk/overlay/splice.hpp"
#include "chunk/storage/slab.hpp"
#include "core/bit_set.hpp"
#include "core/rounding.hpp"
#include "geometry/boolean/snap_round.hpp"

namespace karst::detail {
namespace {

constexpr std::size_t most_crossings = 64;
constexpr std::size_t most_crossings_of_an_edge = 8;
/// In a chunk of more edges than this, it pays to find the slab first, and to derive the new chunk from the old.
constexpr std::size_t crowded = 48;

/// Where an edge of the ground crosses a piece of the brush.
struct Crossing {
  std::int32_t along;  ///< The way along the piece, times its length.
  Local at;            ///< Rounded.
  /// The ground's materials that the piece runs through before and after it.
  MaterialId before;
  MaterialId after;
  std::uint8_t next;  ///< Its successor's number in `PieceCrossings`.
};

/// The crossings of each piece, as lists in order along it. They are numbered from 1, and 0 ends a list.
class PieceCrossings {
 public:
  [[nodiscard]] std::size_t count() const { return count_; }
  /// The pieces that have any.
  [[nodiscard]] std::uint64_t pieces() const { return pieces_; }
  [[nodiscard]] const Crossing& first_of(std::size_t j) const { return all_[firsts_[j]]; }

  void add(std::size_t j, Crossing crossing) {
    assert(count_ < most_crossings);
    std::uint8_t* link = &firsts_[j];
    while (*link != 0 && all_[*link].along < crossing.along) link = &all_[*link].next;
    crossing.next = std::exchange(*link, static_cast<std::uint8_t>(++count_));
    all_[count_] = crossing;
    pieces_ |= std::uint64_t{1} << j;
  }

  template <class Visit>
  void for_each_of(std::size_t j, Visit&& visit) const {
    for (std::size_t number = firsts_[j]; number != 0; number = all_[number].next) visit(all_[number]);
  }

 private:
  std::size_t count_ = 0;
  std::uint64_t pieces_ = 0;
  std::array<std::uint8_t, most_brush_pieces> firsts_{};
  std::array<Crossing, most_crossings + 1> all_;
};

/// The pieces that start, and that end, at one end of an edge of the ground. Both are empty unless it is a corner of
/// the brush too.
struct SharedCorner {
  std::uint64_t starting = 0;
  std::uint64_t ending = 0;

  /// Takes in piece `j`, and says whether it starts or ends at the vertex.
  bool note(Local vertex, std::size_t j, Local from, Local to) {
    starting |= std::uint64_t{from == vertex} << j;
    ending |= std::uint64_t{to == vertex} << j;
    return (from == vertex) | (to == vertex);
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
  /// Whether a corner of the brush lies within half a unit of it, and is not one of its ends.
  bool pinned = false;
  /// The set of the piece that has the same ends, if there is one.
  std::uint64_t same = 0;
};

/// Whether a vertex is within half a unit of a segment, and is not one of its ends. `side` is their `orient`.
bool grazes(Point vertex, std::int64_t side, const Arrow& segment) {
  return std::abs(side) <= reach_of(segment.run()) && vertex != segment.from && vertex != segment.to &&
         box_holds(segment.from, segment.to, vertex);
}

/// Where an edge crosses a line from which its ends lie so far, on either side. It is `crossing_pixel`, for coordinates
/// that are small and never negative.
Point rounded_crossing(const Arrow& edge, std::uint64_t from_distance, std::uint64_t to_distance) {
  const auto mean = [&](std::uint64_t from, std::uint64_t to) {
    return static_cast<std::int32_t>(value_between(from, to, from_distance, to_distance));
  };
  return Point{mean(edge.from.x, edge.to.x), mean(edge.from.y, edge.to.y)};
}

/// Merges the edges of a slab that were not picked with those at the end of `out`, which has just the room for them.
void merge_unread(std::span<const ChunkEdge> slab, std::span<const ChunkEdge> picked, std::span<ChunkEdge> out) {
  auto place = out.begin();
  auto spliced = place + std::ssize(slab) - std::ssize(picked);
  for (const ChunkEdge& edge : slab) {
    if (!picked.empty() && edge == picked[0]) {
      picked = picked.subspan(1);
      continue;
    }
    while (spliced != out.end() && SweepOrder()(spliced->at({}), edge.at({}))) *place++ = *spliced++;
    *place++ = edge;
  }
}

/// The work of one cut, in the steps that brush_cut.hpp lists. Each step returns false to decline.
///
/// Sets of edges and of pieces are words with a bit for each.
template <class L>
class Cut {
 public:
  Cut(const Chunk& ground, std::span<const ChunkEdge> slab, const ChunkBrush& brush)
      : ground_(ground),
        slab_(slab),
        brush_(brush),
        pieces_(brush.outline, brush.size, SliverWatch(brush).margin()),
        slivers_(brush),
        edges_(slab.size()),
        splice_(slab) {}

  bool run(const LocalWindow& window) { return pieces_.is_simple() && cut_ground(window) && follow_outline(); }

  /// `whole_slab` is what the edges that were read have been picked from, or those themselves.
  CutResult write(std::span<const ChunkEdge> whole_slab, Array<ChunkEdge>& out) {
    CutResult result{CutResult::unchanged, slivers_.suspects(), most_error_, crossed_length_, {}};
    if (splice_.changes_nothing()) return result;
    const std::span<const ChunkEdge> all = ground_.edges();
    ChunkEdge* end = std::copy(all.data(), whole_slab.data(), out.data());
    const std::size_t unread = whole_slab.size() - slab_.size();
    const std::size_t spliced = splice_.write(end + unread);
    if (unread != 0) merge_unread(whole_slab, slab_, {end, unread + spliced});
    end = std::copy(whole_slab.data() + whole_slab.size(), all.data() + all.size(), end + unread + spliced);
    result.outcome = CutResult::done;
    if (all.size() > crowded && ground_.sole != no_material) result.difference = splice_.write_difference(end);
    out.truncate(static_cast<std::size_t>(end - out.data()));
    return result;
  }

 private:
  // Step 1: the ground's edges.

  bool cut_ground(const LocalWindow& window) {
    std::array<std::uint64_t, most_old_edges / 64> in_window;
    for (std::size_t first = 0; first < slab_.size(); first += 64) {
      in_window[first / 64] = bits_of(std::min<std::size_t>(64, slab_.size() - first), [&](std::size_t i) {
        const EdgeLanesOf<L> some = load_edges<L>(slab_, first + i);
        store(&edges_.a[first + i], some.a);
        store(&edges_.b[first + i], some.b);
        return window.meets(some.a, some.b);
      });
    }
    for (std::size_t first = 0; first < slab_.size(); first += 64) {
      if (!cut_edges(first, in_window[first / 64])) return false;
    }
    return true;
  }

  /// Cuts edge `first + k` for each bit k of `which`. An edge near the outline may cross it. Any other is wholly inside
  /// the brush and gets new labels, or wholly outside and stays. The kinds are told apart first, by the quick test and
  /// then the full one, with no branch, since which kind each is cannot be predicted.
  bool cut_edges(std::size_t first, std::uint64_t which) {
    std::array<std::uint64_t, 64> pieces_near;
    std::uint64_t near_outline = 0;
    std::uint64_t starts_inside = 0;
    std::uint8_t most_error = most_error_;
    for_each_bit(which, [&](int k) {
      const ChunkEdge& edge = slab_[first + k];
      starts_inside |= std::uint64_t{pieces_.surrounds(edge)} << k;
      most_error = std::max(most_error, edge.tag.error);
    });
    for_each_bit(which & ~starts_inside, [&](int k) {
      const typename BrushColumns<L>::Survey found = pieces_.survey(slab_[first + k]);
      pieces_near[k] = found.pieces;
      near_outline |= std::uint64_t{found.pieces != 0} << k;
      starts_inside |= std::uint64_t{found.starts_inside} << k;
    });
    most_error_ = most_error;
    if (most_error >= least_doubt) for_each_bit(which, [&](int k) { slivers_.note(slab_[first + k].tag); });
    const auto cut = [&](int k) { return cut_edge(first + k, pieces_near[k], (starts_inside >> k & 1U) != 0); };
    return all_bits(near_outline, cut) && relabel_inside(first, starts_inside & ~near_outline);
  }

  /// Maps both labels of edge `first + k` for each bit k of `which`.
  bool relabel_inside(std::size_t first, std::uint64_t which) {
    splice_.drop(first, which);
    const auto [one, other] = ground_.materials;
    const MaterialId space = brush_.map[no_material];
    const bool all_vanish = one != no_material && brush_.map[one] == space && brush_.map[other] == space;
    return all_vanish || all_bits(which, [&](int k) {
             if (splice_.room() == 0) return false;
             const ChunkEdge& edge = slab_[first + k];
             add_relabelled(edge, brush_.map[edge.tag.left], brush_.map[edge.tag.right]);
             return true;
           });
  }

  void add_relabelled(const ChunkEdge& edge, MaterialId left, MaterialId right) {
    splice_.add_forwards(edge.a, edge.b, left, right, pack_tag(edge.tag) & pack_tag({0, 0, UINT8_MAX, UINT8_MAX}));
  }

  /// An edge that comes near some pieces of the outline.
  bool cut_edge(std::size_t index, std::uint64_t pieces, bool start_inside) {
    if (splice_.room() <= most_crossings_of_an_edge) return false;
    Meetings meetings;
    if (!all_bits(pieces, [&](std::size_t j) { return meet(index, j, meetings); })) return false;
    if (meetings.pinned && meetings.crossing_count != 0) return false;
    if (meetings.corners[0].any() || meetings.corners[1].any()) return cut_from_corner(index, start_inside, meetings);
    if (start_inside || meetings.crossing_count != 0) replace_edge(index, start_inside, meetings);
    return true;
  }

  /// Notes how an edge and a piece meet, if they do.
  bool meet(std::size_t index, std::size_t j, Meetings& meetings) {
    const ChunkEdge& edge = slab_[index];
    const Contact contact(edge, pieces_.from(j), pieces_.to(j));
    if (contact.shares_end()) {
      const bool at_a = meetings.corners[0].note(edge.a, j, pieces_.from(j), pieces_.to(j));
      const bool at_b = meetings.corners[1].note(edge.b, j, pieces_.from(j), pieces_.to(j));
      meetings.same |= static_cast<std::uint64_t>(at_a & at_b) << j;
    }
    if (contact.may_graze() || contact.may_run_along(slivers_.margin())) [[unlikely]] {
      const Arrow line{to_point(edge.a), to_point(edge.b)};
      const Arrow piece = pieces_.arrow(j);
      const PairSides sides{contact.side(Contact::a), contact.side(Contact::b), contact.side(Contact::from),
                            contact.side(Contact::to)};
      if (!note_grazes(line, j, sides, meetings)) return false;
      slivers_.look(edge, 2 * reach_of(line.run()) + 1, piece, 2 * reach_of(piece.run()) + 1, sides);
    }
    return !contact.crosses() || add_crossing(index, j, contact.side(Contact::a), contact.side(Contact::b), meetings);
  }

  /// An end of an edge that lies exactly on a piece would split it, and the other way round, which only the general
  /// overlay works out. An end that just grazes the other is a pin: it does no harm unless a crossing bends that.
  bool note_grazes(const Arrow& line, std::size_t j, const PairSides& sides, Meetings& meetings) {
    bool splits = false;
    const auto pins = [&splits](Point end, std::int64_t side, const Arrow& other) {
      const bool found = grazes(end, side, other);
      splits |= found && side == 0;
      return static_cast<std::uint64_t>(found);
    };
    const Arrow piece = pieces_.arrow(j);
    pinned_pieces_ |= (pins(line.from, sides.a, piece) | pins(line.to, sides.b, piece)) << j;
    meetings.pinned |= (pins(piece.from, sides.from, line) | pins(piece.to, sides.to, line)) != 0;
    return !splits;
  }

  /// `a_side` and `b_side` tell how far the edge's ends lie on the brush's side of the piece.
  bool add_crossing(std::size_t index, std::size_t j, std::int64_t a_side, std::int64_t b_side, Meetings& meetings) {
    const ChunkEdge& edge = slab_[index];
    const Arrow line{to_point(edge.a), to_point(edge.b)};
    const Arrow piece = pieces_.arrow(j);
    const Point at = rounded_crossing(line, std::abs(a_side), std::abs(b_side));
    assert(at == crossing_pixel(line.from, line.to, a_side, b_side).centre);
    const Local pixel = to_local(at);
    const bool at_an_end = pixel == edge.a || pixel == edge.b || pixel == pieces_.from(j) || pixel == pieces_.to(j);
    if (crossings_.count() == most_crossings || meetings.crossing_count == most_crossings_of_an_edge || at_an_end ||
        on_side(pixel, brush_.size) || !edges_.bends_alone(index, pixel) || !pieces_.columns().bends_alone(j, pixel)) {
      return false;
    }
    meetings.bent |= line.side(at) != 0;
    bent_pieces_ |= std::uint64_t{piece.side(at) != 0} << j;
    // Adds at least |dx| + |dy|, which is no less than the length.
    crossed_length_ += 2 * reach_of(line.run()) + 1;

    std::size_t place = meetings.crossing_count++;
    for (; place > 0 && dot(to_point(meetings.crossings[place - 1]) - at, line.run()) > 0; --place)
      meetings.crossings[place] = meetings.crossings[place - 1];
    meetings.crossings[place] = pixel;

    // An edge that heads into the brush is crossed from its left to its right. No two crossings of a piece are equally
    // far along it, since `bends_alone` refuses two in one pixel.
    const std::array<MaterialId, 2> labels{edge.tag.left, edge.tag.right};
    const bool heads_in = a_side < 0;
    crossings_.add(j, {static_cast<std::int32_t>(dot(at - piece.from, piece.run())), pixel, labels[!heads_in],
                       labels[heads_in], 0});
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
    // Where rings of the brush touch, an edge along one changes the material outside the other, which step 2 would not
    // see.
    if (!at_a.is_plain() || !at_b.is_plain()) return false;
    if (meetings.same != 0) {
      // The edge is a piece of the outline, so it crosses no other, and only its side towards the brush changes.
      already_edges_ |= meetings.same;
      const bool brush_on_left = at_a.starting == meetings.same;
      splice_.drop(index);
      add_relabelled(edge, brush_on_left ? brush_.map[edge.tag.left] : edge.tag.left,
                     brush_on_left ? edge.tag.right : brush_.map[edge.tag.right]);
      return true;
    }
    shared_starts_ |= at_a.starting | at_b.starting;

    if (at_a.any()) start_inside = leads_inside(at_a, to_point(edge.b));
    const bool end_inside = start_inside != (meetings.crossing_count % 2 == 1);
    // Step 2 follows the material just outside the outline, and passes over each edge that leaves a corner outwards.
    // Xor with `left ^ right` turns either of the edge's materials into the other, so several such edges at one corner
    // can be noted in any order.
    const auto change = static_cast<MaterialId>(edge.tag.left ^ edge.tag.right);
    if (!start_inside && at_a.starting != 0) corner_changes_[std::countr_zero(at_a.starting)] ^= change;
    if (!end_inside && at_b.starting != 0) corner_changes_[std::countr_zero(at_b.starting)] ^= change;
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
    if (splice_.room() <= pieces_.count() + crossings_.count() || (pinned_pieces_ & crossings_.pieces()) != 0)
      return false;
    for (std::uint64_t starts = pieces_.chain_starts(); starts != 0;) {
      const auto first = static_cast<std::size_t>(std::countr_zero(starts));
      starts &= starts - 1;
      if (!follow_chain(first, std::min<std::size_t>(std::countr_zero(starts), pieces_.count()))) return false;
    }
    return true;
  }

  /// Follows the pieces from `first` up to `end`.
  bool follow_chain(std::size_t first, std::size_t end) {
    const std::uint64_t chain = low_bits(end) & ~low_bits(first);
    const std::optional<MaterialId> before = material_before_chain(chain);
    if (!before) return false;
    MaterialId material = *before;  // Of the ground just outside the outline.
    std::size_t next = first;
    // The material stays the same between the pieces that the ground's edges meet.
    for (std::uint64_t met = chain & (crossings_.pieces() | shared_starts_ | already_edges_); met != 0;
         met &= met - 1) {
      const auto j = static_cast<std::size_t>(std::countr_zero(met));
      add_whole_pieces(std::exchange(next, j + 1), j, material);
      material ^= corner_changes_[j];
      // A piece that is an edge already gets no length here, so that nothing is added for it.
      Local start = (already_edges_ >> j & 1U) != 0 ? pieces_.to(j) : pieces_.from(j);
      const std::uint32_t history = pack_tag({0, 0, worn(0, (bent_pieces_ >> j & 1U) != 0)});
      crossings_.for_each_of(j, [&](const Crossing& crossing) {
        assert(material == crossing.before);
        slivers_.pass(pieces_.arrow(j), start, crossing.at, material);
        splice_.add(std::exchange(start, crossing.at), crossing.at, brush_.map[material], material, history);
        material = crossing.after;
      });
      slivers_.pass(pieces_.arrow(j), start, pieces_.to(j), material);
      splice_.add(start, pieces_.to(j), brush_.map[material], material, history);
    }
    add_whole_pieces(next, end, material);
    return true;
  }

  /// Makes edges of the pieces from `first` up to `end`, if the brush changes the material that they run through.
  void add_whole_pieces(std::size_t first, std::size_t end, MaterialId material) {
    const MaterialId inside = brush_.map[material];
    // Most stretches fit one vector, so one is stored even for none, and the loop's branch is easy to predict.
    std::size_t rest = (end - first) * static_cast<std::size_t>(inside != material);
    do {
      const std::size_t count = std::min(rest, width_of<L>);
      splice_.add_lanes(pieces_.as_edges(first, inside, material), count);
      first += count;
      rest -= count;
    } while (rest != 0);
  }

  /// The material just outside the outline where a chain starts, before that corner's changes. There is no answer for a
  /// ring whose corners are all vertices already.
  [[nodiscard]] std::optional<MaterialId> material_before_chain(std::uint64_t chain) const {
    const int first = std::countr_zero(chain);
    if (pieces_.starts_on_side(first)) return material_on_side(pieces_.from(first));
    // Work back from the start of a piece where it is known, undoing the changes at the corners up to that one.
    const auto back_from = [&](int j, MaterialId material) {
      for_each_bit(chain & shared_starts_ & low_bits(j + 1), [&](int k) { material ^= corner_changes_[k]; });
      return material;
    };
    if (const std::uint64_t crossed = chain & crossings_.pieces(); crossed != 0)
      return back_from(std::countr_zero(crossed), crossings_.first_of(std::countr_zero(crossed)).before);
    // No crossing on this ring: look the material up at a corner that is no vertex of the ground, where it is not in
    // doubt. Bit k stands for the start of piece k. A piece that is an edge already has a vertex at its start, and at
    // the next piece's (the shift by one), which for the ring's last piece is that of piece `first`.
    const std::uint64_t on_vertices =
        shared_starts_ | already_edges_ | already_edges_ << 1U | std::uint64_t{already_edges_ != 0} << first;
    if ((chain & ~on_vertices) == 0) return std::nullopt;
    const int clear = std::countr_zero(chain & ~on_vertices);
    return back_from(clear, material_at(ground_, to_point(pieces_.from(clear))));
  }

  /// The material along the chunk's side next to the start of a chain, on the outside of the brush. The brush is on the
  /// chain's left, so that is onwards round the chunk: along low y, up high x, back along high y, and down low x.
  [[nodiscard]] MaterialId material_on_side(Local start) const {
    const Point p = to_point(start);
    const std::int32_t size = brush_.size;
    // Which side it is cannot be predicted, so these are 0 or 1 and are combined by arithmetic. `rising` is whether
    // onwards is towards greater coordinates. If not, the stretch to read is the unit before the point.
    const auto bit = [](bool condition) { return static_cast<std::int32_t>(condition); };
    const std::int32_t rising = bit(p.y == 0) | (bit(p.x == size) & bit(p.y != size));
    const std::int32_t along_x = bit(p.x != rising * size);
    const auto side = static_cast<Side>(2 * along_x + (along_x ^ rising));
    const std::int32_t along = p.y + along_x * (p.x - p.y) + rising - 1;

    // Few sides have more than three runs. Reading the last of fewer again makes the loop's length predictable.
    const std::span<const Run> runs = ground_.runs(side);
    std::size_t found = 0;
    for (std::size_t i = 1; i < std::max<std::size_t>(runs.size(), 3); ++i)
      found += static_cast<std::size_t>(runs[std::min(i, runs.size() - 1)].start <= along);
    return static_cast<MaterialId>(runs[std::min(found, runs.size() - 1)].material);
  }

  const Chunk& ground_;
  std::span<const ChunkEdge> slab_;  ///< The ground's edges that the cut reads; see slab.hpp.
  const ChunkBrush& brush_;
  BrushColumns<L> pieces_;
  SliverWatch slivers_;
  EdgeColumns<L, most_old_edges> edges_;  ///< Of the slab.

  // What step 1 leaves for step 2.
  PieceCrossings crossings_;
  std::uint64_t pinned_pieces_ = 0;  ///< Those that a vertex of the ground grazes.
  std::uint64_t bent_pieces_ = 0;    ///< Those that miss the rounded place of one of their crossings.
  std::uint64_t shared_starts_ = 0;  ///< The pieces that start where an edge of the ground leaves the outline.
  std::uint64_t already_edges_ = 0;  ///< The pieces that are edges of the ground.
  /// How the material outside the brush changes where each piece starts: the xor of the two materials.
  std::array<MaterialId, most_brush_pieces> corner_changes_{};

  std::uint8_t most_error_ = 0;
  std::int64_t crossed_length_ = 0;
  Splice<L> splice_;
};

}  // namespace

std::size_t cut_room(std::size_t ground_edges) {
  // The difference follows the edges. Then come those that are picked from a long slab.
  return ground_edges + 2 * most_fresh_edges + (ground_edges > most_old_edges ? most_old_edges : 0);
}

CutResult cut_with_brush(const Chunk& ground, const ChunkBrush& brush, Array<ChunkEdge>& out, LaneWidth width) {
  assert(out.size() >= cut_room(ground.edge_count));
  if (brush.outline.edges.size() > most_brush_pieces) return {};
  return run_in_lanes(width, [&]<class L>(std::type_identity<L>) {
    const LocalWindow window(brush.bounds, SliverWatch::window_margin(brush));
    const std::span<const ChunkEdge> slab =
        ground.edge_count > crowded ? find_slab<L>(ground.edges(), window) : ground.edges();
    const std::optional<std::span<const ChunkEdge>> read =
        slab.size() <= most_old_edges ? slab : pick_from_slab(slab, window, {out.end() - most_old_edges, out.end()});
    if (!read) return CutResult{};
    Cut<L> cut(ground, *read, brush);
    return cut.run(window) ? cut.write(slab, out) : CutResult{};
  });
}

}  // namespace karst::detail
