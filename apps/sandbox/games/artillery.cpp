// Artillery: shells and grenades leave scorched craters, steel shields from them, and the hero swings on a rope. What
// is cut loose falls, settles and becomes ground again.
#include <optional>

#include "framework/art.hpp"
#include "framework/panel.hpp"
#include "framework/physics.hpp"
#include "games/artillery_scene.hpp"
#include "games/games.hpp"
#include "karst/blast.hpp"
#include "karst/brush.hpp"
#include "karst/point_maths.hpp"
#include "karst/projectiles.hpp"
#include "karst/rope.hpp"
#include "karst/world.hpp"

namespace karst::sandbox {
namespace {

using artillery::Blast;

constexpr Point start{120_px, 340_px};
constexpr std::array<Vec, 3> balloon_homes{Vec{486, 150}, Vec{650, 400}, Vec{868, 130}};
constexpr int reload_ticks = 12;
constexpr int fuse_ticks = 150;
constexpr Length rope_reach = 400_px;
constexpr Length reel_speed = 1.5_px;

/// A place for the demonstration to hit, and the time of flight.
struct Mark {
  Vec at;
  float ticks = 0;
};

/// All that changes in play, but for the ground, the bodies, the projectiles and the rope.
struct Play {
  Character hero;
  Vec aim{0.8F, -0.6F};
  float power = 0.7F;
  float stride = 0;
  std::vector<Blast> blasts;
  std::array<bool, balloon_homes.size()> popped{};
  int tick = 0;
  int loaded_at = 0;
  int shots = 0;
  int bounces = 0;
  int craters = 0;
  int islands = 0;
  int settled = 0;
  /// How far the centres of islands have sunk in all, in pixels.
  float fallen = 0;
  int ticks_won = 0;
};

class Artillery final : public Game {
 public:
  Artillery() : scorch_(artillery::build_level(ground_)) {
    must(world_.add(ground_.shared()));
    for (const Length x : {-40_px, 960_px}) must(world_.add(rect({x, -2000_px}, {40_px, 3000_px})));
    play_.hero = {must(Hull::upright(18_px, 32_px)), start};
    must(shots_.set_rebound(ground_->find_material("steel"), {.bounce = 85, .friction = 10}));
  }

  void tick(const Input& input) override {
    if (input.secondary.pressed || input.pressed(Key::e)) toggle_rope();
    walk(input);
    take_aim(input.pointer);
    if (begins_action(input)) fire(input.pressed(Key::g) ? next_grenade() : next_shell());
    fly_shots();
    physics_.tick(*ground_);
    settle_islands();
    std::erase_if(play_.blasts, [](const Blast& flash) { return flash.age >= artillery::blast_ticks; });
    for (Blast& flash : play_.blasts) ++flash.age;
    play_.ticks_won += int{won()};
    ++play_.tick;
  }

  void draw(Canvas& canvas) override {
    artillery::draw_scenery(canvas, play_.tick);
    ground_.draw(canvas);
    physics_.draw(canvas, ground_.skins());
    for (std::size_t i = 0; i < balloon_homes.size(); ++i)
      if (!play_.popped[i]) artillery::draw_balloon(canvas, balloon(i), Physics::ball_color(static_cast<int>(i)));
    artillery::draw_rope(canvas, rope_.points());
    draw_hero(canvas);
    for (const Projectile& shot : shots_.list()) {
      if (shot.sticky) {
        artillery::draw_shell(canvas, shot.position, Vec(step_of(shot)));
      } else {
        artillery::draw_grenade(canvas, shot.position, static_cast<int>(shot.user_data) - play_.tick);
      }
    }
    for (const Blast& flash : play_.blasts) artillery::draw_blast(canvas, flash);
    art::badge(canvas, {122, 14},
               "Balloons " + std::to_string(popped()) + " / 3     Shots " + std::to_string(play_.shots));
    if (won() && play_.ticks_won < 4 * ticks_per_second)
      art::banner(canvas, "All popped!", "Keep firing, or press R to start again");
  }

  void tune() override {
    panel::slider("Crater radius", crater_, 8, 90);
    panel::slider("Scorch width", scorch_width_, 0, 16);
    panel::slider("Wind", wind_, -0.1F, 0.1F);
    panel::slider("Grenade bounce", bounce_, 0, 100, "%d%%");
    physics_.tune_gravity();
    panel::sliders(walking_);
  }

