#include "mesh/strip_mesher.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "geometry/shapes/pose_frame.hpp"

namespace karst::detail {
namespace {

/// The length of a unit vector. Mitres are up to twice as long.
constexpr std::int64_t unit_length = 1 << 20;

Point scaled(Point v, std::int64_t numerator, std::int64_t denominator) {
  return Point{static_cast<std::int32_t>(round_div(v.x * numerator, denominator)),
               static_cast<std::int32_t>(round_div(v.y * numerator, denominator))};
}

Point unit_towards(Angle angle) { return polar(units(unit_length), angle); }

Point outward_normal(const BorderEdge& border) {
  const Point run = border.to - border.from;
  // A border is no longer than a chunk's diagonal. It is enlarged first, so that the root of a short one is precise.
  const Point enlarged{run.y * (1 << 15), -run.x * (1 << 15)};
  return scaled(enlarged, unit_length, isqrt(dot(enlarged, enlarged)));
}

bool has_chosen_materials(const BorderEdge& border, const StripOptions& options) {
  return options.materials.contains(border.material) && options.beyond.contains(border.outside);
}

/// The texture frame of the ground just inside an edge.
const Pose& frame_under(const State& state, const ChunkMarks* marks, const DrawnEdge& edge, Point normal) {
  if (!marks || marks->patches->empty()) return provenance_of(state).frame;
  // Patches may stop a little short of the outline, and ground may be very thin.
  constexpr std::int32_t depth = 48;
  const Point middle = edge.from + scaled(edge.to - edge.from, 1, 2) - state.origin(marks->id);
  const Point deep = middle - scaled(normal, depth, unit_length);
  const std::int32_t last = state.chunk_size() - 1;
  const Point inside{std::clamp(deep.x, 0, last), std::clamp(deep.y, 0, last)};
  return frame_of(state, marks, material_at(*marks->patches, inside));
}

/// How a strip lies on the ground of one texture frame.
class StripAxes {
 public:
  StripAxes(const Pose& frame, const StripOptions& options)
      : texture_(frame),
        facing_in_texture_(unit_towards(options.facing)),
        facing_(unit_towards(frame.angle + (frame.mirrored ? degrees(180) - options.facing : options.facing))),
        least_cosine_(std::int64_t{unit_towards(options.spread).x} * unit_length - rounding),
        goes_round_(!options.upright && options.spread.turn > degrees(75).turn) {}

  [[nodiscard]] Point facing() const { return facing_; }
  [[nodiscard]] bool is_faced_by(Point normal) const { return dot(normal, facing_) >= least_cosine_; }

  /// The x in the texture of a point on the strip of an edge.
  [[nodiscard]] std::int32_t along(Point at, Point normal) const {
    // Walls start at 47 degrees, since the least bend would flip the slopes of 45 that levels are full of.
    const bool is_wall = goes_round_ && 100 * std::abs(dot(normal, facing_)) < 68 * unit_length * unit_length;
    const Point place = texture_.to_local(at);
    const std::int64_t projected = is_wall ? -dot(facing_in_texture_, place) : cross(facing_in_texture_, place);
    return units(round_div(projected, unit_length)).units();
  }

 private:
  /// So that a slope of exactly the spread is within it.
  static constexpr std::int64_t rounding = 4 * unit_length;

