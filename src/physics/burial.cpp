#include "karst/burial.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/errors.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"
#include "terrain/state.hpp"

namespace karst {
namespace detail {
namespace {

/// The material that a part's centre lies in and collides with, or `no_material`.
MaterialId material_around(const TerrainView& ground, const BodyPart& part) {
  const Location at = locate(ground, part.centre, part.solid);
  return at.where == Where::inside ? at.material : no_material;
}

/// Looks for a way out along rays from the centre of the body's largest buried part.
class LiftSearch {
 public:
  LiftSearch(const TerrainView& ground, std::span<const BodyPart> parts, const Box& bounds, const LiftOptions& options)
      : ground_(ground), parts_(parts), bounds_(bounds), options_(options) {
    std::int64_t largest = INT64_MIN;
    for (const BodyPart& part : parts) {
      const MaterialId material = material_around(ground, part);
      around_.insert(material);
      if (material == no_material || part.area <= largest) continue;
      largest = part.area;
      start_ = part.centre;
    }
    for (int number = 1; number <= ground.material_count(); ++number) {
      const auto id = static_cast<MaterialId>(number);
      if (std::none_of(parts.begin(), parts.end(), [id](const BodyPart& part) { return part.solid.contains(id); }))
        continue;
      solid_.insert(id);
      if (ground.material(id).indestructible) indestructible_.insert(id);
    }
  }

  Result<Lift> find(const TerrainView& earlier) {
    // A unit wider, since the bounds were rounded.
    const Box room = grown(bounds_, 1);
    Result<Shape> shape = rect(room.min, room.max - room.min, allocator());
    KARST_TRY(shape);
    room_ = std::move(*shape);
    const Point centre = start_;
    if (locate(ground_, start_, indestructible_).where == Where::inside && !back_out(earlier)) return Lift{};
    const Result<Lift> lift = find_way_out(earlier);
    return !lift || lift->found ? lift : Lift{false, start_ - centre};
  }

 private:
  static constexpr int directions = 16;
  static constexpr std::int32_t most_rings = 128;

  /// Ground that the body may not pass through.
  struct Barrier {
    const TerrainView* ground;
    MaterialSet materials;
  };
  struct Ray {
    Angle angle;
    /// The body goes no farther along it.
    std::int32_t limit = 0;
    bool has_come_out = false;
  };

  [[nodiscard]] Allocator* allocator() const { return TerrainAccess::state(ground_).allocator; }
  [[nodiscard]] bool has_gravity() const { return options_.gravity != Point{}; }

  /// Half of the body's narrower side.
  [[nodiscard]] Length half_width() const {
    return units(std::min(bounds_.max.x - bounds_.min.x, bounds_.max.y - bounds_.min.y) / 2);
  }

  [[nodiscard]] Length longer_side() const {
    return units(std::max(bounds_.max.x - bounds_.min.x, bounds_.max.y - bounds_.min.y));
  }

  /// Those that are indestructible, or that the body does not lie in.
  [[nodiscard]] MaterialSet foreign_materials() const {
    MaterialSet foreign = solid_;
    for (int number = 1; number <= max_materials; ++number) {
      const auto id = static_cast<MaterialId>(number);
      if (around_.contains(id) && !indestructible_.contains(id)) foreign.erase(id);
    }
    return foreign;
  }

  /// A heavy body, or new ground, can press a body into bedrock, from which no digging would free it. An engine pushes
  /// until the two are clear of each other, and overshoots a little, so the body may have sunk out of sight. This moves
  /// the start of the search to the nearest surface, so it leaves the way it came. Says whether it could.
  bool back_out(const TerrainView& earlier) {
    if (locate(earlier, start_, indestructible_).where != Where::inside) return false;
    const Nearest surface = *nearest(ground_, start_, longer_side(), indestructible_);
    if (!surface.found) return false;
    start_ = surface.point + polar(units(3), angle_of(surface.normal.unit));  // The point is rounded.
    around_.insert(locate(ground_, start_, solid_).material);
    return in_range(start_) && locate(ground_, start_, indestructible_).where == Where::outside;
  }

  /// From straight up, to either side in turn, and round to straight down.
  [[nodiscard]] std::array<Ray, directions> make_rays(std::int32_t most_downwards) const {
    const Angle up = has_gravity() ? angle_of(options_.gravity) + 180_deg : 270_deg;
    const std::int32_t reach = options_.max_lift.units();
    std::array<Ray, directions> rays;
    for (int i = 0; i < directions; ++i) {
      const int notches = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
      const bool downwards = has_gravity() && std::abs(notches) > directions / 4;
      rays[i] = {up + turns(notches, directions), downwards ? std::min(most_downwards, reach) : reach};
    }
    return rays;
  }

  /// First through the new ground alone, if it is known which that is.
  Result<Lift> find_way_out(const TerrainView& earlier) const {
    if (earlier.twice_area() != 0 && locate(earlier, start_, solid_).where != Where::inside) {
      const std::array barriers{Barrier{&ground_, indestructible_}, Barrier{&earlier, solid_}};
      const Result<Lift> lift = search(barriers, options_.max_lift.units());
      if (!lift || lift->found) return lift;
    }
    return search(std::array{Barrier{&ground_, foreign_materials()}}, longer_side().units());
  }

