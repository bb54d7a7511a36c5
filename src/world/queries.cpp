// The world's queries about one place.
#include <algorithm>

#include "core/errors.hpp"
#include "core/sort.hpp"
#include "query/nearest.hpp"
#include "world/selection.hpp"

namespace karst {
namespace {

using detail::Collider;
using detail::Selection;
using detail::When;

Location locate_in(const Collider& collider, Point point) {
  const Location at = collider.with_solid(When::now, [point](const auto& solid) { return solid.locate(point); });
  return at.where == Where::outside ? at : Location{at.where, collider.material(at.material)};
}

/// The answers that `ask` gives for the colliders near a box, in the order of their ids.
template <class Answer, class Ask>
Result<Array<Answer>> collect(const Selection& selection, const Box& box, Allocator* allocator, Ask ask) {
  Array<Answer> answers(allocator);
  bool room = true;
  selection.for_each(box, [&](const Collider& collider) {
    if (const std::optional<Answer> answer = ask(collider)) room = room && answers.push_back(*answer);
  });
  if (!room) return detail::out_of_memory;
  detail::sort_compactly(answers.begin(), answers.end(),
                         [](const Answer& a, const Answer& b) { return a.collider < b.collider; });
  return answers;
}

}  // namespace

Result<Array<ColliderLocation>> World::locate(Point point, const ColliderFilter& filter) const {
  KARST_TRY(status());
  KARST_TRY(detail::status_of_id(filter.ignore.generation));
  if (!in_range(point)) return Array<ColliderLocation>(allocator_);
  const auto ask = [point](const Collider& collider) -> std::optional<ColliderLocation> {
    const Location at = locate_in(collider, point);
    if (at.where == Where::outside) return std::nullopt;
    return ColliderLocation{at, collider.id};
  };
  return collect<ColliderLocation>({*this, filter}, {point, point}, allocator_, ask);
}

Result<Array<ColliderRelation>> World::relate(ShapeArg shape, Point offset, const ColliderFilter& filter) const {
  KARST_TRY(status());
  KARST_TRY(detail::status_of_id(filter.ignore.generation));
  KARST_TRY(shape.status());
  if (shape->empty() || !detail::meets_when_moved(shape->bounds(), offset, detail::world_box))
    return Array<ColliderRelation>(allocator_);
  const detail::ShapeSolid solid(*shape, offset);
  const auto ask = [&solid](const Collider& collider) -> std::optional<ColliderRelation> {
    const detail::Overlap found = collider.overlap(solid);
    if (found.relation == Relation::apart) return std::nullopt;
    return ColliderRelation{collider.id, found.relation, found.material};
  };
  return collect<ColliderRelation>({*this, filter}, solid.bounds(), allocator_, ask);
}

Result<ColliderNearest> World::nearest(Point point, Length reach, const ColliderFilter& filter) const {
  KARST_TRY(status());
  KARST_TRY(detail::status_of_id(filter.ignore.generation));
  KARST_TRY(karst::nearest(Shape(), point, reach));  // The same arguments are refused, in the same words.
  detail::NearestSearch search(point, reach);
  const Collider* owner = nullptr;
  detail::SurfaceEdge best;
  Selection(*this, filter)
      .for_each_edge(search.region(), [&](const Collider& collider, const detail::SurfaceEdge& edge) {
        const bool same_as_best =
            owner && edge.from == best.from && edge.to == best.to && edge.material == best.material;
        if (!search.add(edge) && !(same_as_best && collider.id < owner->id)) return;
        owner = &collider;
        best = edge;
      });
  if (!owner) return ColliderNearest{};
  return ColliderNearest{search.result(locate_in(*owner, point).where == Where::inside), owner->id};
}

}  // namespace karst
