#include "mesh/strip_mesher.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/errors.hpp"
#include "geometry/shapes/pose_frame.hpp"

namespace karst::detail {
namespace {

/// value / 2^bits, rounded.
std::int64_t shifted_down(std::int64_t value, int bits) { return (value + (std::int64_t{1} << (bits - 1))) >> bits; }

/// The step of `reach` units along a normal or a mitre.
Point step_along(Point direction, std::int64_t reach) {
  return Point{static_cast<std::int32_t>(shifted_down(direction.x * reach, normal_shift)),
               static_cast<std::int32_t>(shifted_down(direction.y * reach, normal_shift))};
}

Point unit_towards(Angle angle) { return polar(units(normal_length), angle); }

/// The texture frame of the ground just inside an edge.
const Pose& frame_under(const State& state, const ChunkMarks* marks, const DrawnEdge& edge, Point normal) {
  if (!marks || marks->patches->empty()) return provenance_of(state).frame;
  // Patches may stop a little short of the outline, and ground may be very thin.
  constexpr std::int32_t depth = 48;
  const Point middle = edge.from + step_along(edge.to - edge.from, normal_length / 2) - state.origin(marks->id);
  const Point deep = middle - step_along(normal, depth);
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
        least_cosine_(std::int64_t{unit_towards(options.spread).x} * normal_length - rounding),
        goes_round_(!options.upright && options.spread.turn > degrees(75).turn) {}

  [[nodiscard]] Point facing() const { return facing_; }
  [[nodiscard]] bool is_faced_by(Point normal) const { return dot(normal, facing_) >= least_cosine_; }

  /// The x in the texture of a point on the strip of an edge.
  [[nodiscard]] std::int32_t along(Point at, Point normal) const {
    // Walls start at 47 degrees, since the least bend would flip the slopes of 45 that levels are full of.
    const bool is_wall = goes_round_ && 100 * std::abs(dot(normal, facing_)) < 68 * normal_length * normal_length;
    const Point place = texture_.to_local(at);
    const std::int64_t projected = is_wall ? -dot(facing_in_texture_, place) : cross(facing_in_texture_, place);
    return units(shifted_down(projected, normal_shift)).units();
  }

 private:
  /// So that a slope of exactly the spread is within it.
  static constexpr std::int64_t rounding = 4 * normal_length;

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
  if (!mitres_.start(outline.borders) || !list_.make_room(4 * outline.edges.size(), 2 * outline.edges.size()))
    return out_of_memory;
  const ChunkMarks* const marks = provenance_of(state).marks.find(id);
  const Pose* frame = &provenance_of(state).frame;
  StripAxes axes(*frame, options);
  for (std::size_t i = 0; i < outline.edges.size(); ++i) {
    const DrawnEdge& edge = outline.edges[i];
    const std::size_t border_index = outline.border_of[i];
    const BorderEdge& border = outline.borders[border_index];
    if (options.edges == (edge.dug ? StripEdges::original : StripEdges::dug) || !has_chosen_materials(border, options))
      continue;
    const Point normal = mitres_.normal(border_index);
    if (const Pose* own = &frame_under(state, marks, edge, normal); own != frame) {
      frame = own;
      axes = StripAxes(*frame, options);
    }
    if (!axes.is_faced_by(normal)) continue;

    const std::uint32_t first = list_.vertex_count();
    // Joining waits for the first quad, since many chunks have none.
    if (first == 0 && !options.upright && !mitres_.join(state, id, options)) return out_of_memory;
    for (const bool at_end : {false, true}) {
      const Point at = at_end ? edge.to : edge.from;
      Point out = options.upright ? axes.facing() : normal;
      if (!options.upright && at == (at_end ? border.to : border.from))
        out = mitres_.mitre(border_index, at_end, options);
      const Point outer = at + step_along(out, options.outer.units());
      const Point inner = at - step_along(out, options.inner.units());
      list_.add_vertex(outer, Point{axes.along(outer, normal), 0});
      list_.add_vertex(inner, Point{axes.along(inner, normal), (options.outer + options.inner).units()});
    }
    list_.add_triangle(edge.material, {first, first + 2, first + 3});
    list_.add_triangle(edge.material, {first, first + 3, first + 1});
  }
  return list_.finish();
}

}  // namespace karst::detail