  /// Tries rings of growing radius.
  Result<Lift> search(std::span<const Barrier> barriers, std::int32_t most_downwards) const {
    std::array<Ray, directions> rays = make_rays(most_downwards);
    const std::int32_t stride = std::max(units_per_pixel, options_.max_lift.units() / most_rings);
    for (std::int32_t radius = stride; radius <= options_.max_lift.units(); radius += stride) {
      for (Ray& ray : rays) {
        if (radius > ray.limit) continue;
        const Point move = polar(units(radius), ray.angle);
        if (!in_range(bounds_.min + move) || !in_range(bounds_.max + move)) continue;
        if (locate(ground_, start_ + move, solid_).where == Where::inside) continue;
        if (!std::exchange(ray.has_come_out, true)) stop_at_next_ground(ray, start_ + move);
        if (relate(ground_, room_, move, solid_) == Relation::overlapping || !has_ground_beneath(start_ + move))
          continue;
        const Result<bool> blocked = is_blocked(barriers, move);
        KARST_TRY(blocked);
        if (!*blocked) return Lift{true, move};
        ray.limit = 0;
      }
    }
    return Lift{};
  }

  /// A ray's first hit, with its length halved until its end is in range.
  [[nodiscard]] Hit cast(Point from, std::int32_t length, Angle angle) const {
    while (length > 0 && !in_range(from + polar(units(length), angle))) length /= 2;
    return *cast_ray(ground_, from, from + polar(units(length), angle), Boundary::excluded, solid_);
  }

  void stop_at_next_ground(Ray& ray, Point outside) const {
    const Hit hit = cast(outside, ray.limit, ray.angle);
    if (hit.found) ray.limit = std::min(ray.limit, length_of(hit.point - start_).units());
  }

  [[nodiscard]] bool has_ground_beneath(Point place) const {
    return !has_gravity() || cast(place, coordinate_limit, angle_of(options_.gravity)).found;
  }

  /// Sweeps the largest disc that fits both the body and the place that it starts from, so that the body does not slip
  /// through a crack. The other parts of the body follow as points.
  Result<bool> is_blocked(std::span<const Barrier> barriers, Point move) const {
    const Length half = half_width();
    for (const Barrier& barrier : barriers) {
      if (cast_ray(*barrier.ground, start_, start_ + move, Boundary::excluded, barrier.materials)->found) return true;
      const Nearest wall = *nearest(*barrier.ground, start_, half, barrier.materials);
      const Length radius = (wall.found ? wall.distance : half) - units(2);  // Its corners are rounded.
      const Result<Shape> disc = circle(start_, std::max(radius, Length()), 8, allocator());
      KARST_TRY(disc);
      const Result<ShapeHit> hit = cast_shape(*barrier.ground, *disc, {}, move, barrier.materials);
      if (!hit || hit->found) return true;
      for (const BodyPart& part : parts_) {
        if (locate(*barrier.ground, part.centre, barrier.materials).where == Where::inside) continue;
        if (cast_ray(*barrier.ground, part.centre, part.centre + move, Boundary::excluded, barrier.materials)->found)
          return true;
      }
    }
    return false;
  }

  const TerrainView& ground_;
  std::span<const BodyPart> parts_;
  Box bounds_;
  LiftOptions options_;
  Point start_;
  Shape room_;
  /// The materials that some part collides with, the indestructible ones among them, and those that a part lies in.
  MaterialSet solid_;
  MaterialSet indestructible_;
  MaterialSet around_;
};

}  // namespace
}  // namespace detail

bool is_buried(const TerrainView& ground, std::span<const BodyPart> parts) {
  std::uint64_t inside = 0;
  std::uint64_t outside = 0;
  for (const BodyPart& part : parts) {
    const auto area = static_cast<std::uint64_t>(std::clamp<std::int64_t>(part.area, 0, std::int64_t{1} << 40));
    (detail::material_around(ground, part) != no_material ? inside : outside) += area;
  }
  return inside > 0 && inside >= outside;
}

Result<Lift> find_lift(const TerrainView& ground, const TerrainView& earlier, std::span<const BodyPart> parts,
                       const Box& bounds, const LiftOptions& options) {
  KARST_TRY(ground.status());
  KARST_TRY(earlier.status());
  for (const BodyPart& part : parts) KARST_TRY(detail::check_view(ground, part.solid));
  if (options.max_lift < 0_px || options.max_lift > max_lift_limit)
    return Error{ErrorCode::invalid_argument, "max_lift: not 0 to 4096 px"};
  if (bounds.empty()) return Error{ErrorCode::invalid_argument, "bounds: they are empty"};
  if (!in_range(bounds.min) || !in_range(bounds.max))
    return Error{ErrorCode::out_of_range, "bounds: they reach the coordinate limit"};
  for (std::size_t i = 0; i < parts.size(); ++i)
    if (!in_range(parts[i].centre))
      return detail::at_index(detail::out_of_range(parts[i].centre, "parts: a centre reaches the coordinate limit"), i);
  if (!is_buried(ground, parts)) return Lift{};
  return detail::LiftSearch(ground, parts, bounds, options).find(earlier);
}

}  // namespace karst