  [[nodiscard]] std::vector<Control> controls() const override {
    return {{"A  D", "walk"}, {"W  S", "jump, climb"}, {"Click or Space", "fire: farther is harder"},
            {"G", "grenade"}, {"E", "rope"},           {"Z", "undo"}};
  }

  void report(Report& report) const override {
    report.point("hero", play_.hero.position);
    report.flag("grounded", play_.hero.grounded());
    report.point("aim", play_.aim);
    report.number("shots", play_.shots);
    report.number("shells", static_cast<double>(shots_.list().size()));
    report.number("bounces", play_.bounces);
    report.number("rope_points", static_cast<double>(rope_.points().size()));
    report.number("craters", play_.craters);
    report.number("islands", play_.islands);
    report.number("falling", static_cast<double>(physics_.adapter().islands().size()));
    report.number("fallen", play_.fallen);
    report.number("settled", play_.settled);
    report.number("popped", popped());
    report.flag("won", won());
  }

  [[nodiscard]] std::any save() const override {
    return Saved{must(ground_->snapshot()), physics_.save(), std::make_shared<Projectiles>(must(shots_.snapshot())),
                 std::make_shared<Rope>(must(rope_.snapshot())), play_};
  }
  void restore(const std::any& state) override {
    const auto& saved = std::any_cast<const Saved&>(state);
    must(ground_->restore(saved.ground));
    physics_.restore(saved.bodies);
    must(shots_.restore(*saved.shots));
    must(rope_.restore(*saved.rope));
    play_ = saved.play;
  }
  [[nodiscard]] bool begins_action(const Input& input) const override {
    return (input.primary.pressed || input.pressed(Key::space) || input.pressed(Key::g)) &&
           play_.tick >= play_.loaded_at;
  }
  [[nodiscard]] const Ground* ground() const override { return &ground_; }

  [[nodiscard]] Input demo(int tick) const override {
    constexpr std::array<Mark, 9> marks{{{{330, 470}, 36},
                                         {{905, 208}, 90},
                                         {{250, 420}, 30},
                                         {{690, 250}, 84},
                                         {{480, 365}, 30},
                                         {{724, 140}, 40},
                                         {{486, 150}, 36},
                                         {{868, 130}, 70},
                                         {{650, 400}, 70}}};
    constexpr int interval = 40;
    const auto shot = static_cast<std::size_t>(tick / interval);
    if (shot >= marks.size()) return demo_on_the_rope(tick - interval * static_cast<int>(marks.size()));
    Input input;
    input.pointer = pointer_for(marks[shot]);
    input.primary.pressed = tick % interval == interval - 1;
    return input;
  }

 private:
  struct Saved {
    Snapshot ground;
    Physics::Saved bodies;
    std::shared_ptr<const Projectiles> shots;
    std::shared_ptr<const Rope> rope;
    Play play;
  };

  static constexpr float full_speed = 18;
  static constexpr float full_power_distance = 300;

  [[nodiscard]] int popped() const {
    return static_cast<int>(std::count(play_.popped.begin(), play_.popped.end(), true));
  }
  [[nodiscard]] bool won() const { return popped() == static_cast<int>(balloon_homes.size()); }
  [[nodiscard]] Vec shoulder() const { return play_.hero.position - Vec{0, 12}; }
  [[nodiscard]] Velocity muzzle_velocity() const {
    const Point step = to_point(play_.aim * (play_.power * full_speed));
    return {units(step.x), units(step.y)};
  }
  [[nodiscard]] Projectile next_shell() const {
    return {.position = to_point(shoulder()), .velocity = muzzle_velocity(), .sticky = true};
  }
  /// A grenade's `user_data` is the tick at which it goes off.
  [[nodiscard]] Projectile next_grenade() const {
    return {.position = to_point(shoulder()),
            .velocity = muzzle_velocity(),
            .radius = artillery::grenade_radius,
            .user_data = static_cast<std::uint32_t>(play_.tick + fuse_ticks)};
  }
  static Point step_of(const Projectile& shot) {
    return {units(shot.velocity.x.fine / Speed::per_unit), units(shot.velocity.y.fine / Speed::per_unit)};
  }
  [[nodiscard]] Vec balloon(std::size_t i) const {
    return balloon_homes[i] + Vec{0, 5 * std::sin(static_cast<float>(play_.tick) / 40 + static_cast<float>(i) * 2)};
  }
  /// Where to point so that a shell passes through a mark, in still air.
  [[nodiscard]] Vec pointer_for(const Mark& mark) const {
    const float gravity = pixels(units(shots_.options().gravity.y.fine / Speed::per_unit));
    const Vec velocity = (mark.at - shoulder()) * (1 / mark.ticks) - Vec{0, gravity * mark.ticks / 2};
    return shoulder() + velocity * (full_power_distance / full_speed);
  }

