#include "ground/occluders.hpp"

#include "ground/units.hpp"

namespace karst::godot {

Occluders::Occluders(Rid canvas, const MaterialSet& only, std::int64_t light_mask)
    : canvas_(canvas), light_mask_(light_mask), tracker_(*ColliderTracker::create({.only = only})) {}

void Occluders::place(const Transform2D& transform, bool visible) {
  transform_ = transform;
  visible_ = visible;
  for (const auto& [chunk, chains] : chunks_) {
    for (const Chain& chain : chains) place(chain);
  }
}

void Occluders::place(const Chain& chain) const {
  chain.occluder.call("canvas_light_occluder_set_transform"_name, transform_);
  chain.occluder.call("canvas_light_occluder_set_enabled"_name, visible_);
}

Status Occluders::update(const Snapshot& terrain) {
  const auto changes = tracker_.update(terrain);
  if (!changes) return changes.error();
  for (const ChunkColliders& change : *changes) {
    chunks_.erase(change.chunk);
    for (const GroundCollider& collider : change.colliders) {
      const Chain& chain = chunks_[change.chunk].emplace_back();
      chain.polygon.call("canvas_occluder_polygon_set_shape"_name, Variant::pack<Vector2>(collider.points, to_vector),
                         collider.closed);
      chain.occluder.call("canvas_light_occluder_attach_to_canvas"_name, canvas_);
      chain.occluder.call("canvas_light_occluder_set_polygon"_name, chain.polygon.rid());
      chain.occluder.call("canvas_light_occluder_set_light_mask"_name, light_mask_);
      place(chain);
    }
  }
  return {};
}

}  // namespace karst::godot
