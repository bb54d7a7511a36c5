#include "chunk/overlay/slivers.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "chunk/overlay/detour.hpp"
#include "chunk/overlay/sliver_watch.hpp"
#include "chunk/storage/local_lanes.hpp"
#include "core/errors.hpp"
#include "core/rounding.hpp"

namespace karst::detail {
namespace {

/// The search compares the edges near the brush with all others and with its pieces. It stops after this many
/// comparisons, so that an edit's cost stays near n log n.
constexpr std::int64_t most_comparisons = std::int64_t{1} << 24U;
/// How far one edit's rounding can part two edges that should coincide.
constexpr std::int32_t rounding_reach = 2;

bool is_slanted(const Arrow& arrow) { return arrow.from.x != arrow.to.x && arrow.from.y != arrow.to.y; }

Box box_around(Point a, Point b, std::int32_t margin) {
  return {Point{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
          Point{std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
}

/// Whether a point is no farther than `distance` from a segment.
bool is_within(std::int64_t distance, const Arrow& segment, Point p) {
  const Point run = segment.run();
  const std::int64_t along = dot(p - segment.from, run);
  if (along > 0 && along < dot(run, run))
    return segment.side(p) * segment.side(p) <= distance * distance * dot(run, run);
  const Point way = p - (along <= 0 ? segment.from : segment.to);
  return dot(way, way) <= distance * distance;
}

/// Whether `first` is met before `second` on turning clockwise from `start`, which itself comes last.
bool is_sooner_clockwise(Point start, Point first, Point second) {
  const auto in_first_half = [start](Point v) {
    return cross(start, v) < 0 || (cross(start, v) == 0 && dot(start, v) < 0);
  };
  return in_first_half(first) != in_first_half(second) ? in_first_half(first) : cross(first, second) < 0;
}

/// Whether two directions differ by at most 14 degrees.
bool is_shallow(Point u, Point v) { return 4 * std::abs(cross(u, v)) <= dot(u, v); }

/// If an edit changes what is on just one side of an edge: the edge, directed so that this side is its left.
/// It never changes what is outside the chunk.
std::optional<Arrow> as_boundary(const Edge& edge, const ChunkBrush& brush) {
  bool on_left = brush.changes(edge.tag.left);
  bool on_right = brush.changes(edge.tag.right);
  if (along_side(edge.a, edge.b, brush.size)) {
    const bool chunk_on_left = edge.a.x == edge.b.x ? edge.a.x != 0 : edge.a.y == 0;
    (chunk_on_left ? on_right : on_left) = false;
  }
  if (on_left == on_right) return std::nullopt;
  const std::array<Point, 2> ends{edge.a, edge.b};
  return Arrow{ends[on_right], ends[on_left]};
}

/// Finds the pieces of a brush's outline that are near a place.
class PieceFinder {
 public:
  PieceFinder(std::span<const ChunkEdge> pieces, Array<FourPieces>& lanes) : pieces_(pieces), lanes_(lanes) {}

  /// Comes first. False when memory runs out.
  bool lay_out() {
    if (!lanes_.resize_for_overwrite((pieces_.size() + lane_count - 1) / lane_count)) return false;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      const auto [a, b, tags] = load_edges_at(pieces_, i * lane_count);
      // Xor with it exchanges the ends of the pieces that have the brush on their right.
      const Lanes swap = and_not(a ^ b, equal32(tags & splat(0xffU), splat(1)));
      store(lanes_[i].low.data(), min16(a, b));
      store(lanes_[i].high.data(), max16(a, b));
      store(lanes_[i].run.data(), sub16(b ^ swap, a ^ swap));
    }
    return true;
  }

  [[nodiscard]] bool is_beside(Point p, std::int32_t distance) const {
    const auto all = [](Lanes /*runs*/) { return splat(~0U); };
    const auto is_close = [&](const Arrow& piece) { return is_within(distance, piece, p); };
    return any_in(box_around(p, p, distance), all, is_close);
  }

  /// Calls visit(piece) for each piece that runs an arrow's way and may be within a distance of it, until that returns
  /// true. A back edge runs its piece's way: both have on their left what matters, the brush and what it changes.
  template <class Visit>
  bool any_along(const Arrow& arrow, std::int32_t distance, Visit&& visit) const {
    const Lanes run = sub16(splat(to_local(arrow.to)), splat(to_local(arrow.from)));
    const auto same_way = [run](Lanes runs) { return greater32(dot16(runs, run), splat(0)); };
    return any_in(box_around(arrow.from, arrow.to, distance), same_way, visit);
  }

 private:
  /// The same for each piece whose box meets a box and whose lane is set in test(runs).
  template <class Test, class Visit>
  bool any_in(const Box& box, Test&& test, Visit&& visit) const {
    const Lanes low = splat(to_local(Point{std::max(box.min.x, 0), std::max(box.min.y, 0)}));
    const Lanes high = splat(to_local(box.max));
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      const FourPieces& four = lanes_[i];
      const Lanes apart = greater16(load(four.low.data()), high) | greater16(low, load(four.high.data()));
      const Lanes found = equal32(apart, splat(0)) & test(load(four.run.data()));
      for (unsigned rest = sign_bits(found); rest != 0; rest &= rest - 1) {
        if (visit(arrow_of(pieces_[i * lane_count + std::countr_zero(rest)]))) return true;
      }
    }
    return false;
  }

  std::span<const ChunkEdge> pieces_;
  Array<FourPieces>& lanes_;
};

/// What the ground near a brush says of the edit, from the least to the most telling.
enum class Sign : std::uint8_t {
  none,
  hair,      ///< A back edge lies within rounding's drift of a piece, which may be by chance.
  doubt,     ///< What the edit changes may have no right to be there; see `doubts`.
  retraced,  ///< A back edge was made by the same outline, but for a rare chance.
  own,       ///< The same, and it is too long or too exact to be a trace of this very edit, made before.
};

/// Whether the shorter of two segments that run the same way lies within a distance of the other's line, and beside it.
bool lie_together(const Arrow& one, const Arrow& other, std::int64_t distance, std::int64_t least_overlap) {
  const bool one_is_longer = dot(one.run(), one.run()) >= dot(other.run(), other.run());
  const Arrow& longer = one_is_longer ? one : other;
  const Arrow& shorter = one_is_longer ? other : one;
  const std::int64_t length_squared = dot(longer.run(), longer.run());
  const std::int64_t side = std::max(std::abs(longer.side(shorter.from)), std::abs(longer.side(shorter.to)));
  if (side * side > distance * distance * length_squared) return false;
  const std::int64_t overlap = std::min(dot(shorter.to - longer.from, longer.run()), length_squared) -
                               std::max<std::int64_t>(dot(shorter.from - longer.from, longer.run()), 0);
  return overlap > 0 && overlap * overlap >= least_overlap * least_overlap * length_squared;
}

/// What one back edge says, given a piece that runs its way.
Sign sign_of(const Arrow& back, EdgeTag tag, const Arrow& piece, const ChunkBrush& brush) {
  // Axis-aligned edges coincide all the time, as where a girder stands on a floor.
  if (!is_slanted(piece)) return Sign::none;
  if (back.from == piece.from && back.to == piece.to) return Sign::own;
  const SliverLimits limits(brush.sliver_width);
  const bool is_close = lie_together(back, piece, limits.drift_of(tag), 0);
  if (is_close && (back.from == piece.from || back.to == piece.to)) {
    // Ends on a side of the chunk meet by chance far more often than corners do.
    const bool at_corner = !on_side(to_local(back.from == piece.from ? back.from : back.to), brush.size);
    if (lie_together(back, piece, limits.hair, (at_corner ? 2 : 4) * limits.width)) return Sign::own;
    if (at_corner) return Sign::retraced;
  }
  if (lie_together(back, piece, limits.drift, SliverLimits::long_stretch)) return Sign::retraced;
  return is_close ? Sign::hair : Sign::none;
}

Sign read_signs(Layer ground, const ChunkBrush& brush, const PieceFinder& pieces, const Box& window) {
  Sign found = Sign::none;
  for (const ChunkEdge& stored : ground.edges) {
    const Edge edge = stored.at({});
    if (edge.a.x > window.max.x) break;
    if (!box_meets(window, edge.a, edge.b)) continue;
    if (doubts(edge.tag, brush.map)) found = std::max(found, Sign::doubt);
    const std::optional<Arrow> back = as_boundary(edge, brush);
    const auto settles_it = [&](const Arrow& piece) {
      found = std::max(found, sign_of(*back, edge.tag, piece, brush));
      return found == Sign::own;
    };
    if (back && pieces.any_along(*back, SliverLimits(brush.sliver_width).drift, settles_it)) break;
  }
  return found;
}

/// Works on a chunk's edges and those along its sides, in any order. The latter have empty space outside, and may have
/// it inside too. Any other edge with one label on both sides has been removed.
class Closing {
 public:
  Closing(SliverLists& lists, const PieceFinder& pieces, const Box& window, const ChunkBrush& brush, Sign sign)
      : edges_(lists.edges),
        starts_(lists.starts),
        traced_(lists.traced),
        ring_(lists.ring),
        pieces_(pieces),
        window_(window),
        brush_(brush),
        limits_(brush.sliver_width),
        sign_(sign) {}

  /// False when memory runs out.
  bool run() {
    if (!close_slivers() || !close_specks()) return false;
    if (sign_ >= Sign::retraced) cast_doubt();
    return true;
  }

  [[nodiscard]] bool changed() const { return changes_ != 0; }

 private:
  [[nodiscard]] bool takes_back() const { return sign_ >= Sign::doubt; }
  [[nodiscard]] bool is_side(const Edge& edge) const { return along_side(edge.a, edge.b, brush_.size); }
  [[nodiscard]] bool is_removed(const Edge& edge) const { return edge.tag.left == edge.tag.right && !is_side(edge); }

  /// An inner edge near the brush, as `as_boundary` directs it.
  [[nodiscard]] std::optional<Arrow> near_boundary(std::size_t index) const {
    const Edge& edge = edges_[index];
    return box_meets(window_, edge.a, edge.b) && !is_side(edge) ? as_boundary(edge, brush_) : std::nullopt;
  }

  /// Counts a pass over all edges, and says whether it may still be made.
  bool may_scan() { return (comparisons_ += std::ssize(edges_)) <= most_comparisons; }

  static MaterialId& left_label(Edge& edge, const Arrow& direction) {
    return direction.from == edge.a ? edge.tag.left : edge.tag.right;
  }

  // Slivers go a triangle at a time. A new side of a triangle is in turn a back edge, until the sliver is gone.

  bool close_slivers() {
    // Closing one sliver can clear the way to an edge that was passed over. Each round that goes on has lessened the
    // area that the edit can change.
    for (bool again = true; again;) {
      const std::size_t changes_before = changes_;
      for (std::size_t i = 0; i < edges_.size(); ++i) {
        const std::optional<Arrow> back = near_boundary(i);
        if (!back) continue;
        if (!edges_.reserve(edges_.size() + 2)) return false;
        pieces_.any_along(*back, 2 * limits_.width, [&](const Arrow& piece) { return close_sliver(i, *back, piece); });
      }
      again = changes_ != changes_before;
    }
    return true;
  }

  /// How far from a piece a back edge may lie; 0 if what is between them is exact.
  [[nodiscard]] std::int32_t depth_of(EdgeTag tag, const Arrow& back, const Arrow& piece) const {
    const std::int32_t most = limits_.width + rounding_reach;
    if (is_chord(tag) && takes_back()) return most;
    if (!is_slanted(piece)) return 0;
    if (!is_slanted(back)) return rounding_reach;
    if (takes_back()) return is_shallow(back.run(), piece.run()) ? most : limits_.hair;
    return limits_.drift_of(tag);
  }

  /// Takes a triangle of the sliver between a back edge and a piece, if there is one.
  bool close_sliver(std::size_t index, const Arrow& back, const Arrow& piece) {
    const std::int32_t depth = depth_of(edges_[index].tag, back, piece);
    if (depth == 0) return false;
    const Point middle{(back.from.x + back.to.x) / 2, (back.from.y + back.to.y) / 2};
    if (is_within(depth, piece, middle) && pieces_.is_beside(back.from, depth) && pieces_.is_beside(back.to, depth)) {
      // Corners on the outline come first, which takes the least from thick ground at the sliver's ends.
      return take_any_triangle(index, back, piece, 1) || take_any_triangle(index, back, piece, depth);
    }
    return sign_ >= Sign::retraced && is_shallow(back.run(), piece.run()) && is_slanted(back) &&
           bend_to_corner(index, back, piece, std::min(depth, limits_.hair));
  }

  /// Takes a triangle on a back edge whose third corner is within `depth` of a piece.
  bool take_any_triangle(std::size_t index, const Arrow& back, const Arrow& piece, std::int32_t depth) {
    if (!may_scan()) return false;
    const Box box = box_around(piece.from, piece.to, depth);
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      if (is_removed(edges_[i])) continue;
      for (const Point apex : {edges_[i].a, edges_[i].b}) {
        if (box.contains(apex) && back.side(apex) > 0 && is_within(depth, piece, apex) &&
            take_triangle(index, back, apex))
          return true;
      }
    }
    return false;
  }

  /// A back edge may run on past the brush, as along two girders in a line. It is then bent to the brush's corner,
  /// which leaves a part that lies wholly along the piece. That moves all of it a little, so it is only for an edit
  /// that is surely taking a shape back: a slow drill would drag the edge along.
  bool bend_to_corner(std::size_t index, const Arrow& back, const Arrow& piece, std::int32_t depth) {
    const bool passes_from = is_within(depth, back, piece.from);
    const bool passes_to = is_within(depth, back, piece.to);
    if (!(passes_from || is_within(depth, piece, back.from)) || !(passes_to || is_within(depth, piece, back.to))) {
      return false;
    }
    const auto is_vertex = [this](Point p) {
      return may_scan() && std::any_of(edges_.begin(), edges_.end(), [p](const Edge& e) {
               return (e.a == p || e.b == p) && e.tag.left != e.tag.right;
             });
    };
    return (passes_from && is_vertex(piece.from) && take_triangle(index, back, piece.from)) ||
           (passes_to && is_vertex(piece.to) && take_triangle(index, back, piece.to));
  }

  /// Changes the triangle on the left of a back edge, if it is thin and no other edge or vertex is in it.
  bool take_triangle(std::size_t index, const Arrow& back, Point apex) {
    const std::int64_t twice_area = back.side(apex);
    if (twice_area <= 0) return false;
    const std::array<Arrow, 3> sides{back, Arrow{back.to, apex}, Arrow{apex, back.from}};
    std::int64_t longest_squared = 0;
    for (const Arrow& side : sides) longest_squared = std::max(longest_squared, dot(side.run(), side.run()));
    const std::int64_t most_height = limits_.width + rounding_reach;
    if (twice_area * twice_area > most_height * most_height * longest_squared) return false;

    const std::int32_t least_x = std::min({back.from.x, back.to.x, apex.x});
    const std::int32_t most_x = std::max({back.from.x, back.to.x, apex.x});
    const auto in_the_way = [&](const Edge& other) {
      if (other.b.x < least_x || other.a.x > most_x) return false;
      if (is_removed(other)) return false;
      for (const Point p : {other.a, other.b}) {
        if (p != back.from && p != back.to && p != apex && in_triangle(back.from, back.to, apex, p)) return true;
      }
      return cross_properly(other.a, other.b, back.from, apex) || cross_properly(other.a, other.b, back.to, apex);
    };
    if (!may_scan() || std::any_of(edges_.begin(), edges_.end(), in_the_way)) return false;

    const EdgeTag tag = edges_[index].tag;
    const MaterialId material = back.from == edges_[index].a ? tag.left : tag.right;
    for (const Arrow& side : sides) {
      if (Edge* edge = find_edge(side)) {
        left_label(*edge, side) = brush_.map[material];
        continue;
      }
      edges_.push_reserved(directed_edge(side.from, side.to, brush_.map[material], material));
      edges_.back().tag.wear = tag.wear;
      // The sliver may have been real, and if it was in doubt then so is the rest of it.
      edges_.back().tag.error =
          error_naming(takes_back() ? Gainer::either : gainer_under(brush_.map, edges_.back().tag),
                       is_chord(tag) ? least_chord_error : least_doubt);
    }
    ++changes_;
    return true;
  }

  Edge* find_edge(const Arrow& arrow) {
    const Point a = std::min(arrow.from, arrow.to);
    const Point b = std::max(arrow.from, arrow.to);
    Edge* found = std::find_if(edges_.begin(), edges_.end(),
                               [&](const Edge& e) { return e.a == a && e.b == b && !is_removed(e); });
    return found == edges_.end() ? nullptr : found;
  }

  // A speck goes whole.

  bool close_specks() {
    starts_.clear();
    traced_.clear();
    if (!starts_.reserve(edges_.size()) || !traced_.resize(edges_.size()) || !ring_.reserve(edges_.size()))
      return false;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      if (const std::optional<Arrow> arrow = as_boundary(edges_[i], brush_))
        starts_.push_reserved(std::uint64_t{to_local(arrow->from)} << 32U | i);
    }
    std::sort(starts_.begin(), starts_.end());
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
      const std::optional<Arrow> arrow = traced_[i] == 0 ? near_boundary(i) : std::nullopt;
      if (!arrow || !pieces_.is_beside(arrow->from, 2 * limits_.width)) continue;
      trace_ring(i);
      if (is_speck() && may_scan()) close_speck();
    }
    return true;
  }