  /// Hooks the crane, climbs, and then swings and throws a grenade now and then.
  [[nodiscard]] Input demo_on_the_rope(int tick) const {
    Input input;
    const auto key = [&](Key which) -> Button& { return input.keys[static_cast<std::size_t>(which)]; };
    input.pointer = tick <= 1 ? Vec{160, 215} : pointer_for({{590, 440}, 56});
    key(Key::e).pressed = tick == 1;
    key(Key::w).held = tick > 1 && tick < 25;
    key(Key::g).pressed = tick % 130 == 30;
    if (tick > 25 && tick < 200) key(play_.hero.velocity.x < Speed() ? Key::a : Key::d).held = true;
    return input;
  }

  void toggle_rope() {
    if (rope_.attached()) {
      rope_.release();
      if (!play_.hero.grounded()) must(throw_character(play_.hero, play_.hero.velocity));
      return;
    }
    const Point grip = grip_of(play_.hero);
    const Hit hook = must(cast_ray(*ground_, grip, grip + with_length(to_point(play_.aim * 100), rope_reach)));
    if (hook.found && hook.point != grip) must(rope_.attach(*ground_, hook.point, grip));
  }

  void walk(const Input& input) {
    play_.hero.options = walking_;
    const bool jumps = !rope_.attached() && (input.pressed(Key::w) || input.pressed(Key::up));
    rope_.pay_out(reel_speed * std::clamp(input.axis(Key::w, Key::s) + input.axis(Key::up, Key::down), -1, 1));
    const bool buried =
        must(rope_.swing(mover_, world_, *ground_, play_.hero, {100 * input.run(), jumps})).character.crushed;
    if (buried) must(ground_.apply({EditKind::dig, must(circle(to_point(shoulder()), 24_px))}));
    must(world_.step());
    play_.stride = input.run() == 0 ? 0 : play_.stride + 0.3F;
  }

  void take_aim(Vec pointer) {
    const Vec way = pointer - shoulder();
    if (pointer.x < 0 || length(way) < 1) return;
    play_.aim = way * (1 / length(way));
    play_.power = std::clamp(length(way) / full_power_distance, 0.15F, 1.0F);
  }

  void fire(const Projectile& shot) {
    must(shots_.add(shot));
    play_.loaded_at = play_.tick + reload_ticks;
    ++play_.shots;
  }

  /// The first place on the way that is in a falling island.
  [[nodiscard]] std::optional<Point> island_impact(Point from, Point to) const {
    Hit first;
    for (const box2d::IslandId island : physics_.adapter().islands()) {
      const Pose pose = must(physics_.adapter().pose(island));
      Hit hit = must(cast_ray(*physics_.adapter().terrain(island), to_local(pose, from), to_local(pose, to)));
      hit.point = to_world(pose, hit.point);
      if (hit.found && (!first.found || hit.time < first.time)) first = hit;
    }
    return first.found ? std::optional(first.point) : std::nullopt;
  }

  void fly_shots() {
    must(shots_.set_options({.wind = {wind_, Speed()}, .rebound = {.bounce = bounce_, .friction = 25}}));
    const std::vector<Projectile> before(shots_.list().begin(), shots_.list().end());
    for (const ProjectileHit& hit : must(shots_.step(*ground_))) play_.bounces += int{!before[hit.index].sticky};

    for (std::size_t i = before.size(); i-- > 0;) {
      const Projectile shot = shots_.list()[i];
      pop_balloons(shot.position, 5);
      std::optional<Point> burst = island_impact(before[i].position, shot.position);
      if (!burst &&
          (shot.sticky ? shot.state != ProjectileState::flying : static_cast<int>(shot.user_data) <= play_.tick))
        burst = shot.position;
      if (burst) explode(*burst);
      if (burst || Vec(shot.position).y > 2 * field.y) must(shots_.remove(i));
    }
  }

