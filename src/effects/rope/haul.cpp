#include "effects/rope/haul.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "karst/point_maths.hpp"
#include "mover/tick.hpp"

namespace karst::detail {
namespace {

/// The direction across `up` that leads round the overhang: the one in which the line unwraps from its last corner, or
/// if it is straight, away from the place that is touched. (0, 0) unless the character hangs below that corner.
Point side_round(std::span<const Point> line, Point touched, const Stance& upright) {
  const Point corner = line[line.size() - 2];
  const Point arm = line.back() - corner;
  if (-2 * dot(arm, upright.up) <= std::abs(dot(arm, upright.right))) return {};
  const std::int64_t ground_side =
      line.size() > 2 ? cross(corner - line[line.size() - 3], arm) : cross(arm, touched - corner);
  return scaled(upright.right, sign(ground_side) * sign(dot(outward(arm), upright.right)));
}

}  // namespace

Result<std::optional<Point>> way_past_overhang(Mover& mover, const World& world, const Character& character,
                                               std::span<const Point> line, Point pull, bool drop) {
  const CharacterOptions& options = character.options;
  const Stance upright = upright_stance(options);
  const std::span<const CharacterContact> contacts = mover.contacts();
  const auto overhang = std::find_if(contacts.begin(), contacts.end(), [&](const CharacterContact& contact) {
    return dot(contact.normal, upright.up) < 0;
  });
  if (overhang == contacts.end()) return std::optional<Point>();
  const Point side = side_round(line, overhang->point, upright);

  // A move that cannot be made, as when a platform has just come over the hull, gets nowhere.
  bool has_memory = true;
  const auto slide = [&](Point from, Point way) {
    const MoveOptions meets{.mask = options.mask & ~options.loops, .ignore = options.ignore, .drop = drop};
    const Result<MoveResult> slid = mover.move(world, character.hull, from, way, meets);
    has_memory = has_memory && slid.error().code != ErrorCode::out_of_memory;
    return slid ? slid->position - from : Point{};
  };

  // The rope is held at the hull's middle, so at a lip it pulls half of the head straight into the ground. If there is
  // room to rise further out, the character edges out to there. Otherwise it slides as the rope pulls it.
  const Point size = character.hull.bounds().max - character.hull.bounds().min;
  const std::int64_t width = dot(size, upright.right);
  const Point rise = scaled(upright.up, std::abs(dot(size, upright.up)) / 2);
  const Point from = character.position;
  const bool has_room = side != Point{} && slide(from + slide(from, scaled(side, 2 * width)), rise) == rise;
  const Point way =
      slide(from, has_room ? scaled(side, std::min<std::int64_t>(length_of(pull).units(), width / 4)) : pull);
  if (!has_memory) return out_of_memory;
  return std::optional(way);
}

}  // namespace karst::detail