  [[nodiscard]] Arrow boundary(std::uint32_t index) const { return *as_boundary(edges_[index], brush_); }

  /// Follows the boundary into `ring_`.
  void trace_ring(std::uint32_t first) {
    ring_.clear();
    for (std::uint32_t at = first; traced_[at] == 0; at = next_of(at)) {
      traced_[at] = 1;
      ring_.push_reserved(at);
    }
    assert(next_of(ring_.back()) == first);
  }

  /// The sharpest turn to the left, which keeps to one patch where several touch.
  [[nodiscard]] std::uint32_t next_of(std::uint32_t index) const {
    const Arrow arrival = boundary(index);
    const std::uint64_t corner = to_local(arrival.to);
    std::uint32_t next = index;
    for (const std::uint64_t* start = std::lower_bound(starts_.begin(), starts_.end(), corner << 32U);
         start != starts_.end() && *start >> 32U == corner; ++start) {
      const auto other = static_cast<std::uint32_t>(*start);
      if (!as_boundary(edges_[other], brush_)) continue;  // Its speck has been closed.
      if (next == index || is_sooner_clockwise(-arrival.run(), boundary(other).run(), boundary(next).run()))
        next = other;
    }
    assert(next != index);
    return next;
  }

  /// Twice its area over its perimeter is the thickness of a strip, and half that of a disc.
  [[nodiscard]] bool is_speck() const {
    std::int64_t twice_area = 0;
    std::int64_t perimeter_or_more = 0;
    for (const std::uint32_t index : ring_) {
      const Arrow side = boundary(index);
      twice_area += cross(side.from, side.to);
      perimeter_or_more += std::abs(side.run().x) + std::abs(side.run().y);
    }
    const std::int64_t most = takes_back() ? limits_.width + limits_.hair : rounding_reach;
    if (twice_area <= 0 || twice_area > most * perimeter_or_more) return false;

    std::int64_t perimeter = 0;
    std::int64_t inexact = 0;
    std::int64_t on_sides = 0;
    bool has_chord = false;
    for (const std::uint32_t index : ring_) {
      const Edge& edge = edges_[index];
      const std::int64_t length = isqrt(dot(edge.b - edge.a, edge.b - edge.a));
      perimeter += length;
      inexact += is_slanted({edge.a, edge.b}) || is_chord(edge.tag) ? length : 0;
      on_sides += is_side(edge) ? length : 0;
      has_chord |= is_chord(edge.tag);
    }
    // What lies along a side of the chunk may go on as thick ground in the next one, so only rounding's share of that
    // is taken. A thin strip that crosses the chunk has two short ends there.
    const std::int64_t thickness = on_sides > 2 * limits_.width ? 1 : most;
    const bool made_of_rectangles = 4 * inexact < perimeter;
    // A chord can stand for the outlines of many brushes, so what it has cut off may reach far from this one.
    const auto is_near = [&](std::uint32_t index) { return pieces_.is_beside(boundary(index).to, 16 * limits_.width); };
    return twice_area <= thickness * perimeter && !made_of_rectangles &&
           ((has_chord && takes_back()) || std::all_of(ring_.begin(), ring_.end(), is_near));
  }

