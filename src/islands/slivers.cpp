#include "islands/slivers.hpp"

#include <algorithm>
#include <array>

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "islands/chunk_parts.hpp"
#include "islands/inline_allocator.hpp"
#include "karst/brush.hpp"
#include "terrain/boundary.hpp"

namespace karst::detail {
namespace {

/// How far a brush reaches into the air. It outweighs the rounding of the crossings.
constexpr std::int32_t overreach = 4;
/// Ground must be thinner than asked by this much somewhere, or the stump of a trimmed tip would be trimmed again.
constexpr std::int32_t stump_margin = 2;
/// A place along an edge is a multiple of 1 / `whole_edge`.
constexpr std::int64_t whole_edge = 1 << 20;

/// An edge of the outline, with the solid on its left.
struct Flank {
  Point from;
  Point way;
  Box bounds;
  /// Whether slivers along it are wanted. The others are only there to be faced.
  bool wanted;

  [[nodiscard]] Point at(std::int64_t place) const {
    const auto part = [place](std::int32_t v) { return static_cast<std::int32_t>(round_div(v * place, whole_edge)); };
    return from + Point{part(way.x), part(way.y)};
  }
};

/// Whether they run in opposite directions to within 29 degrees, whose cosine is 7/8. A blunter tip is no sliver.
bool opposed(const Flank& a, const Flank& b) {
  const std::int64_t along = dot(a.way, b.way);
  // The cosine exceeds 7/8 where the tangent is below sqrt(15) / 7, which is 0.553.
  return along < 0 && 1000 * std::abs(cross(a.way, b.way)) < -553 * along;
}

/// The places along an edge where some quantities, each linear along it, are not negative.
struct EdgeInterval {
  std::int64_t low = 0;
  std::int64_t high = whole_edge;

  void keep_positive(std::int64_t at_start, std::int64_t at_end) {
    if (at_start < 0 && at_end < 0) high = -1;
    if ((at_start < 0) == (at_end < 0)) return;
    const std::int64_t zero = whole_edge * at_start / (at_start - at_end);
    at_start < 0 ? low = std::max(low, zero) : high = std::min(high, zero);
  }
  [[nodiscard]] bool empty() const { return low >= high; }
};

/// The corners of the thin ground between two flanks.
class SliverCorners {
 public:
  explicit SliverCorners(std::int32_t thickness) : thickness_(thickness) {}

  /// Adds the stretch of `other` that lies over `base` and within the thickness of it, and the stretch beneath that.
  void add(const Flank& base, const Flank& other) {
    // Heights over the base and distances along it, all times its length.
    const std::int64_t square = dot(base.way, base.way);
    const std::array<Point, 2> ends{other.from - base.from, other.from + other.way - base.from};
    const std::array<std::int64_t, 2> height{cross(base.way, ends[0]), cross(base.way, ends[1])};
    const std::array<std::int64_t, 2> along{dot(base.way, ends[0]), dot(base.way, ends[1])};
    EdgeInterval thin;
    thin.keep_positive(height[0], height[1]);
    thin.keep_positive(along[0], along[1]);
    thin.keep_positive(square - along[0], square - along[1]);
    if (thin.empty()) return;

    const std::int64_t fine_length = isqrt(square << 16U);  // In 1/256 of a unit.
    const auto keep_below = [&](EdgeInterval& interval, std::int64_t most) {
      interval.keep_positive((most * fine_length >> 8U) - height[0], (most * fine_length >> 8U) - height[1]);
    };
    EdgeInterval clearly_thin = thin;
    keep_below(clearly_thin, thickness_ - std::min(stump_margin, thickness_ / 2));
    if (clearly_thin.empty()) return;
    keep_below(thin, thickness_);
    for (const std::int64_t place : {thin.low, thin.high}) {
      add_corner(other, place);
      const std::int64_t beneath = (along[0] * whole_edge + (along[1] - along[0]) * place) / square;
      add_corner(base, std::clamp<std::int64_t>(beneath, 0, whole_edge));
    }
  }

  [[nodiscard]] std::span<const Point> points() const { return std::span(points_).first(count_); }

 private:
  void add_corner(const Flank& flank, std::int64_t place) {
    const std::int32_t longer = std::max(std::abs(flank.way.x), std::abs(flank.way.y));
    const Point outward{round_div(overreach * flank.way.y, longer), round_div(-overreach * flank.way.x, longer)};
    const auto in_world = [](std::int32_t v) { return std::clamp(v, 1 - coordinate_limit, coordinate_limit - 1); };
    const Point corner = flank.at(place);
    points_[count_++] = corner;
    points_[count_++] = Point{in_world(corner.x + outward.x), in_world(corner.y + outward.y)};
  }

