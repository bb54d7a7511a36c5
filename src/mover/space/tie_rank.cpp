#include "mover/space/tie_rank.hpp"

#include <tuple>

namespace karst::detail {

bool operator<(const TieRank& a, const TieRank& b) {
  if (a.collider->bounds().min != b.collider->bounds().min) return a.collider->bounds().min < b.collider->bounds().min;
  const auto traits = [](const TieRank& rank) {
    const Collider& collider = *rank.collider;
    const Box before = collider.bounds(When::before);
    const Point position = collider.pose().position;
    const Point a_frame_earlier = collider.marks.start_of(rank.world->frame - 1).value_or(position);
    const std::uint64_t content =
        collider.terrain ? TerrainAccess::state(*collider.terrain).hash_sum : collider.outline.points().size();
    return std::tuple(collider.bounds().max, position, before.min, before.max, a_frame_earlier, content,
                      collider.options.material, collider.id);
  };
  return traits(a) < traits(b);
}

}  // namespace karst::detail