  /// Whether the ring winds round the middle of an edge that is not one of its own.
  [[nodiscard]] bool encloses(const Edge& edge) const {
    const Point twice_middle = edge.a + edge.b;
    bool inside = false;
    for (const std::uint32_t index : ring_) {
      const Point low = edges_[index].a + edges_[index].a;
      const Point high = edges_[index].b + edges_[index].b;
      inside ^= low.x <= twice_middle.x && twice_middle.x < high.x && orient(low, high, twice_middle) > 0;
    }
    return inside;
  }

  void close_speck() {
    Box box;
    for (const std::uint32_t index : ring_) {
      box.include(boundary(index).from);
      left_label(edges_[index], boundary(index)) = brush_.map[left_label(edges_[index], boundary(index))];
    }
    // The ring's own edges now have nothing left to change, so it does not matter whether they count as inside.
    for (Edge& edge : edges_) {
      if (!box.contains(edge.a) || is_side(edge) || !encloses(edge)) continue;
      edge.tag.left = brush_.map[edge.tag.left];
      edge.tag.right = brush_.map[edge.tag.right];
    }
    ++changes_;
  }

  /// Marks the edges that the brush has made. The next shape to be taken back may have no edge left that retraces it,
  /// and is then known by these.
  void cast_doubt() {
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      const std::optional<Arrow> edge = near_boundary(i);
      if (!edge || edges_[i].tag.error != 0 || !is_slanted(*edge)) continue;
      const auto holds_edge = [&](const Arrow& piece) {
        return is_within(1, piece, edge->from) && is_within(1, piece, edge->to);
      };
      if (!pieces_.any_along({edge->to, edge->from}, 1, holds_edge)) continue;
      EdgeTag& tag = edges_[i].tag;
      tag.error =
          error_naming(brush_.changes(std::max(tag.left, tag.right)) ? Gainer::greater : Gainer::lesser, least_doubt);
      ++changes_;
    }
  }

  Array<Edge>& edges_;
  Array<std::uint64_t>& starts_;
  Array<std::uint8_t>& traced_;
  Array<std::uint32_t>& ring_;
  const PieceFinder& pieces_;
  Box window_;  ///< Every back edge meets it.
  const ChunkBrush& brush_;
  SliverLimits limits_;
  Sign sign_;
  std::size_t changes_ = 0;
  std::int64_t comparisons_ = 0;
};