  void pop_balloons(Vec at, float reach) {
    for (std::size_t i = 0; i < balloon_homes.size(); ++i) {
      if (play_.popped[i] || length(balloon(i) - at) > reach + artillery::balloon_radius) continue;
      play_.popped[i] = true;
      play_.blasts.push_back({balloon(i), artillery::balloon_radius});
    }
  }

  void explode(Point at) {
    box2d::Adapter& adapter = physics_.adapter();
    const BlastOptions burn{.scorch = scorch_, .rim = scorch_width_};
    for (const box2d::IslandId island : adapter.islands())
      must(blast(*adapter.terrain(island), to_local(must(adapter.pose(island)), at), crater_, burn));

    const Point grip = grip_of(play_.hero);
    const Point kick = with_length(grip - at, must(blast_strength(*ground_, at, 2 * crater_, grip)) / 6);
    if (kick != Point{}) must(throw_character(play_.hero, {units(kick.x), units(kick.y)}));

    const EditReport report = must(ground_.timed([&](Terrain& terrain) { return blast(terrain, at, crater_, burn); }));
    const std::size_t before = adapter.islands().size();
    // An island that has settled need not be joined to the ground, so not all ground is anchored.
    must(adapter.drop_loose(*ground_, report, {}, {.was_anchored = false}));
    play_.islands += static_cast<int>(adapter.islands().size() - before);

    shove_islands(at);
    pop_balloons(at, pixels(crater_));
    play_.blasts.push_back({at, pixels(crater_)});
    ++play_.craters;
  }

  void shove_islands(Point at) {
    const box2d::Adapter& adapter = physics_.adapter();
    const b2Vec2 centre = box2d::to_box2d(adapter.options().scale, at);
    for (const box2d::IslandId island : adapter.islands()) {
      b2Body& body = *adapter.body(island);
      b2Vec2 away = body.GetWorldCenter() - centre;
      const float distance = away.Normalize();
      body.ApplyLinearImpulseToCenter(std::min(body.GetMass(), 6.0F) * 12 / (1 + distance) * away, true);
    }
  }

  void settle_islands() {
    box2d::Adapter& adapter = physics_.adapter();
    for (const box2d::IslandId island : std::vector(adapter.islands().begin(), adapter.islands().end())) {
      const box2d::Options& options = adapter.options();
      play_.fallen += adapter.body(island)->GetLinearVelocity().y * options.step * pixels(options.scale.metre);
      if (Vec(must(adapter.pose(island)).position).y > 3 * field.y) {
        must(adapter.remove(island));
      } else if (!adapter.body(island)->IsAwake()) {
        must(adapter.stamp(*ground_, island));
        ++play_.settled;
      }
    }
  }

  void draw_hero(Canvas& canvas) const {
    std::array<Point, 24> room;
    const std::span<Point> guide = must(shots_.preview(*ground_, next_shell(), room));
    for (std::size_t i = 3; i < guide.size(); i += 2)
      canvas.circle(guide[i], 2.2F, fade(art::cream, 1.06F - static_cast<float>(i) / 26));
    const Character& hero = play_.hero;
    artillery::draw_launcher(canvas, shoulder(), play_.aim);
    art::critter(canvas, {.feet = hero.position + Vec{0, 1},
                          .facing = play_.aim.x < 0 ? -1.0F : 1.0F,
                          .stride = play_.stride,
                          .airborne = !hero.grounded(),
                          .tick = play_.tick,
                          .scale = 1.4F});
    if (canvas.overlays.colliders)
      canvas.outline(must(convex_hull(hero.hull.corners())), collider_color, 1, hero.position);
  }

  Ground ground_;
  MaterialId scorch_;
  Physics physics_;
  World world_;
  Mover mover_;
  Projectiles shots_;
  Rope rope_;
  Play play_;

  CharacterOptions walking_{.climb = 6_px, .max_slope = 62_deg, .run_speed = 2_px};
  Length crater_ = 32_px;
  Length scorch_width_ = 6_px;
  Speed wind_;
  int bounce_ = 60;
};

}  // namespace

std::unique_ptr<Game> make_artillery() { return std::make_unique<Artillery>(); }

}  // namespace karst::sandbox
