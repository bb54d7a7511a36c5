// Runner: joins the race to the keys, the camera and the panel.
#include <string>

#include "framework/art.hpp"
#include "framework/ground.hpp"
#include "framework/panel.hpp"
#include "games/games.hpp"
#include "games/runner/autopilot.hpp"
#include "games/runner/runner_art.hpp"

namespace karst::sandbox {
namespace {

bool jumps(const Input& input) { return input.pressed(Key::space) || input.pressed(Key::up) || input.pressed(Key::w); }

std::string seconds(std::int64_t ticks) {
  return std::to_string(ticks / ticks_per_second) + "." + std::to_string(ticks * 10 / ticks_per_second % 10) + " s";
}

class Runner final : public Game {
 public:
  Runner() : race_(ground_.shared()) {
    const Look look{
        .pattern = Pattern::rock, .color = 0xd29a62ff, .rim = 0x8a4a34ff, .grass = 0x7ed957ff, .picture = {}};
    must(ground_->fill(course::hills(), ground_.add_material({.name = "sandstone"}, look)));
    figure_.wake.fill(runner().position);
    focus_ = runner().position;
  }

  void tick(const Input& input) override {
    const bool ducks = input.held(Key::down) || input.held(Key::s);
    const bool holds_jump = input.held(Key::space) || input.held(Key::up) || input.held(Key::w);
    race_.step({.run = input.run() * 100, .jump = jumps(input), .drop = ducks, .hold_jump = holds_jump, .roll = ducks},
               options_);
    animate(input.run());
    follow();
  }

  void draw(Canvas& canvas) override {
    const Race::Progress& progress = race_.progress();
    const float time = static_cast<float>(progress.tick) / ticks_per_second;
    runner_art::backdrop(canvas, camera().corner, time);
    canvas.camera = camera();
    runner_art::scenery(canvas, time);
    ground_.draw(canvas);
    runner_art::props(canvas, progress);
    runner_art::runner(canvas, progress, figure_);
    if (canvas.overlays.colliders) draw_colliders(canvas);

    canvas.camera = {};
    runner_art::foreground(canvas, camera().corner, time);
    const std::string gems =
        std::to_string(race_.gems_taken()) + " of " + std::to_string(progress.gems.size()) + " gems";
    art::badge(canvas, {90, 14}, gems, art::gold);
    art::badge(canvas, {field.x - 60, 14}, seconds(progress.finished < 0 ? progress.tick : progress.finished));
    if (progress.finished >= 0) art::banner(canvas, "Goal!", gems + " in " + seconds(progress.finished));
  }

  void tune() override {
    panel::sliders(options_);
    panel::checkbox("Follow the surface", options_.follow_surface);
    panel::slider("Acceleration", options_.ground_acceleration, 0.02F, 1);
    panel::slider("Air control", options_.air_acceleration, 0, 1);
    panel::slider("Friction", options_.friction, 0, 1);
    panel::slider("Braking", options_.braking, 0, 2);
    panel::slider("Slope pull", options_.slope_pull, 0, 0.5F);
    panel::slider("Stick speed", options_.stick_speed, 0, 10);
  }

  [[nodiscard]] std::vector<Control> controls() const override {
    return {{"Arrows or A D", "run"},
            {"Space or W", "jump, higher if held"},
            {"Down or S", "roll, or drop through a platform"}};
  }

  void report(Report& report) const override {
    const Race::Progress& progress = race_.progress();
    report.point("hero", runner().position);
    report.flag("grounded", runner().grounded());
    report.flag("on_platform", race_.on_platform());
    report.number("loops", progress.loops);
    report.number("gems", race_.gems_taken());
    report.number("deaths", progress.deaths);
    report.flag("won", progress.finished >= 0);
  }

  [[nodiscard]] std::any save() const override { return Saved{race_.save(), figure_, focus_}; }

  void restore(const std::any& saved) override {
    const auto& state = std::any_cast<const Saved&>(saved);
    race_.restore(state.race);
    figure_ = state.figure;
    focus_ = state.focus;
  }

  [[nodiscard]] bool begins_action(const Input& input) const override { return jumps(input); }
  [[nodiscard]] const Ground* ground() const override { return &ground_; }

  [[nodiscard]] Input demo(int /*tick*/) const override {
    const CharacterInput wanted = autopilot(race_);
    Input input;
    input.keys[static_cast<std::size_t>(wanted.run < 0 ? Key::left : Key::right)].held = wanted.run != 0;
    input.keys[static_cast<std::size_t>(Key::space)] = {wanted.jump || !runner().grounded(), wanted.jump};
    return input;
  }

 private:
  struct Saved {
    Race::Saved race;
    runner_art::Figure figure;
    Vec focus;
  };

  [[nodiscard]] const Character& runner() const { return race_.progress().runner; }

  void animate(int run) {
    const float speed = static_cast<float>(runner().ground_speed.fine) / Speed(1_px).fine;
    if (run != 0) figure_.facing = static_cast<float>(run);
    figure_.stride += std::min(std::abs(speed) * 0.11F, 0.6F);
    const Vec up = runner().grounded() ? Vec(runner().ground_normal) : Vec{0, -1};
    figure_.turn += 0.5F * std::remainder(std::atan2(up.x, -up.y) - figure_.turn, 2 * pi);

    std::shift_right(figure_.wake.begin(), figure_.wake.end(), 1);
    figure_.wake[0] = runner().position;
    const bool respawned = length(figure_.wake[0] - figure_.wake[1]) > 60;
    if (respawned) figure_.wake.fill(runner().position);
  }

  /// Looks ahead of the runner, but holds still on the loop.
  void follow() {
    const Vec at = runner().position;
    const Vec loop = course::loop_centre;
    const float pace = static_cast<float>(runner().velocity.x.fine) / Speed(1_px).fine;
    const Vec target = std::abs(at.x - loop.x) < 160 ? loop + Vec{110, 25} : at + Vec{pace * 28, 0};
    focus_ = focus_ + Vec{(target.x - focus_.x) * 0.08F, (target.y - focus_.y) * 0.05F};
  }

  [[nodiscard]] Camera camera() const {
    constexpr float zoom = 1.15F;
    const Vec view = field * (1 / zoom);
    const Vec corner{std::clamp(focus_.x - view.x / 2, 0.0F, pixels(course::right_end) - view.x),
                     std::min(focus_.y - view.y * 0.58F, 640 - view.y)};
    return {corner, zoom};
  }

  void draw_colliders(Canvas& canvas) const {
    for (const Shape& shape : race_.collider_shapes()) canvas.outline(shape, collider_color, 1.5F);
    std::vector<Vec> hull;
    for (const Point corner : runner().hull.corners()) hull.emplace_back(corner + runner().position);
    canvas.polyline(hull, collider_color, 1.5F, true);
  }

  Ground ground_;
  Race race_;
  CharacterOptions options_ = Race::default_options();
  runner_art::Figure figure_;
  Vec focus_;
};

}  // namespace

std::unique_ptr<Game> make_runner() { return std::make_unique<Runner>(); }

}  // namespace karst::sandbox
