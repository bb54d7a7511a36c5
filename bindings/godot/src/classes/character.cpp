// KarstCharacter2D.
#include "classes/character_tuning.hpp"
#include "classes/classes.hpp"
#include "classes/speeds.hpp"
#include "classes/terrain.hpp"
#include "karst/mover.hpp"
#include "mover/way_out.hpp"

namespace karst::godot {
namespace {

/// A platform that comes nearer by more than this in a tick is met too late to push the character smoothly.
constexpr double lookout = 16;
constexpr double farthest_reach = 8192;

class CharacterNode : public Instance, public Tuning {
 public:
  static constexpr const char* class_name = "KarstCharacter2D";
  static constexpr const char* base_name = "Node2D";
  static constexpr bool is_node = true;

  Status step(Vector2 direction, bool jump_held, bool roll, bool drop);
  [[nodiscard]] MaterialIndex floor_material() const {
    return {surroundings_.is_ground(character.ground) ? character.ground_material : no_material};
  }
  void on_notification(int what) override;
  void redraw() { self().call("queue_redraw"_name); }

  NodePath terrain;
  Vector2 size{12, 24};
  std::int64_t collision_mask = 1;
  Character character;

 private:
  /// The node in whose pixels and axes it moves, or nil for the world's.
  [[nodiscard]] Result<Variant> find_frame() const;
  Result<std::vector<NearGround>> look_around(const Character& next, const Variant& frame,
                                              const Transform2D& to_global);
  /// Says whether the character was buried, and has been moved.
  bool lift_out(Character& next, std::span<const NearGround> grounds) const;
  void signal_events(const CharacterEvents& events);

