#include "ground/neighbours.hpp"

#include "ground/units.hpp"
#include "karst/burial.hpp"

namespace karst::godot {
namespace {

/// Drops the nodes that have left the tree, and gives the rest. The list is a copy, since moving a node runs scripts.
std::vector<ObjectId> still_in_tree(std::set<ObjectId>& nodes) {
  std::erase_if(nodes, [](ObjectId id) {
    const Variant node = Variant::of_id(id);
    return !node.object() || !node.call("is_inside_tree"_name).truth();
  });
  return {nodes.begin(), nodes.end()};
}

/// A body's shapes in the ground's frame.
struct Footprint {
  std::vector<BodyPart> parts;
  Box bounds;

  void add(const Variant& shape, const Transform2D& to_ground, const MaterialSet& solid) {
    const auto rect = shape.call("get_rect"_name).as<Rect2>();
    // The middle of a triangle's box may lie on its side, and so in the ground that it rests on.
    const Variant polygon = shape["points"_name];
    const std::span<const Vector2> points = polygon.view<Vector2>();
    const auto middle = to_point(to_ground * (points.empty() ? rect.position + rect.size * 0.5F : mean_of(points)));
    const Box box = to_box(rect, to_ground);
    if (!middle || box.empty()) return;
    parts.push_back({*middle, std::llround(std::clamp(rect.size.x * rect.size.y, 1.0F, 1e9F)), solid});
    bounds.include(box.min);
    bounds.include(box.max);
  }
};

Footprint footprint_of(const Variant& body, const Neighbours::Ground& ground) {
  Footprint footprint;
  const MaterialSet solid = ground.palette.on_layers(body["collision_mask"_name].integer());
  if (solid == MaterialSet()) return footprint;
  const Transform2D to_ground = ground.placement.transform.inverse() * body["global_transform"_name].as<Transform2D>();
  const Variant owners = body.call("get_shape_owners"_name);
  for (const std::int32_t owner : owners.view<std::int32_t>()) {
    if (body.call("is_shape_owner_disabled"_name, owner).truth()) continue;
    const Transform2D transform = to_ground * body.call("shape_owner_get_transform"_name, owner).as<Transform2D>();
    const std::int64_t count = body.call("shape_owner_get_shape_count"_name, owner).integer();
    for (std::int64_t i = 0; i < count; ++i)
      footprint.add(body.call("shape_owner_get_shape"_name, owner, i), transform, solid);
  }
  return footprint;
}

void move_to_rest(const Variant& body, bool rigid, Vector2 move) {
  auto transform = body["global_transform"_name].as<Transform2D>();
  transform.origin = transform.origin + move;
  physics().call("body_set_state"_name, body.call("get_rid"_name), body_state::transform, transform);
  body.set(rigid ? "linear_velocity"_name : "velocity"_name, Vector2{});
  if (rigid) body.set("angular_velocity"_name, 0.0);
  body.call("reset_physics_interpolation"_name);
  body.set("global_transform"_name, transform);
}

}  // namespace

void Neighbours::add(const Variant& node) {
  if (!node.is_a("CollisionObject2D")) return;
  if (node.is_a("Area2D")) areas_.insert(node.id());
  if (node.is_a("RigidBody2D") || node.is_a("CharacterBody2D")) bodies_.insert(node.id());
  // In a game that makes no edits, nothing else would drop the nodes that come and go.
  if (areas_.size() + bodies_.size() > 2 * kept_ + 64)
    kept_ = still_in_tree(areas_).size() + still_in_tree(bodies_).size();
}

void Neighbours::release_frozen() {
  for (const ObjectId id : std::exchange(frozen_, {})) {
    if (const Variant body = Variant::of_id(id); body.object()) body.call("set_deferred"_name, "freeze"_name, false);
  }
}

void Neighbours::clear() {
  release_frozen();
  areas_.clear();
  bodies_.clear();
}

void Neighbours::refresh_areas() {
  for (const ObjectId id : still_in_tree(areas_)) {
    const Variant area = Variant::of_id(id).call("get_rid"_name);
    physics().call("area_set_transform"_name, area, physics().call("area_get_transform"_name, area));
  }
}

void Neighbours::lift_buried(const Ground& ground, bool changed) {
  std::erase_if(frozen_, [](ObjectId id) { return !engine.object_from_id(id); });
  for (const ObjectId id : still_in_tree(bodies_)) {
    const Variant body = Variant::of_id(id);
    if (!body.object()) continue;
    const Variant sleeping = body["sleeping"_name];
    const bool rigid = body.call("is_class"_name, "RigidBody2D").truth();
    if (rigid && !frozen_.contains(id) && (body["freeze"_name].truth() || (sleeping.truth() && !changed))) continue;
    if (physics().call("body_get_space"_name, body.call("get_rid"_name)).as<Rid>().id == ground.placement.space.id)
      lift_if_buried(body, rigid, ground);
  }
}

void Neighbours::lift_if_buried(const Variant& body, bool rigid, const Ground& ground) {
  const Footprint footprint = footprint_of(body, ground);
  if (footprint.parts.empty() || !is_buried(ground.now, footprint.parts)) {
    if (frozen_.erase(body.id()) == 0) return;
    body.set("freeze"_name, false);
    body.set("sleeping"_name, false);
    return;
  }
  if (frozen_.contains(body.id())) return;
  const auto lift =
      find_lift(ground.now, ground.earlier, footprint.parts, footprint.bounds, {.gravity = ground.gravity});
  if (lift->found) {
    move_to_rest(body, rigid, ground.placement.transform.along(to_vector(lift->move)));
  } else if (rigid) {
    frozen_.insert(body.id());
    body.set("freeze"_name, true);
  }
}

}  // namespace karst::godot
