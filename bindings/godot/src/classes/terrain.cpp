// The life of a KarstTerrain2D: building it, entering and leaving the tree, and each frame's work.
#include "classes/terrain.hpp"

namespace karst::godot {
namespace {

/// How often the editor looks whether the source nodes have changed.
constexpr int ticks_between_source_checks = 20;
/// Outside the tree nothing is drawn, so the list of dug chunks needs a bound.
constexpr std::size_t most_dug_listed = 1 << 16;

std::vector<ObjectId> terrains_in_tree;

Variant node_added_callable(const Variant& terrain) {
  return Variant::construct(Type::callable, {terrain, "_on_node_added"_name});
}

}  // namespace

std::vector<TerrainNode*> TerrainNode::all_in(Rid space) {
  std::vector<TerrainNode*> found;
  for (const ObjectId id : terrains_in_tree) {
    TerrainNode* node = from<TerrainNode>(Variant::of_id(id));
    if (node && node->placement_ && node->placement_->space.id == space.id) found.push_back(node);
  }
  return found;
}

Terrain& TerrainNode::ground() {
  if (needs_build_) static_cast<void>(rebuild());  // It reports its own failure.
  follow_materials();
  return *terrain_;
}

std::shared_ptr<const Terrain> TerrainNode::shared_ground() {
  ground();
  return terrain_;
}

const Snapshot& TerrainNode::current() {
  if (!current_ || !current_->status()) current_ = *terrain_->snapshot();
  return *current_;
}

Pieces& TerrainNode::pieces() {
  if (placement_) pieces_.read_bodies(placement_->transform, *terrain_, palette_);
  return pieces_;
}

Status TerrainNode::rebuild() {
  needs_build_ = false;
  if (in_editor()) {
    source_nodes_hash_ = hash_source_nodes(self(), *this);
    follow_texture();
  }
  const auto level = build_level(self(), *this, [this](Terrain& terrain) { return apply_materials(terrain, 0); });
  if (level) {
    const auto restored = pieces_.change().restore(level->pieces, *terrain_, *level->terrain.snapshot());
    if (!restored) return restored.error();
    search = {};
    art_ = level->art;
    needs_tile_art_ = true;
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

/// So that the editor shows a picture that has been painted anew, or whose noise was not ready yet.
void TerrainNode::follow_texture() const {
  const Variant handler = Variant::construct(Type::callable, {self(), "_on_source_changed"_name});
  if (source_texture.object() && !source_texture.call("is_connected"_name, "changed"_name, handler).truth())
    source_texture.call("connect"_name, "changed"_name, handler);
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
  only_dug_ = only_dug_ && dug_.size() < most_dug_listed;
  if (only_dug_) dug_.insert(dug_.end(), report.changed.begin(), report.changed.end());
  on_changed();
}

void TerrainNode::on_changed() {
  current_.reset();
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
  placement_ = {world["space"_name].as<Rid>(), {}, node.id(), node.call("get_canvas_layer_node"_name).id()};
  follow_transform();
  terrains_in_tree.push_back(node.id());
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
  std::erase(terrains_in_tree, placement_->node);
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
  if (placement_ && !std::exchange(update_scheduled_, true)) call_deferred("_on_end_of_frame"_name);
}

void TerrainNode::on_end_of_frame() {
  if (placement_ && needs_build_) ground();
  if (placement_ && std::exchange(needs_tile_art_, false)) {
    const auto tiles = take_over_tiles(self(), *this);
    if (std::exchange(palette_.tiles, tiles) != tiles) make_palette();
  }
  update_internals();
  update_scheduled_ = false;
  if (needs_tile_art_) schedule_update();  // A change of materials has built the ground anew.
  if (!placement_ || in_editor()) return;
  update_pieces();
  if (changed_since_burial_) lift_buried();
}

void TerrainNode::update_internals() {
  if (!placement_) return;
  const Transform2D transform = placement_->transform;
  ground();
  if (!bodies_) update_collision();
  if (!drawing_) drawing_.emplace(self().call("get_canvas_item"_name).as<Rid>(), back_wall_color.a > 0);
  std::sort(dug_.begin(), dug_.end());
  dug_.erase(std::unique(dug_.begin(), dug_.end()), dug_.end());
  const Status drawn = drawing_->update(current(), palette_, only_dug_ ? &dug_ : nullptr);
  report_if_failed(drawn.error());
  only_dug_ = drawn.ok();
  dug_.clear();
  if (occluders_enabled && !occluders_) {
    occluders_.emplace(self().call("get_canvas"_name).as<Rid>(), palette_.occluding, occluder_light_mask);
    occluders_->place(transform, self().call("is_visible_in_tree"_name).truth());
  }
  if (occluders_) report_if_failed(occluders_->update(current()).error());
}

void TerrainNode::update_collision() {
  if (!placement_ || in_editor()) return;
  if (!bodies_ || !bodies_->suits(palette_)) bodies_.emplace(palette_, *placement_);
  report_if_failed(bodies_->update(current()).error());
}

void TerrainNode::update_pieces() {
  if (!placement_ || pieces_.empty()) return;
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
  if (loosen({})) on_edited();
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
  const Snapshot earlier = changed ? std::exchange(before_burial_, current()) : before_burial_;
  if (!lift_buried_bodies) return neighbours_.release_frozen();
  if (!neighbours_.has_bodies()) return;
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
