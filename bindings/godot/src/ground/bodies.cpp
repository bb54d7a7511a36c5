#include "ground/bodies.hpp"

#include <set>

#include "ground/units.hpp"

namespace karst::godot {

Bodies::Bodies(const Palette& palette, const Placement& placement) : placement_(placement) {
  std::set<std::int64_t> layers;
  for (const Palette::Entry& entry : palette.entries) contacts_.push_back(entry.contact);
  for (const Contact2D& contact : std::span(contacts_).subspan(1)) layers.insert(contact.layer);
  layers.erase(0);
  for (const std::int64_t layer : layers) add_layer(layer);
}

void Bodies::add_layer(std::int64_t layer) {
  GroundColliderOptions options{.only = {}};
  Segments::Kinds kinds{};
  for (std::size_t id = 1; id < contacts_.size(); ++id) {
    if ((contacts_[id].layer & layer) == layer) options.only.insert(static_cast<MaterialId>(id));
    if (contacts_[id].layer != layer) continue;
    const auto first_alike = std::find(contacts_.begin() + 1, contacts_.end(), contacts_[id]);
    kinds[id] = static_cast<MaterialId>(first_alike - contacts_.begin());
  }
  layers_.push_back({*EdgeTracker::create(options), Segments(kinds), {}});  // A failure shows in `update`.
}

bool Bodies::suits(const Palette& palette) const {
  return std::equal(contacts_.begin(), contacts_.end(), palette.entries.begin(), palette.entries.end(),
                    [](const Contact2D& contact, const Palette::Entry& entry) { return contact == entry.contact; });
}

void Bodies::set_transform(const Transform2D& transform) {
  placement_.transform = transform;
  for (const Layer& layer : layers_) {
    for (const auto& [group, made] : layer.bodies)
      made.body.call("body_set_state"_name, body_state::transform, transform);
  }
}

Status Bodies::update(const Terrain& terrain) {
  for (Layer& layer : layers_) {
    const auto changes = layer.tracker.update(terrain);
    if (!changes) return changes.error();
    for (const Segments::Group& group : layer.segments.apply(*changes, terrain)) update_body(layer, group);
  }
  return {};
}

void Bodies::update_body(Layer& layer, const Segments::Group& group) {
  layer.segments.list(group, ends_);
  if (ends_.empty()) {
    layer.bodies.erase(group);
    return;
  }
  Body& made = layer.bodies[group];
  if (made.ends == ends_) return;
  made.ends = ends_;
  if (!made.shape) made.shape = PhysicsRid("concave_polygon_shape_create"_name);
  made.shape.call("shape_set_data"_name, Variant::pack<Vector2>(ends_, to_vector));
  if (made.body) return;

  const Contact2D& contact = contacts_[group.kind];
  const PhysicsRid& body = made.body = PhysicsRid("body_create"_name);
  body.call("body_set_mode"_name, body_mode::fixed);
  body.call("body_attach_object_instance_id"_name, static_cast<std::int64_t>(placement_.node));
  body.call("body_attach_canvas_instance_id"_name, static_cast<std::int64_t>(placement_.canvas_layer));
  body.call("body_set_collision_layer"_name, contact.layer);
  body.call("body_set_collision_mask"_name, 0);
  body.call("body_set_param"_name, body_param::friction, contact.friction);
  body.call("body_set_param"_name, body_param::bounce, contact.bounce);
  body.call("body_set_state"_name, body_state::transform, placement_.transform);
  body.call("body_add_shape"_name, made.shape.rid());
  body.call("body_set_space"_name, placement_.space);  // Last, so that queries see the shape at once.
}

}  // namespace karst::godot