bool list_with_sides(const Chunk& chunk, std::int32_t size, Array<Edge>& out) {
  const auto run_count = std::accumulate(chunk.run_counts.begin(), chunk.run_counts.end(), std::size_t{0});
  if (!expand(chunk.layer(), out) || !out.reserve(out.size() + run_count)) return false;
  for_each_run(chunk, size, {}, [&](const Edge& edge) { out.push_reserved(edge); });
  return true;
}

/// The reverse. It uses the edges up, and the result lies in `out`.
Result<Layer> as_layer(Array<Edge>& edges, std::int32_t size, Array<ChunkEdge>& out) {
  // `open_layer` reads the base from the first run, even if that is empty.
  const auto removed = [&](const Edge& e) { return e.tag.left == e.tag.right && !along_side(e.a, e.b, size); };
  edges.truncate(static_cast<std::size_t>(std::remove_if(edges.begin(), edges.end(), removed) - edges.begin()));
  std::sort(edges.begin(), edges.end(), SweepOrder());
  out.clear();
  const Result<MaterialId> base = open_layer(edges, size, out);
  KARST_TRY(base);
  return Layer{*base, out};
}

/// Whether one list of edges is another with some left out. Both are in sweep order.
bool is_part_of(std::span<const ChunkEdge> part, std::span<const ChunkEdge> whole) {
  std::size_t found = 0;
  for (const ChunkEdge& edge : whole) found += found < part.size() && part[found] == edge ? 1 : 0;
  return found == part.size() && part.size() < whole.size();
}

