// Dig: a finger digs a tunnel, and balls roll down it into a cart.
#include "framework/art.hpp"
#include "framework/brush.hpp"
#include "framework/panel.hpp"
#include "framework/physics.hpp"
#include "framework/sketch.hpp"
#include "games/games.hpp"
#include "karst/brush.hpp"

namespace karst::sandbox {
namespace {

constexpr int balls_to_win = 40;
constexpr Vec spout{150, 60};
/// The middle of the cart's rim.
constexpr Vec cart{872, 506};
constexpr Color timber = 0xa8683cff;

/// Gives the material to fill with.
MaterialId build_level(Ground& ground) {
  const auto add = [&](std::string_view name, Pattern pattern, Color color, Color grass = 0) {
    return ground.add_material({name}, {pattern, color, shade(color, -0.42F), grass, 0x140c2440});
  };
  const auto lay = [&](MaterialId material, float height, float swell) {
    must(ground->place(sketch::stratum(height, swell, material), material));
  };
  lay(add("turf", Pattern::soil, 0x96603eff, 0x7cc243ff), 128, 11);
  lay(add("loam", Pattern::soil, 0xc4834bff), 172, 10);
  lay(add("sand", Pattern::sand, 0xe8b868ff), 250, 18);
  lay(add("ochre", Pattern::soil, 0xd58c4cff), 305, 14);
  lay(add("clay", Pattern::soil, 0xb85f47ff), 390, 20);
  lay(add("marl", Pattern::sand, 0x8d4a52ff), 478, 14);
  ground.show_back_wall(0x2a1630ff);
  must(ground->dig(sketch::blob({{735, 440}, {800, 372}, {900, 356}, {965, 410}, {962, 590}, {790, 590}, {790, 510}})));

  const MaterialId rock = ground.add_material({"rock", true}, {Pattern::rock, 0x7d7f9fff, 0x3b3556ff, 0, 0x140c2440});
  int seed = 0;
  for (const auto& [centre, radii] : {std::pair<Vec, Vec>{{372, 214}, {62, 36}},
                                      {{96, 392}, {56, 44}},
                                      {{330, 462}, {74, 38}},
                                      {{668, 296}, {70, 42}},
                                      {{868, 216}, {38, 26}}})
    must(ground->place(sketch::boulder(centre, radii, ++seed), rock));
  lay(rock, 557, 2);
  must(ground->place(sketch::blob({{640, 600}, {690, 512}, {740, 496}, {818, 502}, {826, 520}, {822, 600}}), rock));
  must(ground->place(sketch::blob({{918, 600}, {916, 500}, {945, 470}, {990, 440}, {990, 600}}), rock));
  for (const Length x : {-32_px, 962_px}) must(ground->place(rect({x, -200_px}, {30_px, 800_px}), rock));
  must(make_original(*ground));
  return add("gravel", Pattern::soil, 0xd9c7a3ff);
}

void draw_scenery(Canvas& canvas, int tick) {
  art::sky(canvas, 0x58b0e8ff, 0x9bd8f2ff, 0xe6f6eeff, 140);
  art::sun(canvas, {790, 44}, 20, 0xfff7cfff);
  art::clouds(canvas, 30, 62, 0xffffffff, static_cast<float>(tick) / 12);
  art::ridge(canvas, {118, 62, 250, 0x9ccbdcff, 3});
  art::ridge(canvas, {134, 36, 330, 0x6bb3a4ff, 8, true});
}

void draw_gantry(Canvas& canvas) {
  canvas.capsule({56, 128}, {56, 10}, 4, shade(timber, -0.2F));
  canvas.capsule({56, 52}, {96, 14}, 2.5F, shade(timber, -0.2F));
  canvas.capsule({44, 14}, {150, 14}, 4, timber);
}

void draw_hopper(Canvas& canvas) {
  for (int i = 0; i < 5; ++i)
    canvas.circle(spout + Vec{static_cast<float>(i) * 12 - 24, -46 - 4 * chance(i, 3)}, 7, Physics::ball_color(i));
  for (const float grow : {2.0F, 0.0F}) {
    const Color color = grow > 0 ? art::ink : 0xe2574cff;
    canvas.rect(spout + Vec{-12 - grow, -18}, {24 + 2 * grow, 18 + grow}, shade(color, -0.2F), 3);
    canvas.polygon({spout + Vec{-34 - grow, -40}, spout + Vec{34 + grow, -40}, spout + Vec{12 + grow, -13 + grow},
                    spout + Vec{-12 - grow, -13 + grow}},
                   color);
    canvas.capsule(spout + Vec{-35, -42}, spout + Vec{35, -42}, 3 + grow, grow > 0 ? color : art::cream);
  }
}

void draw_cart(Canvas& canvas, int load) {
  constexpr Color iron = 0x4f9fb0ff;
  for (int i = std::min(load, balls_to_win) * 18 / balls_to_win; i-- > 0;) {
    const int row = i < 7 ? 0 : i < 13 ? 1 : 2;
    const int place = 2 * (i - row * (15 - row) / 2) + row - 6;
    const Vec at = cart + Vec{static_cast<float>(place) * 6, static_cast<float>(row) * -10 - 2};
    canvas.circle(at, 7.4F, shade(Physics::ball_color(i * 2), -0.45F));
    canvas.circle(at - Vec{0.2F, 0.5F}, 6, Physics::ball_color(i * 2));
  }
  for (const float grow : {2.0F, 0.0F}) {
    canvas.polygon({cart + Vec{-44 - grow, 0}, cart + Vec{44 + grow, 0}, cart + Vec{35 + grow, 36 + grow},
                    cart + Vec{-35 - grow, 36 + grow}},
                   grow > 0 ? art::ink : iron);
    canvas.capsule(cart + Vec{-45, 1}, cart + Vec{45, 1}, 3 + grow, grow > 0 ? art::ink : shade(iron, 0.35F));
  }
  for (const float x : {-22.0F, 22.0F}) {
    canvas.circle(cart + Vec{x, 40}, 10, art::ink);
    canvas.ring(cart + Vec{x, 40}, 5.5F, art::gold, 2.5F);
  }
  canvas.text(cart + Vec{0, 8}, std::to_string(load) + " / " + std::to_string(balls_to_win), art::cream, 18,
              Align::centre);
}

void draw_lantern(Canvas& canvas) {
  constexpr Vec lamp{872, 408};
  canvas.glow(lamp, 105, 0xffb84d70);
  canvas.line(lamp - Vec{0, 44}, lamp, art::ink, 2);
  canvas.rect(lamp - Vec{8, 11}, {16, 23}, art::ink, 5);
  canvas.rect(lamp - Vec{5, 6}, {10, 14}, 0xffe9a3ff, 3);
}

class Dig final : public Game {
 public:
  Dig() : gravel_(build_level(ground_)) {}

