// The runner: a fox cub in a scarf, who curls up to jump and to roll.
#include "framework/art.hpp"
#include "games/pen.hpp"
#include "games/runner/runner_art.hpp"

namespace karst::sandbox::runner_art {
namespace {

constexpr Color fur = 0xf4701fff;
constexpr Color scarf = 0x3b3fa8ff;

void wake(Canvas& canvas, const Figure& figure, float pace) {
  for (std::size_t i = 1; i < figure.wake.size(); ++i) {
    const float left = 1 - static_cast<float>(i) / static_cast<float>(figure.wake.size());
    canvas.circle(figure.wake[i], 4 + 11 * left, fade(art::cream, 0.3F * left * pace * pace));
  }
}

void leg(const Pen& pen, float phase, float pace, Color color) {
  const Vec foot{std::cos(phase) * 11 * pace, 15.5F + std::min(0.0F, std::sin(phase)) * 8 * pace};
  pen.capsule({0, 7}, foot, 2.2F, color);
  pen.ellipse(foot + Vec{2, 0}, {4.6F, 2.7F}, art::ink);
}

void head(const Pen& pen, bool blinks) {
  pen.polygon({{0, -7}, {5, -19}, {9, -4}}, shade(fur, -0.25F));
  pen.polygon({{-10, -3}, {-9, -20}, {1, -8}}, fur);
  pen.polygon({{-7.5F, -7}, {-7.5F, -15.5F}, {-2.5F, -9}}, art::ink);
  pen.ellipse({}, {11, 9.5F}, fur);
  pen.polygon({{-13, 5}, {-6, 1}, {16, 2}, {9, 8}, {-2, 9.5F}}, art::cream);
  pen.polygon({{5, -5}, {16, 1}, {15, 3}, {3, 3}}, fur);
  pen.circle({15.5F, 1.8F}, 2, art::ink);
  pen.ellipse({4.5F, -2}, {1.9F, blinks ? 0.5F : 2.9F}, art::ink);
  if (!blinks) pen.circle({5, -3.1F}, 0.8F, 0xffffffff);
}

void on_foot(const Pen& pen, float stride, float pace, std::int64_t tick) {
  const auto time = static_cast<float>(tick);
  const Pen body = pen.part({0, 6 + pace * std::sin(2 * stride)}, 0.4F * pace);
  const Pen tail = body.part({-5, 0}, 0.7F - 0.8F * pace + 0.14F * std::sin(time * 0.1F + stride));
  tail.ellipse({-12, 0}, {13, 7}, fur);
  tail.polygon({{-18, -6}, {-31, -2}, {-19, 5.8F}, {-16, 0}}, art::cream);
  leg(pen.part({2, 0}), stride + pi, pace, shade(fur, -0.4F));
  body.ellipse({0, -4}, {7.5F, 9}, fur);
  body.ellipse({3, -3}, {4, 6.5F}, art::cream);
  leg(pen.part({-2, 0}), stride, pace, shade(fur, -0.15F));
  body.capsule({-1, -7}, {-1 - 7 * pace * std::cos(stride), -1}, 2, shade(fur, -0.25F));
  Vec knot{-4, -11};
  for (int i = 0; i < 4; ++i) {
    const Vec next =
        knot + direction(1.9F + pace * (1 + 0.5F * std::sin(time * 0.6F - static_cast<float>(i)))) * (3 + 3 * pace);
    body.capsule(knot, next, 2.1F, scarf);
    knot = next;
  }
  body.capsule({-5, -11}, {5, -10}, 2.8F, scarf);
  head(body.part({1, -20}, -0.3F * pace), tick % 200 < 6);
}

void curled(const Pen& pen) {
  pen.circle({}, 17, fur);
  for (int i = 0; i < 7; ++i) {
    const auto along = static_cast<float>(i);
    pen.circle(direction(1 + along * 0.36F) * 11, 7 - along * 0.4F, i < 4 ? shade(fur, -0.15F) : art::cream);
  }
  pen.capsule({-2, 4}, {8, 7}, 2.5F, scarf);
  head(pen.part({4, -2}, 0.6F, 0.85F), true);
}

void burst(Canvas& canvas, Vec at, float age) {
  for (int i = 0; i < 10; ++i)
    canvas.circle(at + direction(static_cast<float>(i) * pi / 5) * (8 + 56 * std::sqrt(age)), 9 * (1 - age),
                  i % 2 == 0 ? fur : art::cream);
}

}  // namespace

void runner(Canvas& canvas, const Race::Progress& progress, const Figure& figure) {
  const Character& character = progress.runner;
  if (progress.down > 0)
    return burst(canvas, character.position, 1 - static_cast<float>(progress.down) / Race::respawn_ticks);

  const float pace = std::min(length(figure.wake[0] - figure.wake[1]) / 6, 1.0F);
  wake(canvas, figure, pace);
  const Pen pen{canvas, character.position, figure.turn, figure.facing};
  if ((character.grounded() && !character.rolling) || progress.tick < 10) {
    const float own_pace = std::min(static_cast<float>(std::abs(character.ground_speed.fine)) / Speed(5_px).fine, 1.0F);
    on_foot(pen.part({0, -3}, 0, 1.17F), figure.stride, own_pace, progress.tick);
  } else {
    curled(pen.part({}, static_cast<float>(progress.tick) * 0.35F));
  }
}

}  // namespace karst::sandbox::runner_art