  std::int32_t thickness_;
  std::array<Point, 16> points_;
  std::size_t count_ = 0;
};

class SliverFinder {
 public:
  SliverFinder(const State& state, const Box& reach, Length thickness, Allocator* scratch)
      : state_(state), reach_(reach), thickness_(thickness.units()), flanks_(scratch) {}

  /// For chunks that lie close together.
  Status search(std::span<const ChunkId> chunks, Array<Shape>& brushes) {
    if (!gather(chunks)) return out_of_memory;
    sort_compactly(flanks_.begin(), flanks_.end(), [](const Flank& a, const Flank& b) {
      if (a.bounds.min.x != b.bounds.min.x) return a.bounds.min.x < b.bounds.min.x;
      return a.from != b.from ? a.from < b.from : a.way < b.way;
    });
    for (const Flank* first = flanks_.begin(); first != flanks_.end(); ++first) {
      const Box within = grown(first->bounds, thickness_);
      for (const Flank* second = first + 1; second != flanks_.end() && second->bounds.min.x <= within.max.x; ++second) {
        if (!within.meets(second->bounds) || !opposed(*first, *second) || !(first->wanted || second->wanted)) continue;
        KARST_TRY(add_brush(*first, *second, brushes));
      }
    }
    return {};
  }

 private:
  /// The outline in the chunks and around them.
  bool gather(std::span<const ChunkId> chunks) {
    Box window;
    for (const ChunkId id : chunks) {
      window.include(state_.origin(id));
      window.include(state_.origin({id.x + 1, id.y + 1}));
    }
    window = {Point{std::max(window.min.x, reach_.min.x), std::max(window.min.y, reach_.min.y)},
              Point{std::min(window.max.x, reach_.max.x), std::min(window.max.y, reach_.max.y)}};
    flanks_.clear();
    if (window.empty()) return true;
    window = grown(window, thickness_);
    bool fits = flanks_.reserve(256);
    return fits && state_.tree.for_each(state_.chunks_meeting(window), [&](ChunkId id, const Slot& slot) {
      const bool listed = std::binary_search(chunks.begin(), chunks.end(), id);
      for_each_boundary_edge(state_, id, *slot.chunk, [&](const Edge& edge) {
        const Box bounds{Point{edge.a.x, std::min(edge.a.y, edge.b.y)}, Point{edge.b.x, std::max(edge.a.y, edge.b.y)}};
        if (!bounds.meets(window) || !on_outline(edge.tag)) return;
        const Point from = edge.tag.left != no_material ? edge.a : edge.b;
        fits = fits && flanks_.push_back({from, edge.a + edge.b - from - from, bounds, listed && bounds.meets(reach_)});
      });
      return fits;
    });
  }

  Status add_brush(const Flank& a, const Flank& b, Array<Shape>& brushes) const {
    SliverCorners corners(thickness_);
    corners.add(a, b);
    corners.add(b, a);
    if (corners.points().empty()) return {};
    Result<Shape> brush = convex_hull(corners.points(), state_.allocator);
    KARST_TRY(brush);
    return brushes.push_back(*std::move(brush)) ? Status() : out_of_memory;
  }

  const State& state_;
  Box reach_;
  std::int32_t thickness_;
  Array<Flank> flanks_;
};

}  // namespace

Status find_slivers(const State& state, std::span<const ChunkId> chunks, const Box& reach, Length thickness,
                    Array<Shape>& brushes) {
  InlineAllocator scratch(state.allocator);
  SliverFinder finder(state, reach, thickness, scratch.get());
  // Chunks in a row of the list are searched together while they stay within a small square, or within the thickness.
  const std::int32_t most_apart = std::max(2, 2 * thickness.units() / state.chunk_size());
  while (!chunks.empty()) {
    std::size_t count = 1;
    while (count < chunks.size() && std::abs(chunks[count].x - chunks[0].x) <= most_apart &&
           chunks[count].y - chunks[0].y <= most_apart)
      ++count;
    KARST_TRY(finder.search(chunks.first(count), brushes));
    chunks = chunks.subspan(count);
  }
  return {};
}

}  // namespace karst::detail
