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
  Runs::Kinds kinds{};
  for (std::size_t id = 1; id < contacts_.size(); ++id) {
    if ((contacts_[id].layer & layer) == layer) options.only.insert(static_cast<MaterialId>(id));
    if (contacts_[id].layer != layer) continue;
    const auto first_alike = std::find(contacts_.begin() + 1, contacts_.end(), contacts_[id]);
    kinds[id] = static_cast<MaterialId>(first_alike - contacts_.begin());
  }
  layers_.push_back({*EdgeTracker::create(options), Runs(kinds), {}, {}});  // A failure shows in `update`.
}

bool Bodies::suits(const Palette& palette) const {
  return std::equal(contacts_.begin(), contacts_.end(), palette.entries.begin(), palette.entries.end(),
                    [](const Contact2D& contact, const Palette::Entry& entry) { return contact == entry.contact; });
}

void Bodies::set_transform(const Transform2D& transform) {
  placement_.transform = transform;
  for (const Layer& layer : layers_) {
    for (const Body& made : layer.bodies) {
      if (made.body) made.body.call("body_set_state"_name, body_state::transform, transform);
    }
  }
}

Status Bodies::update(const Snapshot& terrain) {
  for (Layer& layer : layers_) {
    const auto changes = layer.tracker.update(terrain);
    if (!changes) return changes.error();
    const std::span<const std::uint32_t> changed = layer.batches.apply(layer.runs.apply(*changes));
    layer.bodies.resize(layer.batches.size());
    for (const std::uint32_t index : changed) update_body(layer.bodies[index], layer.batches[index]);
  }
  return {};
}

void Bodies::update_body(Body& body, const Batch& batch) {
  if (batch.ends().empty()) {
    body.body = {};
    return;
  }
  if (!body.shape) body.shape = PhysicsRid(direct::concave_polygon_shape_create());
  ends_.assign(batch.ends(), to_vector);
  direct::shape_set_data(body.shape.rid(), ends_);
  if (!body.body) body.body = make_body(body.shape.rid(), contacts_[batch.kind()]);
}

PhysicsRid Bodies::make_body(Rid shape, const Contact2D& contact) const {
  PhysicsRid body(direct::body_create());
  direct::body_set_mode(body.rid(), body_mode::fixed);
  direct::body_attach_object_instance_id(body.rid(), placement_.node);
  direct::body_set_collision_mask(body.rid(), 0);
  if (placement_.canvas_layer != 0)
    body.call("body_attach_canvas_instance_id"_name, static_cast<std::int64_t>(placement_.canvas_layer));
  if (contact != Contact2D()) {
    body.call("body_set_collision_layer"_name, contact.layer);
    body.call("body_set_param"_name, body_param::friction, contact.friction);
    body.call("body_set_param"_name, body_param::bounce, contact.bounce);
  }
  if (placement_.transform != Transform2D())
    body.call("body_set_state"_name, body_state::transform, placement_.transform);
  direct::body_add_shape(body.rid(), shape);
  direct::body_set_space(body.rid(), placement_.space);  // Last, so that queries see the shape at once.
  return body;
}

}  // namespace karst::godot
