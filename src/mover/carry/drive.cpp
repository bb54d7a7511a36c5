#include "mover/carry/drive.hpp"

#include <utility>

#include "mover/carry/box_gaps.hpp"
#include "mover/carry/own_collider.hpp"
#include "mover/space/tie_rank.hpp"
#include "query/overlap.hpp"

namespace karst::detail {

std::int64_t drive_of(const Surroundings& near, const Collider& fellow, Point axis) {
  const NearSelection& selection = near.selection();
  std::int64_t drive = 0;
  for (const Collider* last = &fellow; last && drive == 0;) {
    const Box box = last->bounds();
    const auto is_at_back = [&](const Collider& other, Point offset) {
      const Point place = last->pose().position + offset - scaled(axis, roughness);
      const ShapeSolid backed(last->outline, place);
      return holds(everywhere, backed.bounds()) && other.overlap(backed).relation == Relation::overlapping;
    };
    const auto rank = [&](const Collider& other) {
      return std::pair(std::abs(lead_along(other.bounds(), box, outward(axis))), TieRank{&near.world(), &other});
    };
    const Collider* next = nullptr;
    near.for_each_collider(grown(box, roughness), [&](const Collider& other) {
      if (!selection.admits(other) || selection.kind_of(other) != ColliderKind::solid) return;
      if (is_fellow(near.world(), other)) {
        if (lead_along(box, other.bounds(), axis) > 0 && (!next || rank(other) < rank(*next)) && is_at_back(other, {}))
          next = &other;
        return;
      }
      // One that has yet to be stepped may be deep in a floor that has risen, which does not drive it sideways.
      const Point motion = motion_of(other, middle(box));
      const Point aside = last->moved() ? Point{} : motion - scaled(axis, dot(motion, axis));
      if (dot(motion, axis) > drive && is_at_back(other, aside)) drive = dot(motion, axis);
    });
    last = next;
  }
  return drive;
}

}  // namespace karst::detail
