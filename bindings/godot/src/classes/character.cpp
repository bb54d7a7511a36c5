// KarstCharacter2D.
#include "classes/character_tuning.hpp"
#include "classes/classes.hpp"
#include "classes/speeds.hpp"
#include "classes/terrain.hpp"
#include "karst/mover.hpp"

namespace karst::godot {
namespace {

class CharacterNode : public Instance, public Tuning {
 public:
  static constexpr const char* class_name = "KarstCharacter2D";
  static constexpr const char* base_name = "Node2D";
  static constexpr bool is_node = true;

  Status step(Vector2 direction, bool jump_held, bool roll);
  void on_notification(int what) override;
  void redraw() { self().call("queue_redraw"_name); }

  NodePath terrain;
  Vector2 size{12, 24};
  Character character;

 private:
  [[nodiscard]] Variant find_terrain() const;
  Status join_world(TerrainNode& ground);
  void signal_events(const CharacterEvents& events);

  World world_;
  /// The ground that `world_` holds.
  const Terrain* joined_ = nullptr;
  Mover mover_;
  /// The node's own position after the last step. While it is still there, the exact position is not read back from it.
  std::optional<Vector2> left_at_;
  bool jump_was_held_ = false;
};

Variant CharacterNode::find_terrain() const {
  if (!terrain.call("is_empty"_name).truth()) return self().call("get_node_or_null"_name, terrain);
  for (Variant above = self().call("get_parent"_name); above.object(); above = above.call("get_parent"_name)) {
    if (Instance::from<TerrainNode>(above)) return above;
    for (const Variant& child : above.call("get_children"_name).items()) {
      if (Instance::from<TerrainNode>(child)) return child;
    }
  }
  return {};
}

Status CharacterNode::join_world(TerrainNode& ground) {
  if (&ground.ground() == joined_) return {};
  World world;
  if (const auto added = world.add(ground.shared_ground()); !added) return added.error();
  world_ = std::move(world);
  joined_ = &ground.ground();
  character = {.velocity = character.velocity, .thrown = character.thrown};
  left_at_.reset();
  return {};
}

Status CharacterNode::step(Vector2 direction, bool jump_held, bool roll) {
  const Variant node = self();
  if (!node.call("is_inside_tree"_name).truth()) return invalid("the character is not in the tree");
  const Variant ground_node = find_terrain();
  TerrainNode* ground = Instance::from<TerrainNode>(ground_node);
  if (!ground) return invalid("terrain: there is no KarstTerrain2D at that path, or above or beside the character");
  if (const Status joined = join_world(*ground); !joined) return joined;

  const auto to_global = ground_node["global_transform"_name].as<Transform2D>();
  Character next = character;
  if (left_at_ != node["position"_name].as<Vector2>()) {
    const auto placed = to_point(to_global.inverse() * node["global_position"_name].as<Vector2>());
    if (!placed) return placed.error();
    next.position = *placed;
  }
  next.options = options(ticks_per_second());
  const auto hull = Hull::upright(to_length(size.x), to_length(size.y));
  if (!left_at_) next.hull = *hull;
  // A taller hull that has no room yet, as after a crouch, is tried again in each step.
  if (next.hull != *hull) static_cast<void>(mover_.set_hull(world_, next, *hull));

  const auto percent = [](float part) {
    return static_cast<std::int32_t>(std::lround(std::clamp(part, -1.0F, 1.0F) * 100));
  };
  const CharacterInput input{.run = percent(direction.x),
                             .jump = jump_held && !jump_was_held_,
                             .hold_jump = jump_held,
                             .roll = roll,
                             .run_y = next.options.top_down ? percent(direction.y) : 0};
  const auto events = mover_.step(world_, next, input);
  if (!events) return events.error();
  character = next;
  jump_was_held_ = jump_held;
  signal_events(*events);
  node.set("global_position"_name, to_global * to_vector(character.position));
  left_at_ = node["position"_name].as<Vector2>();
  return world_.step().error();
}

void CharacterNode::signal_events(const CharacterEvents& events) {
  if (events.jumped) queue_signal("jumped"_name);
  if (events.landed) queue_signal("landed"_name, pixels_per_tick(events.landing_speed) * ticks_per_second());
  if (events.hit_wall) queue_signal("hit_wall"_name);
  if (events.hit_ceiling) queue_signal("hit_ceiling"_name);
  if (events.hazard) queue_signal("touched_hazard"_name);
  if (events.crushed) queue_signal("crushed"_name);
}

/// The editor shows the box, as it does a CollisionShape2D.
void CharacterNode::on_notification(int what) {
  if (what == notification::draw && in_editor())
    self().call("draw_rect"_name, Rect2{{-size.x / 2, -size.y}, size}, Color{0, 0.6F, 0.7F, 0.42F});
}

void bind_tuning(Binding<CharacterNode>& b) {
  b.choice("preset", &Tuning::preset,
           {"Preset",
            {{"PRESET_PLATFORMER", "Quick to start and stop, with forgiving jumps and wall jumps."},
             {"PRESET_RUNNER", "Gathers speed, follows the surface up walls, rolls, and takes off from ramps."},
             {"PRESET_WALKER", "Starts and stops at once, and has a plain jump."},
             {"PRESET_TOP_DOWN", "Is seen from above: it runs along both axes, and neither falls nor jumps."}}},
           "Platformer,Runner,Walker,Top Down", "How it moves. Each option that is -1 takes its value from this.");
  const Range speed{Tuning::unset, 10000, "1,suffix:px/s"};
  const Range acceleration{Tuning::unset, 100000, "1,suffix:px/s²"};
  const Range time{Tuning::unset, 5, "0.01,suffix:s"};
  b.group("Options");
  b.number("run_speed", &Tuning::run_speed, speed, "Its top speed. Like all speeds, up to 10,000 px/s.");
  b.number("jump_speed", &Tuning::jump_speed, speed, "The speed at which a jump starts.");
  b.number("max_fall_speed", &Tuning::max_fall_speed, speed, "It falls no faster.");
  b.number("wall_jump_speed", &Tuning::wall_jump_speed, speed, "The upward speed of a jump off a wall, or 0 for none.");
  b.number("wall_slide_speed", &Tuning::wall_slide_speed, speed,
           "How fast it slides down a wall, or 0 to fall freely.");
  b.number("gravity", &Tuning::gravity, acceleration,
           "Towards the terrain's +y. Like all accelerations, up to 100,000 px/s².");
  b.number("ground_acceleration", &Tuning::ground_acceleration, acceleration, "How fast it gains speed on the ground.");
  b.number("air_acceleration", &Tuning::air_acceleration, acceleration, "How fast it gains speed in the air.");
  b.number("step_height", &Tuning::step_height, {Tuning::unset, 256, "1,suffix:px"},
           "The highest step that it walks up: up to 256 px.");
  b.number("max_slope", &Tuning::max_slope, {Tuning::unset, 90, "1,degrees"},
           "The steepest slope that it stands on: up to 90 degrees.");
  b.number("coyote_time", &Tuning::coyote_time, time,
           "How long after leaving the ground it may still jump: up to 5 s.");
  b.number("jump_buffer_time", &Tuning::jump_buffer_time, time, "How long an early press of jump is kept: up to 5 s.");
}

}  // namespace

void bind_character() {
  using C = CharacterNode;
  Binding<C> b(
      "A box that runs and jumps on a [KarstTerrain2D], and never sticks in it or passes through.",
      "Call [method step] from [method Node._physics_process]. Its origin is the middle of its feet, and its "
      "size and speeds are in the terrain's pixels. Set its position to teleport it.\n"
      "It meets every material of that terrain, and nothing else. Give it a child [Area2D] to meet other things.");
  b.field("terrain", &C::terrain, {Hint::node_types, "KarstTerrain2D"},
          "The terrain that it moves on. If empty, it is the nearest that is an ancestor, or the child of one.");
  b.after_setting(&C::redraw);
  b.field("size", &C::size, {}, "Its width and height: 0 to 4,096 px. It grows only when it has room.",
          [](Vector2 size) { return Hull::upright(to_length(size.x), to_length(size.y)).error(); });
  b.after_setting(nullptr);
  bind_tuning(b);

  b.method(
      "step", &C::step, {"direction", {"jump_held", false}, {"roll", false}},
      "Moves it by one physics tick. Each part of [param direction] is from -1 to 1, and only "
      "[constant PRESET_TOP_DOWN] reads y. It jumps when [param jump_held] turns true, and higher if it stays so.");
  b.method(
      "launch", +[](C& self, Velocity velocity) { return throw_character(self.character, velocity); }, {"velocity"},
      "Throws it, as a blast does. It is out of control until it lands.");
  b.method(
      "get_velocity", +[](C& self) { return self.character.velocity; }, {}, "Its real motion, in pixels a second.");
  b.method(
      "set_velocity", +[](C& self, Velocity velocity) { self.character.velocity = velocity; }, {"velocity"},
      "Changes its motion, and leaves the player in control.");
  b.method(
      "is_on_floor", +[](C& self) { return self.character.grounded(); }, {},
      "Whether it stood on ground after its last step.");
  b.method(
      "is_on_wall", +[](C& self) { return self.character.wall_left || self.character.wall_right; }, {},
      "Whether it touches ground that is too steep to stand on.");
  b.method(
      "is_rolling", +[](C& self) { return self.character.rolling; }, {}, "Whether a runner is rolling.");
  b.method(
      "get_floor_normal", +[](C& self) { return unit_vector(self.character.ground_normal); }, {},
      "Out of the ground that it stands on, or zero in the air.");
  b.method(
      "get_floor_material", +[](C& self) { return MaterialIndex{self.character.ground_material}; }, {},
      "The material that it stands on, or -1 in the air.");
  b.signal({"jumped", {}, "It has jumped, off the ground or a wall."});
  b.signal({"landed", {{"speed", {Type::real}}}, "It has met the ground at so many pixels a second."});
  b.signal({"hit_wall", {}, "It has run into a wall."});
  b.signal({"hit_ceiling", {}, "It has bumped its head."});
  b.signal({"touched_hazard", {}, "It has touched a material that is a [member KarstMaterial.hazard] in this step."});
  b.signal({"crushed", {}, "It is buried, and cannot move in this step. It goes on once it has room."});
  b.finish();
}

}  // namespace karst::godot