/// Whether an edit changes both empty space and some ground that borders on it.
bool places_over_ground(const Chunk& chunk, const ChunkBrush& brush) {
  const auto changes_both = [&](const ChunkEdge& e) { return brush.changes(e.tag.left) && brush.changes(e.tag.right); };
  return brush.changes(no_material) && std::any_of(chunk.edges().begin(), chunk.edges().end(), changes_both);
}

}  // namespace

Result<Closed> SliverCloser::run(const Chunk& before, const Chunk& after, const ChunkBrush& brush) {
  const auto piece_count = std::ssize(brush.outline.edges);
  if (piece_count == 0 || brush.sliver_width == 0 ||
      piece_count * std::max(before.edge_count, after.edge_count) > most_comparisons)
    return Closed{};
  PieceFinder pieces(brush.outline.edges, lists_.pieces);
  if (!pieces.lay_out()) return out_of_memory;
  const Box window = box_around(brush.bounds.min, brush.bounds.max, SliverWatch::window_margin(brush));

  Array<Edge>& edges = lists_.edges;
  edges.clear();
  bool changed = false;
  bool met_own_edge = false;
  const auto close_for = [&](const ChunkBrush& edit) {
    const Sign sign = read_signs(before.layer(), edit, pieces, window);
    met_own_edge |= sign == Sign::own;
    if (sign == Sign::none || after.uniform()) return true;
    if (edges.empty() && !list_with_sides(after, brush.size, edges)) return false;
    Closing closing(lists_, pieces, window, edit, sign);
    const bool had_memory = closing.run();
    changed |= closing.changed();
    return had_memory;
  };
  // A place changes the ground on the far side of a crack too, so it finds cracks only by acting as a fill.
  if (places_over_ground(before, brush)) {
    MaterialMap fill;
    std::iota(fill.begin(), fill.end(), MaterialId{0});
    fill[no_material] = brush.map[no_material];
    if (!close_for({brush.outline, brush.bounds, fill, brush.size, brush.sliver_width})) return out_of_memory;
  }
  if (!close_for(brush)) return out_of_memory;

  Closed closed;
  if (changed) {
    const Result<Layer> layer = as_layer(edges, brush.size, out_);
    KARST_TRY(layer);
    closed.layer = *layer;
  }
  closed.took_back = met_own_edge && is_part_of(closed.layer.value_or(after.layer()).edges, before.edges());
  return closed;
}

}  // namespace karst::detail