  ObjectId frame_ = 0;
  Surroundings surroundings_;
  BodyFinder bodies_;
  Mover mover_;
  /// The node's own position after the last step. While it is still there, the exact position is not read back from it.
  std::optional<Vector2> left_at_;
  bool jump_was_held_ = false;
};

Rect2 box_of(const Character& character) {
  const Box& hull = character.hull.bounds();
  return to_rect({hull.min + character.position, hull.max + character.position});
}

/// All that a character can touch in one step.
Rect2 reach_of(const Character& character) {
  const CharacterOptions& o = character.options;
  const auto [corner, size] = box_of(character);
  double margin = lookout + (std::max)(size.x, size.y) + to_pixels(o.climb);
  for (const Speed speed :
       {character.velocity.x, character.velocity.y, character.ground_velocity.x, character.ground_velocity.y,
        o.run_speed, (std::max)(o.jump_speed, o.wall_jump_speed), o.gravity})
    margin += std::abs(pixels_per_tick(speed));
  const auto side = static_cast<float>((std::min)(margin, farthest_reach));
  return {corner - Vector2{side, side}, size + Vector2{side, side} * 2};
}

Result<Variant> CharacterNode::find_frame() const {
  if (terrain.call("is_empty"_name).truth()) {
    const Variant parent = self().call("get_parent"_name);
    return parent.is_a("CanvasItem") && !self()["top_level"_name].truth() ? parent : Variant();
  }
  const Variant named = self().call("get_node_or_null"_name, terrain);
  if (!Instance::from<TerrainNode>(named)) return invalid("terrain: there is no KarstTerrain2D at that path");
  return named;
}

Result<std::vector<NearGround>> CharacterNode::look_around(const Character& next, const Variant& frame,
                                                           const Transform2D& to_global) {
  const Variant node = self();
  const Transform2D to_frame = to_global.inverse();
  const Rect2 reach = reach_of(next);
  std::vector<NearGround> grounds;
  for (TerrainNode* ground : TerrainNode::all_in(node.call("get_world_2d"_name)["space"_name].as<Rid>())) {
    const Variant other = ground->self();
    const Transform2D transform =
        other.id() == frame.id() ? Transform2D() : to_frame * other["global_transform"_name].as<Transform2D>();
    grounds.push_back({other.id(), ground->shared_ground(), transform, ground->palette().on_layers(collision_mask)});
    surroundings_.add(grounds.back(), reach);
  }
  if (grounds.empty()) return invalid("there is no KarstTerrain2D in the scene");
  for (const BodyShape& shape : bodies_.find(node, reach, to_global, collision_mask))
    surroundings_.add(shape, to_frame);
  surroundings_.drop_the_rest();
  return grounds;
}

bool CharacterNode::lift_out(Character& next, std::span<const NearGround> grounds) const {
  for (const NearGround& ground : grounds) {
    if (!Instance::from<TerrainNode>(Variant::of_id(ground.node))->lift_buried_bodies) continue;
    const auto move = find_way_out(ground, box_of(next), surroundings_.has_moved(ground));
    const auto place = to_point(to_vector(next.position) + move.value_or(Vector2()));
    if (!move || !place) continue;
    next = {next.hull, *place, next.options};
    return true;
  }
  return false;
}

Status CharacterNode::step(Vector2 direction, bool jump_held, bool roll, bool drop) {
  const Variant node = self();
  if (!node.call("is_inside_tree"_name).truth()) return invalid("the character is not in the tree");
  const auto frame = find_frame();
  if (!frame) return frame.error();
  const auto to_global = frame->object() ? frame->call("get_global_transform"_name).as<Transform2D>() : Transform2D();
  if (!all_finite(to_global.inverse()))
    return invalid("its parent or terrain has no size, or a transform that is not finite");
  if (std::exchange(frame_, frame->id()) != frame->id()) {
    surroundings_ = {};
    character = {.velocity = character.velocity, .thrown = character.thrown};
    left_at_.reset();
  }

  Character next = character;
  if (left_at_ != node["position"_name].as<Vector2>()) {
    const auto placed = to_point(to_global.inverse() * node["global_position"_name].as<Vector2>());
    if (!placed) return invalid("position: is not a number, or lies 1,048,576 px or more from the origin");
    next.position = *placed;
  }
  next.options = options(ticks_per_second());
  const auto hull = Hull::upright(to_length(size.x), to_length(size.y));
  if (!left_at_) next.hull = *hull;
  const auto grounds = look_around(next, *frame, to_global);
  if (!grounds) return grounds.error();

  const auto percent = [](float part) {
    return static_cast<std::int32_t>(std::lround(std::clamp(part, -1.0F, 1.0F) * 100));
  };
  const CharacterInput input{.run = percent(direction.x),
                             .jump = jump_held && !jump_was_held_,
                             .drop = drop,
                             .hold_jump = jump_held,
                             .roll = roll,
                             .run_y = next.options.top_down ? percent(direction.y) : 0};
  auto events = mover_.step(surroundings_.world(), next, input);
  if (!events) return events.error();
  // A taller hull that has no room yet, as after a crouch, is tried again in each step.
  if (next.hull != *hull) static_cast<void>(mover_.set_hull(surroundings_.world(), next, *hull));
  if (events->crushed && lift_out(next, *grounds)) {
    *events = {};
    queue_signal("lifted"_name);
  }
  character = next;
  jump_was_held_ = jump_held;
  signal_events(*events);
  node.set("global_position"_name, to_global * to_vector(character.position));
  left_at_ = node["position"_name].as<Vector2>();
  return surroundings_.end_step();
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
  b.number("gravity", &Tuning::gravity, acceleration, "Towards +y. Like all accelerations, up to 100,000 px/s².");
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
      "A box that runs and jumps on each [KarstTerrain2D] and platform, and never sticks or passes through.",
      "Call [method step] from [method Node._physics_process]. Its origin is the middle of its feet, and its "
      "size and speeds are in its parent's pixels. Set its position to teleport it.\n"
      "It meets terrains, and static and kinematic bodies such as an [AnimatableBody2D] or those of a [TileMapLayer]. "
      "Those that move carry and push it. It passes through rigid bodies and falling pieces, and no body sees it: give "
      "it a child [Area2D] to meet those.");
  b.field("terrain", &C::terrain, {Hint::node_types, "KarstTerrain2D"},
          "If set, it moves in this terrain's pixels and axes instead of its parent's, and so turns and scales with "
          "that. It meets the other terrains all the same.");
  b.field("collision_mask", &C::collision_mask, {Hint::physics_layers},
          "The physics layers of the materials and bodies that stop it.");
  b.after_setting(&C::redraw);
  b.field("size", &C::size, {}, "Its width and height: 0 to 4,096 px. It grows only when it has room.",
          [](Vector2 size) { return Hull::upright(to_length(size.x), to_length(size.y)).error(); });
  b.after_setting(nullptr);
  bind_tuning(b);

  b.method("step", &C::step, {"direction", {"jump_held", false}, {"roll", false}, {"drop", false}},
           "Moves it by one physics tick. Each part of [param direction] is from -1 to 1, and only "
           "[constant PRESET_TOP_DOWN] reads y. It jumps when [param jump_held] turns true, and higher if it stays so. "
           "With [param drop] it falls through one-way platforms.");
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
      "get_floor_material", +[](C& self) { return self.floor_material(); }, {},
      "The material that it stands on, or -1 in the air and on a body.");
  b.signal({"jumped", {}, "It has jumped, off the ground or a wall."});
  b.signal({"landed", {{"speed", {Type::real}}}, "It has met the ground at so many pixels a second."});
  b.signal({"hit_wall", {}, "It has run into a wall."});
  b.signal({"hit_ceiling", {}, "It has bumped its head."});
  b.signal({"touched_hazard", {}, "It has touched a material that is a [member KarstMaterial.hazard] in this step."});
  b.signal({"lifted", {}, "It was buried, as by a fill or a load, and has been put on the surface."});
  b.signal({"crushed",
            {},
            "It is squeezed, or buried with no way out, and cannot move in this step. It goes on once it has room."});
  b.finish();
}

}  // namespace karst::godot
