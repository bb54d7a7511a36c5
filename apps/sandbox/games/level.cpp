#include "games/level.hpp"

#include <iostream>
#include <numeric>

#include "framework/art.hpp"
#include "framework/brush.hpp"
#include "framework/panel.hpp"
#include "framework/physics.hpp"
#include "games/level_looks.hpp"
#include "karst/brush.hpp"
#include "karst/io/paths.hpp"
#include "karst/io/run.hpp"
#include "karst/mover.hpp"
#include "karst/world.hpp"

namespace karst::sandbox {
namespace {

/// Zooms are powers of two, so that chunks and texels fall on whole pixels.
constexpr float min_zoom = 0.25F;
constexpr float max_zoom = 4;
/// How far below all ground something must fall to be lost, in pixels.
constexpr float abyss = 600;

Box extent_of(const io::Scene& scene) {
  Box box = scene.terrain.bounds();
  for (const io::Scene::Platform& platform : scene.platforms) {
    if (platform.shape.empty()) continue;
    box.include(platform.shape.bounds().min);
    box.include(platform.shape.bounds().max);
  }
  return box.empty() ? Camera{}.view() : box;
}

/// The scene's first actor, or else one on level ground near the middle.
Character first_character(const io::Scene& scene, const Box& extent) {
  if (!scene.actors.empty()) return scene.actors.front().character;
  const Point middle{std::midpoint(extent.min.x, extent.max.x), std::midpoint(extent.min.y, extent.max.y)};
  const Nearest surface = must(nearest(scene.terrain, middle));
  Character hero{must(Hull::upright(14_px, 24_px)),
                 surface.found && !surface.inside ? surface.point : middle,
                 {.climb = 6_px, .max_slope = 62_deg}};
  const Shape body = must(convex_hull(hero.hull.corners()));
  const std::int32_t top = std::max(extent.min.y, (32_px).units() - coordinate_limit);
  constexpr int columns = 128;
  for (int i = 0; i < columns; ++i) {
    const std::int32_t x = hero.position.x + (20_px).units() * (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
    const Result<ShapeHit> landing = cast_shape(scene.terrain, body, Point{x, top}, Point{x, extent.max.y});
    const bool level = landing->normal.unit.y < -trig_one / 10 * 9;
    if (!level || scene.terrain.material(landing->material).hazard) continue;
    hero.position = landing->stop;
    break;
  }
  return hero;
}

MaterialId first_diggable(const TerrainView& terrain) {
  for (int id = 1; id <= terrain.material_count(); ++id) {
    const Material material = terrain.material(static_cast<MaterialId>(id));
    if (!material.indestructible && !material.hazard) return static_cast<MaterialId>(id);
  }
  return default_material;
}

/// Keeps the view within the coordinate limit and on whole pixels.
void place(Camera& camera, Vec corner) {
  constexpr float limit = pixels(units(coordinate_limit)) + 2048;
  const auto settle = [&](float at) { return std::round(std::clamp(at, -limit, limit) * camera.zoom) / camera.zoom; };
  camera.corner = {settle(corner.x), settle(corner.y)};
}

class Level final : public Game {
 public:
  explicit Level(const std::shared_ptr<io::Scene>& scene)
      : scene_(scene), ground_(std::shared_ptr<Terrain>(scene, &scene->terrain)) {
    must(ground_->restore(scene->start));
    dress_level(ground_.skins(), *scene);
    if (const auto [top, bottom] = scene->cave_color; (top | bottom) != 0)
      ground_.show_back_wall(mix(top, bottom, 0.5F) | 255U);
    take_steps(0);
    extent_ = extent_of(*scene);
    play_.hero = start_ = first_character(*scene, extent_);
    must(world_.add(ground_.shared()));
    for (const io::Scene::Platform& platform : scene->platforms) {
      const ColliderKind kind = platform.one_way ? ColliderKind::one_way : ColliderKind::solid;
      platforms_.push_back(must(world_.add(platform.shape, {}, {kind})));
    }
    frame_level();
  }

  void tick(const Input& input) override {
    if (play_.tick > 0) take_steps(play_.tick);
    steer_camera(input);
    brush_.tick(input, camera_, ground_, first_diggable(*ground_));
    move_platforms();
    move_hero(input);
    must(world_.step());

    const Vec pointer = camera_.to_world(input.pointer);
    const bool pouring = input.pressed(Key::b) || (input.held(Key::b) && play_.tick % 4 == 0);
    if (pouring && in_range(to_point(pointer)) && physics_.pour(pointer, play_.poured)) ++play_.poured;
    physics_.tick(*ground_);
    physics_.remove_balls([&](Vec at) { return is_lost(at); });
    ++play_.tick;
  }

  void draw(Canvas& canvas) override {
    const auto [top, bottom] = scene_->background;
    art::sky(canvas, top | 255U, mix(top, bottom, 0.5F) | 255U, shade(bottom | 255U, 0.3F));
    const float scroll = std::fmod(camera_.corner.x * camera_.zoom, 65536.0F);
    art::ridge(canvas, {470, 130, 380, mix(bottom | 255U, 0x4a5a8cff, 0.12F), 5}, scroll / 10);
    art::ridge(canvas, {530, 90, 300, mix(bottom | 255U, 0x4a5a8cff, 0.26F), 9}, scroll / 5);

    canvas.camera = camera_;
    ground_.draw(canvas);
    for (std::size_t i = 0; i < platforms_.size(); ++i) {
      const Vec offset = must(world_.pose(platforms_[i])).position;
      canvas.fill(scene_->platforms[i].shape, art::cream, offset);
      canvas.outline(scene_->platforms[i].shape, canvas.overlays.colliders ? collider_color : art::ink, 1.5F, offset);
    }
    physics_.draw(canvas, ground_.skins());
    const Character& hero = play_.hero;
    art::critter(canvas, {hero.position, 0x4cc9c0ff, play_.facing, play_.stride, !hero.grounded(), play_.tick, 0,
                          std::max(0.5F, -Vec(hero.hull.bounds().min).y / 26)});
    if (canvas.overlays.colliders)
      canvas.outline(must(convex_hull(hero.hull.corners())), collider_color, 1, hero.position);
    brush_.draw(canvas);
  }

  void tune() override {
    brush_.tune();
    physics_.tune_balls();
    panel::sliders(start_.options);
  }

  [[nodiscard]] std::vector<Control> controls() const override {
    return {{"Left", "dig"},   {"Right", "fill"}, {"B", "balls"},    {"A  D", "walk"},
            {"Space", "jump"}, {"G", "go here"},  {"Wheel", "zoom"}, {"Middle", "pan"}};
  }

  void report(Report& report) const override {
    report.point("hero", play_.hero.position);
    report.flag("grounded", play_.hero.grounded());
    report.number("poured", play_.poured);
    report.number("balls", physics_.ball_count());
    report.point("camera", camera_.corner);
    report.number("zoom", camera_.zoom);
  }

  [[nodiscard]] std::any save() const override {
    return Saved{must(ground_->snapshot()), scene_->snapshots, must(world_.snapshot()), physics_.save(), play_};
  }
  void restore(const std::any& state) override {
    const auto& saved = std::any_cast<const Saved&>(state);
    must(ground_->restore(saved.ground));
    scene_->snapshots = saved.named;
    must(world_.restore(saved.world));
    physics_.restore(saved.bodies);
    play_ = saved.play;
    brush_.lift();
    if (following_) keep_in_view(play_.hero.position);
  }
  [[nodiscard]] bool begins_action(const Input& input) const override { return Brush::begins_stroke(input); }
  [[nodiscard]] const Ground* ground() const override { return &ground_; }

 private:
  struct Play {
    Character hero;
    float facing = 1;
    float stride = 0;
    int tick = 0;
    int poured = 0;
  };
  struct Saved {
    Snapshot ground;
    std::map<std::string, Snapshot> named;
    WorldSnapshot world;
    Physics::Saved bodies;
    Play play;
  };

  [[nodiscard]] bool is_lost(Vec at) const {
    return at.y > std::max(Vec(extent_.max).y, camera_.to_world(field).y) + abyss;
  }

  void take_steps(int frame) {
    if (const io::Status taken = io::apply_steps(*scene_, frame); !taken) throw Failure{taken.error()};
  }

  /// Shows most of the level if that takes no less than half size, and otherwise the part around the character.
  void frame_level() {
    const Vec size = extent_.max - extent_.min;
    const auto fits = [&] { return std::max(size.x / field.x, size.y / field.y) * camera_.zoom <= 1.5F; };
    for (camera_.zoom = 2; camera_.zoom > 0.5F && !fits();) camera_.zoom /= 2;
    const Vec view = field * (1 / camera_.zoom);
    const Vec hero = start_.position;
    const Vec least = extent_.min;
    const Vec last = Vec(extent_.max) - view;
    place(camera_,
          {size.x <= view.x ? (least.x + last.x) / 2 : std::clamp(hero.x - view.x / 2, least.x - 1, last.x + 1),
           size.y <= view.y ? last.y : std::min(hero.y - view.y / 3, last.y)});
  }

  void keep_in_view(Vec target) {
    const Vec at = camera_.to_field(target);
    const Vec wanted{std::clamp(at.x, field.x / 4, field.x * 3 / 4), std::clamp(at.y, field.y / 5, field.y * 4 / 5)};
    place(camera_, camera_.corner + (at - wanted) * (0.2F / camera_.zoom));
  }

  void steer_camera(const Input& input) {
    const bool panning = input.middle.held && !input.middle.pressed;
    const Vec held = camera_.to_world(panning ? last_pointer_ : input.pointer);
    last_pointer_ = input.pointer;
    if (input.wheel != 0) camera_.zoom = std::clamp(camera_.zoom * (input.wheel > 0 ? 2 : 0.5F), min_zoom, max_zoom);
    if (panning || input.wheel != 0) place(camera_, held - input.pointer * (1 / camera_.zoom));
    if (input.middle.held || input.wheel != 0 || Brush::begins_stroke(input)) following_ = false;
    if (input.run() != 0) following_ = true;
    if (following_) keep_in_view(play_.hero.position);
  }

  /// They go out for the scene's frames and come back, for good. At the coordinate limit they wait.
  void move_platforms() {
    const std::int64_t frames = std::max(scene_->frames, 1);
    const auto gone = static_cast<std::int32_t>(frames - std::abs((play_.tick + 1) % (2 * frames) - frames));
    for (std::size_t i = 0; i < platforms_.size(); ++i) {
      const Point velocity = scene_->platforms[i].velocity;
      static_cast<void>(world_.set_position(platforms_[i], {units(velocity.x) * gone, units(velocity.y) * gone}));
    }
  }

  void move_hero(const Input& input) {
    Character& hero = play_.hero;
    if (input.pressed(Key::g)) hero = {hero.hull, to_point(camera_.to_world(input.pointer))};
    hero.options = start_.options;
    const bool jump = input.pressed(Key::space) || input.pressed(Key::w) || input.pressed(Key::up);
    const Result<CharacterEvents> events =
        mover_.step(world_, hero, {100 * input.run(), jump, input.held(Key::s) || input.held(Key::down)});
    if (!events || events->hazard || events->at_limit || is_lost(hero.position)) hero = start_;
    if (input.run() != 0) play_.facing = static_cast<float>(input.run());
    play_.stride = input.run() == 0 ? 0 : play_.stride + 0.35F;
  }

  std::shared_ptr<io::Scene> scene_;
  Ground ground_;
  Box extent_;
  /// The character as it starts, with the designer's parameters.
  Character start_;
  World world_;
  std::vector<ColliderId> platforms_;
  Mover mover_;
  Physics physics_;
  Brush brush_{30_px};
  Play play_;
  Camera camera_;
  Vec last_pointer_;
  bool following_ = false;
};

}  // namespace

GameEntry level_entry(const std::string& file, const std::vector<std::string>& outputs) {
  io::Result<io::Scene> loaded = io::load_scene(io::from_utf8(file));
  if (!loaded) throw Failure{loaded.error()};
  const auto scene = std::make_shared<io::Scene>(*std::move(loaded));
  for (const io::Scene::Source& source : scene->sources) {
    for (const std::string& output : outputs) {
      std::error_code absent;
      if (std::filesystem::equivalent(source.path, io::from_utf8(output), absent))
        throw Failure{{output, "", "is also an input, and would be overwritten; give the output another name"}};
    }
  }
  for (const std::string& warning : scene->warnings) std::cerr << "karst: warning: " << warning << "\n";
  return {"level", "Your level", io::to_utf8(io::from_utf8(file).filename()),
          [scene] { return std::make_unique<Level>(scene); }};
}

}  // namespace karst::sandbox