  void tick(const Input& input) override {
    brush_.tick(input, {}, ground_, gravel_);
    const bool due =
        input.pressed(Key::space) || (input.held(Key::space) && score_.tick % (ticks_per_second / rate_) == 0);
    if (due && physics_.pour(spout, score_.poured)) ++score_.poured;
    physics_.tick(*ground_);
    score_.scored += physics_.remove_balls([](Vec at) { return std::abs(at.x - cart.x) < 56 && at.y > cart.y + 8; });
    physics_.remove_balls([](Vec at) { return at.y > field.y + 200; });
    score_.ticks_won += int{score_.scored >= balls_to_win};
    ++score_.tick;
  }

  void draw(Canvas& canvas) override {
    draw_scenery(canvas, score_.tick);
    draw_gantry(canvas);
    ground_.draw(canvas);
    draw_lantern(canvas);
    physics_.draw(canvas, ground_.skins());
    draw_hopper(canvas);
    draw_cart(canvas, score_.scored);
    const float hop = score_.ticks_won > 0 ? 12 * std::abs(std::sin(static_cast<float>(score_.tick) / 8)) : 0;
    art::critter(canvas,
                 {.feet = {941, 481 - hop}, .facing = -1, .airborne = hop > 0, .tick = score_.tick, .scale = 1.3F});
    brush_.draw(canvas);
    if (score_.poured == 0) art::badge(canvas, spout + Vec{135, -44}, "Hold Space to pour");
    if (score_.ticks_won > 0 && score_.ticks_won < 4 * ticks_per_second)
      art::banner(canvas, "A full cart!", "Keep digging, or press R to start again");
  }

  void tune() override {
    brush_.tune();
    panel::slider("Balls a second", rate_, 1, 20);
    physics_.tune_balls();
    physics_.tune_gravity();
  }

  [[nodiscard]] std::vector<Control> controls() const override {
    return {
        {"Left drag", "dig"}, {"Right drag", "fill"}, {"Space", "pour balls"}, {"Z", "undo"}, {"Backspace", "rewind"}};
  }

  void report(Report& report) const override {
    report.number("poured", score_.poured);
    report.number("balls", physics_.ball_count());
    report.number("scored", score_.scored);
    report.flag("won", score_.scored >= balls_to_win);
  }

  [[nodiscard]] std::any save() const override { return Saved{must(ground_->snapshot()), physics_.save(), score_}; }
  void restore(const std::any& state) override {
    const auto& saved = std::any_cast<const Saved&>(state);
    must(ground_->restore(saved.ground));
    physics_.restore(saved.bodies);
    score_ = saved.score;
    brush_.lift();
  }
  [[nodiscard]] bool begins_action(const Input& input) const override { return Brush::begins_stroke(input); }
  [[nodiscard]] const Ground* ground() const override { return &ground_; }

  [[nodiscard]] Input demo(int tick) const override {
    constexpr int digging = 120;
    const float part = static_cast<float>(std::min(tick, digging)) / digging;
    const float rest = 1 - part;
    Input input;
    input.pointer = Vec{150, 120} * (rest * rest * rest) + Vec{150, 420} * (3 * rest * rest * part) +
                    Vec{480, 290} * (3 * rest * part * part) + Vec{770, 450} * (part * part * part);
    if (tick > digging) input.pointer = {530, 205};
    input.primary = {tick <= digging, tick == 0};
    input.keys[static_cast<std::size_t>(Key::space)].held = tick > digging / 4;
    return input;
  }

 private:
  struct Score {
    int tick = 0;
    int poured = 0;
    int scored = 0;
    int ticks_won = 0;
  };
  struct Saved {
    Snapshot ground;
    Physics::Saved bodies;
    Score score;
  };

  Ground ground_;
  MaterialId gravel_;
  Physics physics_;
  Brush brush_{50_px};
  Score score_;
  int rate_ = 15;
};

}  // namespace

std::unique_ptr<Game> make_dig() { return std::make_unique<Dig>(); }

}  // namespace karst::sandbox
