#include "mover/space/tie_rank.hpp"

#include <tuple>

#include "mover/space/surroundings.hpp"

namespace karst::detail {

bool operator<(const TieRank& a, const TieRank& b) {
  if (a.collider->bounds().min != b.collider->bounds().min) return a.collider->bounds().min < b.collider->bounds().min;
  const auto traits = [](const TieRank& rank) {
    const Collider& collider = *rank.collider;
    const Box before = collider.bounds(When::before);
    const std::uint64_t content =
        collider.terrain ? TerrainAccess::state(*collider.terrain).hash_sum : collider.outline.points().size();
    return std::tuple(collider.bounds().max, collider.pose().position, before.min, before.max,
                      last_motion(*rank.world, collider), content, collider.options.material, collider.id);
  };
  return traits(a) < traits(b);
}

}  // namespace karst::detail
