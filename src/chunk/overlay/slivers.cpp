#include "chunk/overlay/slivers.hpp"

#include <algorithm>
#include <optional>

#include "chunk/overlay/detour.hpp"
#include "chunk/storage/local_lanes.hpp"
#include "core/errors.hpp"
#include "core/rounding.hpp"

namespace karst::detail {
namespace {

/// The search compares the edges near the brush with each other and with its pieces. Past this many pairs it is left
/// out, so that an edit's cost stays near n log n.
constexpr std::uint64_t most_sliver_pairs = std::uint64_t{1} << 23U;
/// Axis-aligned edges never drift. One is a back edge only within rounding's reach of a nearly parallel piece.
constexpr std::int32_t rounding_reach = 2;

bool is_slanted(const Arrow& arrow) { return arrow.from.x != arrow.to.x && arrow.from.y != arrow.to.y; }

Box box_around(Point a, Point b, std::int32_t margin) {
  return {Point{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
          Point{std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
}

/// Whether a box meets that of a segment with a < b.
bool box_meets(const Box& box, Point a, Point b) {
  return (a.x <= box.max.x) & (b.x >= box.min.x) & ((a.y <= box.max.y) | (b.y <= box.max.y)) &
         ((a.y >= box.min.y) | (b.y >= box.min.y));
}

bool box_meets(const Box& box, const ChunkEdge& edge) { return box_meets(box, to_point(edge.a), to_point(edge.b)); }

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

/// Whether a ring winds round the middle of an edge that does not cross it and is not one of its own.
bool encloses(std::span<const Arrow> ring, const Edge& edge) {
  const Point twice_middle = edge.a + edge.b;
  bool inside = false;
  for (const Arrow& side : ring) {
    const Point low = std::min(side.from, side.to);
    const Point high = std::max(side.from, side.to);
    inside ^=
        2 * low.x <= twice_middle.x && twice_middle.x < 2 * high.x && orient(low + low, high + high, twice_middle) > 0;
  }
  return inside;
}

bool lay_out(std::span<const ChunkEdge> pieces, Array<FourPieces>& out) {
  if (!out.resize_for_overwrite((pieces.size() + lane_count - 1) / lane_count)) return false;
  for (std::size_t i = 0; i < out.size(); ++i) {
    const auto [a, b, tags] = load_edges_at(pieces, i * lane_count);
    // Xor with it exchanges the ends of the pieces that have the brush on their right.
    const Lanes swap = and_not(a ^ b, equal32(tags & splat(0xffU), splat(1)));
    store(out[i].low.data(), min16(a, b));
    store(out[i].high.data(), max16(a, b));
    store(out[i].run.data(), sub16(b ^ swap, a ^ swap));
  }
  return true;
}

/// Works on the edges near the brush and those along the chunk's sides, in any order. The latter have empty space
/// outside, and may have it inside too. Any other edge with one label on both sides has been removed.
class Closing {
 public:
  Closing(Array<Edge>& edges, SliverLists& lists, const Chunk& chunk, const Box& window, const ChunkBrush& brush)
      : edges_(edges),
        pieces_(lists.pieces),
        back_edges_(lists.back_edges),
        traced_(lists.traced),
        ring_(lists.ring),
        chunk_(chunk),
        window_(window),
        brush_(brush),
        limits_(brush.sliver_width) {}

  /// False when memory runs out.
  bool run(const Suspects& suspects) {
    if (!lay_out(brush_.outline.edges, pieces_)) return false;
    // Closing one sliver can clear the way to an edge that was passed over. Each round that goes on has lessened the
    // area that the edit can change.
    for (bool again = true; again;) {
      const std::size_t closed_before = closed_;
      back_edges_.clear();
      for (std::size_t i = 0; i < edges_.size(); ++i) {
        if (!box_meets(suspects.box, edges_[i].a, edges_[i].b)) continue;
        if (!edges_.reserve(edges_.size() + 2) || (close_sliver_at(i) && !back_edges_.push_back(i))) return false;
      }
      again = closed_ != closed_before;
    }
    return back_edges_.empty() || !(suspects.specks || changed()) || close_specks();
  }

  [[nodiscard]] bool changed() const { return closed_ != 0; }

 private:
  [[nodiscard]] bool is_side(const Edge& edge) const { return along_side(edge.a, edge.b, brush_.size); }

  /// If the edit changes what is on just one side of an edge: the edge, directed so that this side is its left.
  /// It never changes what is outside the chunk.
  [[nodiscard]] std::optional<Arrow> as_boundary(const Edge& edge) const {
    bool on_left = brush_.changes(edge.tag.left);
    bool on_right = brush_.changes(edge.tag.right);
    if (is_side(edge)) {
      const bool chunk_on_left = edge.a.x == edge.b.x ? edge.a.x != 0 : edge.a.y == 0;
      (chunk_on_left ? on_right : on_left) = false;
    }
    if (on_left == on_right) return std::nullopt;
    const std::array<Point, 2> ends{edge.a, edge.b};
    return Arrow{ends[on_right], ends[on_left]};
  }

  /// Calls visit(piece) for each piece whose box meets a box and whose lane is set in test(runs), until that returns
  /// true.
  template <class Test, class Visit>
  bool any_piece_in(const Box& box, Test&& test, Visit&& visit) const {
    const Lanes low = splat(to_local(Point{std::max(box.min.x, 0), std::max(box.min.y, 0)}));
    const Lanes high = splat(to_local(box.max));
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const FourPieces& four = pieces_[i];
      const Lanes apart = greater16(load(four.low.data()), high) | greater16(low, load(four.high.data()));
      const Lanes found = equal32(apart, splat(0)) & test(load(four.run.data()));
      for (unsigned rest = sign_bits(found); rest != 0; rest &= rest - 1) {
        if (visit(arrow_of(brush_.outline.edges[i * lane_count + std::countr_zero(rest)]))) return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_beside_outline(std::int32_t distance, Point p) const {
    const auto all = [](Lanes /*runs*/) { return splat(~0U); };
    const auto is_close = [&](const Arrow& piece) { return is_within(distance, piece, p); };
    return any_piece_in(box_around(p, p, distance), all, is_close);
  }

  /// Calls visit(piece) for each piece that a boundary edge is close to and faces, until that returns true.
  template <class Visit>
  bool any_piece_faced(const Arrow& edge, Visit&& visit) const {
    // Both have on their left what matters: the brush, and what it changes. So a back edge runs the piece's way.
    const Lanes run = sub16(splat(to_local(edge.to)), splat(to_local(edge.from)));
    const auto same_way = [run](Lanes runs) { return greater32(dot16(runs, run), splat(0)); };
    return any_piece_in(box_around(edge.from, edge.to, 2 * limits_.width), same_way, visit);
  }

  // Slivers go a triangle at a time. A new side of a triangle is in turn a back edge, until the sliver is gone.

  /// Takes a triangle of a sliver behind which an edge lies, if there is one. Says whether the edge faces the brush.
  bool close_sliver_at(std::size_t index) {
    const std::optional<Arrow> back = as_boundary(edges_[index]);
    if (!back) return false;
    bool faces_brush = false;
    any_piece_faced(*back, [&](const Arrow& piece) {
      faces_brush = true;
      return is_slanted(piece) && !is_side(edges_[index]) && close_sliver(index, *back, piece);
    });
    return faces_brush;
  }

  bool close_sliver(std::size_t index, const Arrow& back, const Arrow& piece) {
    const bool shallow = SliverLimits::is_shallow(cross(back.run(), piece.run()), dot(back.run(), piece.run()));
    const std::int32_t depth = is_slanted(back) ? limits_.depth(edges_[index].tag.error != 0, shallow) : rounding_reach;
    const Point middle{(back.from.x + back.to.x) / 2, (back.from.y + back.to.y) / 2};
    if (is_within(depth, piece, middle) && is_beside_outline(depth, back.from) && is_beside_outline(depth, back.to)) {
      // Corners on the outline come first, which takes the least from thick ground at the sliver's ends.
      return take_any_triangle(index, back, piece, 1) || take_any_triangle(index, back, piece, depth);
    }
    return shallow && is_slanted(back) && bend_to_corner(index, back, piece, std::min(depth, limits_.hair));
  }

  /// Takes a triangle on a back edge whose third corner is within `depth` of a piece.
  bool take_any_triangle(std::size_t index, const Arrow& back, const Arrow& piece, std::int32_t depth) {
    const Box box = box_around(piece.from, piece.to, depth);
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      if (edges_[i].tag.left == edges_[i].tag.right && !is_side(edges_[i])) continue;
      for (const Point apex : {edges_[i].a, edges_[i].b}) {
        if (box.contains(apex) && back.side(apex) > 0 && is_within(depth, piece, apex) &&
            take_triangle(index, back, apex))
          return true;
      }
    }
    return false;
  }

  /// A back edge may run on past the brush, as along two girders in a line. It is then bent to the brush's corner,
  /// which leaves a part that lies wholly along the piece.
  bool bend_to_corner(std::size_t index, const Arrow& back, const Arrow& piece, std::int32_t depth) {
    const bool passes_from = is_within(depth, back, piece.from);
    const bool passes_to = is_within(depth, back, piece.to);
    if (!(passes_from || is_within(depth, piece, back.from)) || !(passes_to || is_within(depth, piece, back.to))) {
      return false;
    }
    const auto is_vertex = [this](Point p) {
      return std::any_of(edges_.begin(), edges_.end(),
                         [p](const Edge& e) { return (e.a == p || e.b == p) && e.tag.left != e.tag.right; });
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
      if (other.tag.left == other.tag.right && !is_side(other)) return false;
      for (const Point p : {other.a, other.b}) {
        if (p != back.from && p != back.to && p != apex && in_triangle(back.from, back.to, apex, p)) return true;
      }
      return cross_properly(other.a, other.b, back.from, apex) || cross_properly(other.a, other.b, back.to, apex);
    };
    if (std::any_of(edges_.begin(), edges_.end(), in_the_way)) return false;
    const auto far_in_the_way = [&](const ChunkEdge& e) { return !box_meets(window_, e) && in_the_way(e.at({})); };
    if (!(window_.contains(back.from) && window_.contains(back.to)) &&
        std::any_of(chunk_.edges().begin(), chunk_.edges().end(), far_in_the_way)) {
      return false;
    }

    const EdgeTag tag = edges_[index].tag;
    const MaterialId material = back.from == edges_[index].a ? tag.left : tag.right;
    for (const Arrow& side : sides) {
      if (Edge* edge = find_edge(side)) {
        left_label(*edge, side) = brush_.map[material];
        continue;
      }
      edges_.push_reserved(directed_edge(side.from, side.to, brush_.map[material], material));
      edges_.back().tag.wear = tag.wear;
      edges_.back().tag.error = tag.error != 0 ? 1 : 0;  // It lies as far out, but no simplifying has moved it.
    }
    ++closed_;
    return true;
  }

  Edge* find_edge(const Arrow& arrow) {
    const Point a = std::min(arrow.from, arrow.to);
    const Point b = std::max(arrow.from, arrow.to);
    Edge* found = std::find_if(edges_.begin(), edges_.end(), [&](const Edge& e) {
      return e.a == a && e.b == b && (e.tag.left != e.tag.right || is_side(e));
    });
    return found == edges_.end() ? nullptr : found;
  }

  static MaterialId& left_label(Edge& edge, const Arrow& direction) {
    return direction.from == edge.a ? edge.tag.left : edge.tag.right;
  }

  // A speck goes whole.

  bool close_specks() {
    traced_.clear();
    if (!traced_.resize(edges_.size()) || !ring_.reserve(edges_.size())) return false;
    for (const std::size_t index : back_edges_) {
      if (traced_[index] == 0 && trace_ring(index) && is_speck()) close_speck();
    }
    return true;
  }

  [[nodiscard]] bool faces_brush(const Arrow& edge) const {
    return any_piece_faced(edge, [](const Arrow& /*piece*/) { return true; });
  }

  /// Follows the boundary into `ring_`. False if it leads away from the brush, or to an edge that did.
  bool trace_ring(std::size_t first) {
    const std::optional<Arrow> start = as_boundary(edges_[first]);  // A speck round it may have taken it.
    if (!start || !is_beside_outline(limits_.speck_reach, start->from)) return false;
    ring_.clear();
    ring_tag_ = edges_[first].tag;
    if (start->from != edges_[first].a) std::swap(ring_tag_.left, ring_tag_.right);
    Step at{first, *start};
    for (; traced_[at.index] == 0; at = next_of(at)) {
      traced_[at.index] = 1;
      if (!is_beside_outline(limits_.speck_reach, at.arrow.to)) return false;
      ring_.push_reserved(at.arrow);
      ring_tag_.wear = std::max(ring_tag_.wear, edges_[at.index].tag.wear);
      ring_tag_.error = std::max(ring_tag_.error, edges_[at.index].tag.error);
    }
    return at.index == first;
  }

  /// One of the edges, as `as_boundary` directs it.
  struct Step {
    std::size_t index;
    Arrow arrow;
  };

  /// The sharpest turn to the left, which keeps to one patch where several touch.
  [[nodiscard]] Step next_of(const Step& step) const {
    const Point corner = step.arrow.to;
    Step next = step;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      if ((edges_[i].a != corner && edges_[i].b != corner) || i == step.index) continue;
      const std::optional<Arrow> arrow = as_boundary(edges_[i]);
      if (!arrow || arrow->from != corner) continue;
      if (next.index == step.index || is_sooner_clockwise(step.arrow.from - corner, arrow->run(), next.arrow.run()))
        next = {i, *arrow};
    }
    assert(next.index != step.index);
    return next;
  }

  [[nodiscard]] bool is_speck() const {
    std::int64_t twice_area = 0;
    std::int64_t perimeter = 0;
    std::int64_t slanted = 0;
    std::int64_t on_sides = 0;
    bool has_back_edge = false;
    bool has_exact_edge = false;
    for (const Arrow& side : ring_) {
      const std::int64_t length = isqrt(dot(side.run(), side.run()));
      twice_area += cross(side.from, side.to);
      perimeter += length;
      slanted += is_slanted(side) ? length : 0;
      const bool on_side = along_side(side.from, side.to, brush_.size);
      on_sides += on_side ? length : 0;
      has_exact_edge |= !on_side && !is_slanted(side) && length > 2 * rounding_reach && ring_tag_.error == 0;
      has_back_edge = has_back_edge || (!on_side && faces_brush(side));
    }
    // What lies along a side of the chunk may go on as thick ground in the next one, so only rounding's share of that
    // is taken. A thin strip that crosses the chunk has two short ends there.
    // An axis-aligned edge never drifts, so beside one there is nothing else to close either.
    const bool leans_on_side = !has_back_edge || on_sides > 2 * limits_.width;
    const std::int64_t thickness =
        leans_on_side    ? 1
        : has_exact_edge ? rounding_reach
                         : limits_.speck_thickness(ring_tag_.error != 0, brush_.map[ring_tag_.left] == no_material);
    const bool made_of_rectangles = 4 * slanted < perimeter;
    return twice_area > 0 && twice_area <= thickness * perimeter && !made_of_rectangles;
  }

  void close_speck() {
    for (Edge& edge : edges_) {
      const auto is_edge = [&](const Arrow& side) {
        return std::minmax(side.from, side.to) == std::minmax(edge.a, edge.b);
      };
      if (edge.tag.left == edge.tag.right && !is_side(edge)) continue;
      if (const Arrow* side = std::find_if(ring_.begin(), ring_.end(), is_edge); side != ring_.end()) {
        left_label(edge, *side) = brush_.map[left_label(edge, *side)];
      } else if (!is_side(edge) && encloses(ring_, edge)) {
        edge.tag.left = brush_.map[edge.tag.left];
        edge.tag.right = brush_.map[edge.tag.right];
      }
    }
    ++closed_;
  }

  Array<Edge>& edges_;
  Array<FourPieces>& pieces_;
  Array<std::size_t>& back_edges_;
  Array<std::uint8_t>& traced_;
  Array<Arrow>& ring_;
  EdgeTag ring_tag_;  ///< The labels of its first edge, and the most wear and error of any.
  const Chunk& chunk_;
  Box window_;  ///< The edges of the chunk that do not meet it are not in `edges_`.
  const ChunkBrush& brush_;
  SliverLimits limits_;
  std::size_t closed_ = 0;  ///< Triangles and specks.
};

}  // namespace

Result<Layer> SliverCloser::run(const Chunk& chunk, const ChunkBrush& brush, const Suspects& suspects) {
  Box window;
  for (const ChunkEdge& piece : brush.outline.edges) {
    window.include(to_point(piece.a));
    window.include(to_point(piece.b));
  }
  if (window.empty() || brush.sliver_width == 0 || chunk.uniform()) return chunk.layer();
  window = box_around(window.min, window.max, SliverLimits(brush.sliver_width).speck_reach);

  std::size_t most = chunk.edge_count;
  for (const std::uint16_t runs : chunk.run_counts) most += runs;
  if (!near_.resize_for_overwrite(most)) return out_of_memory;
  Edge* end = near_.data();
  for (const ChunkEdge& edge : chunk.edges()) {
    *end = edge.at({});  // The next one overwrites it unless it is near, which saves a branch.
    end += static_cast<std::size_t>(box_meets(window, edge));
  }
  near_.truncate(static_cast<std::size_t>(end - near_.data()));
  if (std::uint64_t{near_.size()} * (near_.size() + brush.outline.edges.size()) > most_sliver_pairs)
    return chunk.layer();
  for_each_run(chunk, brush.size, {}, [this](const Edge& edge) { near_.push_reserved(edge); });

  Closing closing(near_, lists_, chunk, window, brush);
  if (!closing.run(suspects)) return out_of_memory;
  if (!closing.changed()) return chunk.layer();

  // `open_layer` reads the base from the first run, even if that is empty.
  const auto removed = [&](const Edge& e) { return e.tag.left == e.tag.right && !along_side(e.a, e.b, brush.size); };
  near_.truncate(static_cast<std::size_t>(std::remove_if(near_.begin(), near_.end(), removed) - near_.begin()));
  std::sort(near_.begin(), near_.end(), SweepOrder());
  all_.clear();
  if (!all_.reserve(near_.size() + chunk.edge_count)) return out_of_memory;
  const Edge* next = near_.begin();
  for (const ChunkEdge& stored : chunk.edges()) {
    if (box_meets(window, stored)) continue;
    const Edge kept = stored.at({});
    for (; next != near_.end() && SweepOrder()(*next, kept); ++next) all_.push_reserved(*next);
    all_.push_reserved(kept);
  }
  for (; next != near_.end(); ++next) all_.push_reserved(*next);
  out_.clear();
  const Result<MaterialId> base = open_layer(all_, brush.size, out_);
  KARST_TRY(base);
  return Layer{*base, out_};
}

}  // namespace karst::detail
