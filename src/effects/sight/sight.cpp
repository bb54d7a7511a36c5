#include "karst/sight.hpp"

#include <algorithm>
#include <tuple>

#include "core/errors.hpp"
#include "core/sort.hpp"
#include "effects/sight/horizon.hpp"
#include "effects/sight/sight_outline.hpp"
#include "query/spatial/boxes.hpp"
#include "query/spokes.hpp"

namespace karst {
namespace detail {
namespace {

constexpr Error eye_out_of_range{ErrorCode::out_of_range, "eye: it lies beyond the coordinate limit"};

/// A way along the surface from an eye that lies on it.
struct EyeSpoke {
  Bearing bearing;
  bool solid_ahead;
};

/// Appends the parts of a range that lie in the air beside the eye. The spokes are in order, and there is room.
void add_open_wedges(const BearingRange& range, std::span<const EyeSpoke> spokes, Array<BearingRange>& wedges) {
  bool open = spokes.empty() || !spokes.back().solid_ahead;
  Bearing from = range.from;
  for (const EyeSpoke& spoke : spokes) {
    if (spoke.bearing.key >= range.to.key) break;
    if (open && spoke.bearing.key > from.key) wedges.push_reserved({from, spoke.bearing});
    from = spoke.bearing;
    open = !spoke.solid_ahead;
  }
  if (open) wedges.push_reserved({from, range.to});
}

/// Whether a segment whose bounds meet a box shares a point with it.
bool crosses_box(const SurfaceEdge& edge, const Box& box) {
  return Region({edge.from, edge.from}, edge.direction()).meets(box);
}

}  // namespace
}  // namespace detail

Result<Shape> sight(const TerrainView& terrain, Point eye, Length radius, const SightOptions& options,
                    Allocator* allocator) {
  using namespace detail;
  KARST_TRY(check_view(terrain, options.only));
  if (!in_range(eye)) return first_cause_or(eye_out_of_range, eye);
  if (radius < Length()) return Error{ErrorCode::invalid_argument, "radius: it must not be negative"};
  // Rounding may put a corner a unit or two outside the circle.
  if (radius >= units(coordinate_limit) || !in_range_at(grown({Point{}, Point{}}, radius.units() + 2), eye))
    return Error{ErrorCode::out_of_range, "radius: the circle reaches the coordinate limit"};
  const TerrainSolid solid(terrain, options.only);
  const Where where = solid.locate(eye).where;
  if (radius == Length() || options.half_angle == Angle() || where == Where::inside) return Shape();

  Array<EyeSpoke> spokes(allocator);
  const auto add_spoke = [&](Point way, bool solid_on_left) { return spokes.push_back({{0, way}, solid_on_left}); };
  if (where == Where::boundary && !for_each_spoke(solid, eye, add_spoke)) return out_of_memory;

  // Keys start at the cone's first side, or else at a spoke, so that no wedge of air lies across their start.
  const bool all_round = options.half_angle.turn >= degrees(180).turn;
  const Length side_length = std::max(radius, units(1 << 20));
  const Point first_side = all_round ? (spokes.empty() ? Point{1, 0} : spokes[0].bearing.direction)
                                     : polar(side_length, options.direction - options.half_angle);
  const Compass compass(radius.units() + (2 << max_chunk_shift), first_side);
  BearingRange cone{{0, first_side}, {compass.full_turn(), first_side}};
  if (!all_round) {
    // In a cone that is a hair from nothing, or from all round, rounding can make the sides meet or pass each other.
    const Bearing last_side = compass.bearing(polar(side_length, options.direction + options.half_angle));
    const bool near_start = last_side.key < compass.full_turn() / 4;
    const bool near_end = last_side.key > compass.full_turn() / 4 * 3;
    const bool wide = options.half_angle.turn > degrees(90).turn;
    if (!wide && (last_side.key == 0 || near_end)) return Shape();
    if (!wide || !near_start) cone.to = last_side;
  }

  for (EyeSpoke& spoke : spokes) spoke.bearing.key = compass.key(spoke.bearing.direction);
  detail::sort_compactly(spokes.begin(), spokes.end(),
                         [](const EyeSpoke& p, const EyeSpoke& q) { return p.bearing.key < q.bearing.key; });
  Array<BearingRange> wedges(allocator);
  if (!wedges.reserve(spokes.size() + 1)) return out_of_memory;
  add_open_wedges(cone, spokes, wedges);

  constexpr std::size_t usual_walls = 256;
  const Outlook outlook{eye, radius.units(), compass, first_side, wedges};
  MaterialSet opaque = options.only;
  opaque.erase(no_material);
  Array<SeenWall> seen(allocator);
  if (!seen.reserve(usual_walls) || !find_horizon(terrain, opaque, outlook, seen)) return out_of_memory;
  return outline_sight(outlook, seen, allocator);
}

Result<Triangles> sight_fan(ShapeArg seen, Point eye, Allocator* allocator) {
  KARST_TRY(seen.status());
  if (!in_range(eye)) return detail::first_cause_or(detail::eye_out_of_range, eye);
  const std::span<const Point> points = seen->points();
  Triangles fan{Array<Point>(allocator), Array<std::uint32_t>(allocator)};
  if (!fan.vertices.push_back(eye) || !fan.vertices.append(points) || !fan.indices.reserve(3 * points.size()))
    return detail::out_of_memory;
  for (const Ring& ring : seen->rings()) {
    for (std::uint32_t from = ring.first, end = ring.first + ring.count; from < end; ++from) {
      const std::uint32_t to = from + 1 < end ? from + 1 : ring.first;
      const std::int64_t turn = detail::orient(eye, points[from], points[to]);
      if (turn < 0) return Error{ErrorCode::invalid_argument, "seen: part of the shape is hidden from the eye"};
      if (turn == 0) continue;
      for (const std::uint32_t index : {0U, from + 1, to + 1}) fan.indices.push_reserved(index);
    }
  }
  return fan;
}

Result<Array<Occluder>> occluders(const TerrainView& terrain, const Box& box, const MaterialSet& only,
                                  Allocator* allocator) {
  using namespace detail;
  KARST_TRY(check_view(terrain, only));
  const Box within = common(box, world_box);
  Array<Occluder> edges(allocator);
  const bool fits = TerrainSolid(terrain, only).for_each_edge_in(within, [&](const SurfaceEdge& edge) {
    return !crosses_box(edge, within) || edges.push_back({edge.from, edge.to, edge.material});
  });
  if (!fits) return out_of_memory;
  detail::sort_compactly(edges.begin(), edges.end(), [](const Occluder& p, const Occluder& q) {
    return std::tie(p.from, p.to) < std::tie(q.from, q.to);
  });
  return edges;
}

}  // namespace karst