  PoseFrame texture_;
  Point facing_in_texture_;
  Point facing_;
  std::int64_t least_cosine_;
  bool goes_round_;
};

}  // namespace

Result<TexturedMesh> StripMesher::build(const State& state, ChunkId id, const DrawnOutline& outline,
                                        const StripOptions& options) {
  list_.clear();
  if (!options.upright && !list_joinable(state, id, outline, options)) return out_of_memory;
  const ChunkMarks* const marks = provenance_of(state).marks.find(id);
  const Pose* frame = &provenance_of(state).frame;
  StripAxes axes(*frame, options);
  for (std::size_t i = 0; i < outline.edges.size(); ++i) {
    const DrawnEdge& edge = outline.edges[i];
    const BorderEdge& border = outline.borders[outline.border_of[i]];
    if (options.edges == (edge.dug ? StripEdges::original : StripEdges::dug) || !has_chosen_materials(border, options))
      continue;
    const Point normal = outward_normal(border);
    if (const Pose* own = &frame_under(state, marks, edge, normal); own != frame) {
      frame = own;
      axes = StripAxes(*frame, options);
    }
    if (!axes.is_faced_by(normal)) continue;

    const std::uint32_t first = list_.vertex_count();
    for (const bool at_end : {false, true}) {
      const Point at = at_end ? edge.to : edge.from;
      Point out = options.upright ? axes.facing() : normal;
      if (!options.upright && at == (at_end ? border.to : border.from)) out = mitre(border, at_end, options);
      const Point outer = at + scaled(out, options.outer.units(), unit_length);
      const Point inner = at - scaled(out, options.inner.units(), unit_length);
      list_.add_vertex(outer, Point{axes.along(outer, normal), 0});
      list_.add_vertex(inner, Point{axes.along(inner, normal), (options.outer + options.inner).units()});
    }
    list_.add_triangle(edge.material, {first, first + 2, first + 3});
    list_.add_triangle(edge.material, {first, first + 3, first + 1});
  }
  return list_.finish();
}

bool StripMesher::list_joinable(const State& state, ChunkId id, const DrawnOutline& outline,
                                const StripOptions& options) {
  by_start_.clear();
  if (outline.edges.empty()) return true;
  const Box square{state.origin(id), state.origin({id.x + 1, id.y + 1})};
  bool fits = true;
  const auto add = [&](const BorderEdge& border) {
    const bool joinable = border.outside == no_material || has_chosen_materials(border, options);
    if (joinable && (square.contains(border.from) || square.contains(border.to)))
      fits = fits && by_start_.push_back(border);
  };
  std::for_each(outline.borders.begin(), outline.borders.end(), add);
  TouchedChunks(state, id).for_each([&](ChunkId other) { for_each_border(state, other, add); });
  if (!fits || !by_end_.assign(by_start_)) return false;
  std::sort(by_start_.begin(), by_start_.end(),
            [](const BorderEdge& a, const BorderEdge& b) { return a.from < b.from; });
  std::sort(by_end_.begin(), by_end_.end(), [](const BorderEdge& a, const BorderEdge& b) { return a.to < b.to; });
  return true;
}

/// A strip is mitred to its own next edge. Failing that, one on the open surface is mitred to the next open edge, so
/// that it abuts the strips of other materials. Where several meet, the sharpest left turn stays on the same ground.
Point StripMesher::mitre(const BorderEdge& border, bool at_end, const StripOptions& options) const {
  const Point corner = at_end ? border.to : border.from;
  const Array<BorderEdge>& sorted = at_end ? by_start_ : by_end_;
  const auto joint = [at_end](const BorderEdge& other) { return at_end ? other.from : other.to; };
  const auto rank = [&](const BorderEdge& other) {
    const BorderEdge& in = at_end ? border : other;
    const BorderEdge& out = at_end ? other : border;
    return std::pair(has_chosen_materials(other, options),
                     (angle_of(out.to - corner) - angle_of(in.from - corner)).turn);
  };
  const BorderEdge* best = nullptr;
  const BorderEdge* other =
      std::partition_point(sorted.begin(), sorted.end(), [&](const BorderEdge& each) { return joint(each) < corner; });
  for (; other != sorted.end() && joint(*other) == corner; ++other) {
    if (border.outside != no_material && !has_chosen_materials(*other, options)) continue;
    if (!best || rank(*other) > rank(*best)) best = other;
  }
  const Point mine = outward_normal(border);
  if (!best) return mine;
  // The sum of two unit normals over 1 + their dot product lies at a distance of 1 from both edges. Holding the divisor
  // at 1/2 or more lets the mitre grow to 2 at a turn of 120 degrees, and then shrink, so the strip tapers at a spike.
  const Point theirs = outward_normal(*best);
  return scaled(mine + theirs, unit_length, std::max(unit_length + dot(mine, theirs) / unit_length, unit_length / 2));
}

}  // namespace karst::detail
