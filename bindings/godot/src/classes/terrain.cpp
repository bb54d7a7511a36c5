// The life of a KarstTerrain2D: building it, entering and leaving the tree, and each frame's work.
#include "classes/terrain.hpp"

namespace karst::godot {
namespace {

constexpr int internal_at_front = 1;  // Of Node.InternalMode.
/// How often the editor looks whether the source nodes have changed.
constexpr int ticks_between_source_checks = 20;

Variant node_added_callable(const Variant& terrain) {
  return Variant::construct(Type::callable, {terrain, "_on_node_added"_name});
}

}  // namespace

Terrain& TerrainNode::ground() {
  if (needs_build_) static_cast<void>(rebuild());  // It reports its own failure.
  follow_materials();
  return *terrain_;
}

std::shared_ptr<const Terrain> TerrainNode::shared_ground() {
  ground();
  return terrain_;
}

Pieces& TerrainNode::pieces() {
  if (placement_) pieces_.read_bodies(placement_->transform);
  return pieces_;
}

Status TerrainNode::rebuild() {
  needs_build_ = false;
  if (in_editor()) source_nodes_hash_ = hash_source_nodes(self(), *this);
  const auto level = build_level(self(), *this, [this](Terrain& terrain) { return apply_materials(terrain, 0); });
  if (level) {
    const auto restored = pieces_.change().restore({}, *terrain_, *level->terrain.snapshot());
    if (!restored) return restored.error();
    art_ = level->art;
    applied_materials_ = material_versions();
    if (!in_editor()) retire_source_nodes(self(), *this);
    make_palette();
    on_edited();
    edited_ = false;
  }
  if (const Bytes edits = std::exchange(pending_edits_, {}); edits.size() > 0) {
    if (const Status loaded = load(edits); !loaded)
      report_error("KarstTerrain2D.edited_ground: " + describe(loaded.error()));
  }
  return level ? Status() : invalid("a source cannot be read, so the ground is left as it was");
}

void TerrainNode::on_source_changed() {
  needs_build_ = true;
  pending_edits_ = {};
  schedule_update();
}

void TerrainNode::on_look_changed() {
  make_palette();
  schedule_update();
}

void TerrainNode::on_ground_replaced() {
  report_if_failed(apply_materials(*terrain_, static_cast<std::size_t>(terrain_->material_count())).error());
  // Materials that the array does not describe are drawn in the colours that came with the ground.
  const auto count = static_cast<std::size_t>(terrain_->material_count());
  if (count + 1 != palette_.entries.size() || count > (std::max)(materials_.size(), std::size_t{1})) make_palette();
  on_edited();
}

void TerrainNode::on_edited() {
  only_dug_ = false;
  on_changed();
}

void TerrainNode::on_dug(const EditReport& report) {
  if (only_dug_) dug_.insert(report.changed.begin(), report.changed.end());
  on_changed();
}

void TerrainNode::on_changed() {
  edited_ = true;
  changed_since_burial_ = true;
  update_collision();
  schedule_update();
  queue_signal("changed"_name);
}

void TerrainNode::on_notification(int what) {
  switch (what) {
    case notification::enter_tree:
      return enter_world();
    case notification::exit_tree:
      return leave_world();
    case notification::world_2d_changed:
      if (!placement_) return;
      leave_world();
      return enter_world();
    case notification::ready:
      ground();
      return;
    case notification::transform_changed:
    case notification::visibility_changed:
      return follow_transform();
    case notification::draw:
      return follow_canvas_settings();
    case notification::internal_physics_process:
      return on_physics_tick();
    default:
      return;
  }
}

void TerrainNode::enter_world() {
  const Variant node = self();
  const Variant world = node.call("get_world_2d"_name);
  if (!world.object()) return;
  placement_ = {world["space"_name].as<Rid>(), node["global_transform"_name].as<Transform2D>(), node.id(),
                node.call("get_canvas_layer_node"_name).id()};
  node.call("set_notify_transform"_name, true);
  node.call("set_physics_process_internal"_name, true);
  if (!needs_build_) update_collision();
  schedule_update();
  if (in_editor()) return;

  const Variant tree = node.call("get_tree"_name);
  tree.call("connect"_name, "node_added"_name, node_added_callable(node));
  for (const Variant& other :
       tree["root"_name].call("find_children"_name, "*", "CollisionObject2D", true, false).items())
    neighbours_.add(other);
}

void TerrainNode::leave_world() {
  if (!placement_) return;
  if (!in_editor())
    self().call("get_tree"_name).call("disconnect"_name, "node_added"_name, node_added_callable(self()));
  neighbours_.clear();
  bodies_.reset();
  occluders_.reset();
  placement_.reset();
}

void TerrainNode::follow_transform() {
  if (!placement_) return;
  const auto transform = self()["global_transform"_name].as<Transform2D>();
  if (!all_finite(transform) || !all_finite(transform.inverse())) return;
  placement_->transform = transform;
  if (bodies_) bodies_->set_transform(transform);
  if (occluders_) occluders_->place(transform, self().call("is_visible_in_tree"_name).truth());
}

/// The canvas items of chunks inherit neither a texture filter nor a light mask.
void TerrainNode::follow_canvas_settings() {
  std::int64_t filter = 0;
  for (Variant item = self(); filter == 0 && item.is_a("CanvasItem"); item = item.call("get_parent"_name))
    filter = item["texture_filter"_name].integer();
  const std::int64_t light_mask = self()["light_mask"_name].integer();
  if (filter == palette_.texture_filter && light_mask == palette_.light_mask) return;
  palette_.texture_filter = filter;
  palette_.light_mask = light_mask;
  on_look_changed();
}

void TerrainNode::schedule_update() {
  if (placement_ && !std::exchange(update_scheduled_, true)) self().call("call_deferred"_name, "_on_end_of_frame"_name);
}

void TerrainNode::on_end_of_frame() {
  update_internals();
  update_scheduled_ = false;
  if (!placement_ || in_editor()) return;
  update_pieces();
  if (changed_since_burial_) lift_buried();
}

void TerrainNode::update_internals() {
  if (!placement_) return;
  const Transform2D transform = placement_->transform;
  const Terrain& terrain = ground();
  if (!bodies_) update_collision();
  if (!drawing_) drawing_.emplace(self().call("get_canvas_item"_name).as<Rid>(), back_wall_color.a > 0);
  const Status drawn = drawing_->update(terrain, palette_, only_dug_ ? &dug_ : nullptr);
  report_if_failed(drawn.error());
  only_dug_ = drawn.ok();
  dug_.clear();
  if (occluders_enabled && !occluders_) {
    occluders_.emplace(self().call("get_canvas"_name).as<Rid>(), palette_.occluding, occluder_light_mask);
    occluders_->place(transform, self().call("is_visible_in_tree"_name).truth());
  }
  if (occluders_) report_if_failed(occluders_->update(terrain).error());
}

void TerrainNode::update_collision() {
  if (!placement_ || in_editor()) return;
  if (!bodies_ || !bodies_->suits(palette_)) bodies_.emplace(palette_, *placement_);
  report_if_failed(bodies_->update(*terrain_).error());
}

void TerrainNode::update_pieces() {
  if (!placement_) return;
  const auto added = pieces_.update(placement_->transform, palette_, loose_collision_mask);
  report_if_failed(added.error());
  for (const Pieces::Added& piece : *added) {
    self().call("add_child"_name, piece.node, false, internal_at_front);
    queue_signal("came_loose"_name, piece.area, piece.bounds, piece.node);
  }
}

void TerrainNode::on_physics_tick() {
  if (in_editor() && ++ticks_since_source_check_ >= ticks_between_source_checks) {
    ticks_since_source_check_ = 0;
    if (hash_source_nodes(self(), *this) != source_nodes_hash_) on_source_changed();
  }
  Terrain& terrain = ground();
  if (in_editor()) return;
  if (!pieces_.empty()) {
    const FallingIslands& islands = pieces().islands();
    const IslandId settled = loose_settles ? *islands.find_settled(terrain, gravity()) : IslandId();
    if (settled) {
      const double area = square_pixels(islands.terrain(settled)->twice_area());
      if (pieces_.change().stamp(terrain, settled, gravity())) {
        on_edited();
        queue_signal("settled"_name, area);
      }
    }
    update_pieces();
  }
  lift_buried();
}

void TerrainNode::lift_buried() {
  if (!placement_) return;
  const bool changed = std::exchange(changed_since_burial_, false);
  if (changed) neighbours_.refresh_areas();
  const Snapshot earlier = before_burial_;
  if (changed) before_burial_ = *terrain_->snapshot();
  if (!lift_buried_bodies) return neighbours_.release_frozen();
  const Placement placement = *placement_;  // Moving a body runs scripts, which may take this node out of the tree.
  neighbours_.lift_buried({*terrain_, earlier, palette_, placement, gravity()}, changed);
}

Point TerrainNode::gravity() const {
  if (!placement_) return Point{0, 1};
  const auto down = physics().call("area_get_param"_name, placement_->space, area_param::gravity_vector).as<Vector2>();
  const Vector2 local = placement_->transform.inverse().along(down);
  return from_direction(pixel_scale, {local.x, local.y});
}

}  // namespace karst::godot
