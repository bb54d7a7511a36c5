#include "games/artillery_scene.hpp"

#include "framework/art.hpp"
#include "framework/must.hpp"
#include "framework/sketch.hpp"
#include "karst/brush.hpp"

namespace karst::sandbox::artillery {
namespace {

void build_tower(Ground& ground, Point foot) {
  const MaterialId brick = ground.add_material({.name = "brick", .hardness = Hardness::ratio(3, 2)},
                                               {Pattern::bricks, 0xe9d3b4ff, 0x5d4360ff});
  const auto block = [&](Point corner, Point size) { return rect(foot + corner, size); };
  must(ground->fill(block({-24_px, -96_px}, {48_px, 120_px}), brick));
  must(ground->fill(block({-32_px, -120_px}, {64_px, 28_px}), brick));
  for (const Length x : {-19_px, 7_px}) must(ground->dig(block({x, -121_px}, {12_px, 12_px})));
  must(ground->dig(capsule(foot + Point{0_px, -72_px}, foot + Point{0_px, -58_px}, 7_px)));
}

/// A crane to swing from, and a buried plate that shields the ground under it.
void build_steelwork(Ground& ground) {
  const MaterialId steel = ground.add_material({"steel", true}, {Pattern::plain, 0x9fb2c8ff, 0x39435cff});
  must(ground->place(rect({-160_px, 204_px}, {336_px, 14_px}), steel));
  for (int x = 4; x < 170; x += 20) must(ground->erase(circle({px(x), 211_px}, 3_px)));
  must(ground->place(capsule({226_px, 428_px}, {246_px, 436_px}, 3_px), steel));
}

}  // namespace

MaterialId build_level(Ground& ground) {
  const auto add = [&](std::string_view name, Pattern pattern, Color color, Color grass = 0) {
    return ground.add_material({name}, {pattern, color, shade(color, -0.5F), grass});
  };
  constexpr Color grass = 0x8fbf4aff;
  const MaterialId soil = add("earth", Pattern::soil, 0xb86a45ff, grass);
  must(ground->fill(sketch::blob({{-160, 700},
                                  {-160, 340},
                                  {10, 352},
                                  {90, 378},
                                  {190, 372},
                                  {250, 420},
                                  {330, 478},
                                  {440, 470},
                                  {540, 462},
                                  {640, 492},
                                  {740, 470},
                                  {830, 440},
                                  {1120, 430},
                                  {1120, 700}}),
                    soil));

  // A hoodoo on a thin neck, and a cliff whose overhang carries a tower.
  must(ground->fill(sketch::blob({{415, 500},
                                  {462, 440},
                                  {474, 350},
                                  {462, 306},
                                  {396, 296},
                                  {384, 256},
                                  {450, 238},
                                  {530, 236},
                                  {588, 256},
                                  {572, 296},
                                  {508, 306},
                                  {498, 350},
                                  {512, 440},
                                  {560, 500}}),
                    soil));
  must(ground->fill(sketch::blob({{800, 520},
                                  {872, 410},
                                  {872, 320},
                                  {800, 290},
                                  {700, 296},
                                  {664, 258},
                                  {720, 240},
                                  {830, 246},
                                  {900, 214},
                                  {1120, 200},
                                  {1120, 520}}),
                    soil));
  const MaterialId sand = add("sandstone", Pattern::sand, 0xe3a567ff, grass);
  const MaterialId clay = add("clay", Pattern::soil, 0x94494cff, grass);
  int seed = 0;
  for (const auto& [material, height] :
       {std::pair{sand, 276.0F}, {soil, 312.0F}, {sand, 408.0F}, {soil, 432.0F}, {clay, 492.0F}})
    must(ground->paint(sketch::stratum(height, 8, ++seed), material));
  build_tower(ground, {744_px, 240_px});
  build_steelwork(ground);

  const MaterialId bedrock = ground.add_material({"bedrock", true}, {Pattern::rock, 0x5f5786ff, 0x2a2143ff});
  must(ground->place(sketch::stratum(540, 9, 11), bedrock));
  must(ground->place(sketch::boulder({110, 530}, {84, 50}, 4), bedrock));
  must(ground->place(sketch::boulder({880, 540}, {70, 44}, 9), bedrock));
  must(make_original(*ground));
  return add("scorch", Pattern::soil, 0x4d3138ff);
}

void draw_scenery(Canvas& canvas, int tick) {
  const auto time = static_cast<float>(tick);
  art::sky(canvas, 0x35307aff, 0xc76a96ff, 0xffcf8aff, 400);
  for (int i = 0; i < 46; ++i) {
    const float depth = chance(i, 2);
    canvas.circle({field.x * chance(i, 1), 130 * depth}, 0.7F + 0.7F * chance(i, 3),
                  fade(art::cream, 0.9F - 0.8F * depth));
  }
  art::sun(canvas, {300, 312}, 44, 0xfff0c2ff);
  art::clouds(canvas, 120, 210, 0xe79aa8ff, time / 16);
  art::ridge(canvas, {392, 105, 290, 0xd98c94ff, 5});
  art::ridge(canvas, {432, 90, 360, 0xa5678fff, 12});
  art::ridge(canvas, {474, 64, 300, 0x6c4a80ff, 7, true});
}

void draw_balloon(Canvas& canvas, Vec at, Color color) {
  constexpr float r = balloon_radius;
  canvas.polyline(std::array{at + Vec{0, r}, at + Vec{2, r + 12}, at + Vec{-2, r + 21}, at + Vec{1, r + 30}},
                  art::cream);
  canvas.polygon({at + Vec{0, r}, at + Vec{4, r + 7}, at + Vec{-4, r + 7}}, shade(color, -0.3F));
  canvas.ellipse(at, {r + 0.5F, r + 3.5F}, art::ink);
  canvas.ellipse(at, {r - 1, r + 2}, shade(color, -0.18F));
  canvas.ellipse(at - Vec{1, 1.5F}, {r - 3, r - 0.5F}, color);
  canvas.ellipse(at - Vec{5.5F, 7}, {2.5F, 4.5F}, shade(color, 0.8F), 0.6F);
}

void draw_launcher(Canvas& canvas, Vec shoulder, Vec aim) {
  for (const float grow : {1.5F, 0.0F}) {
    canvas.capsule(shoulder - aim * 12, shoulder + aim * 29, 4 + grow, grow > 0 ? art::ink : 0x6f7fa8ff);
    const Vec across = Vec{-aim.y, aim.x} * 3.5F;
    canvas.capsule(shoulder + aim * 31 - across, shoulder + aim * 31 + across, 2.2F + grow,
                   grow > 0 ? art::ink : 0xe2574cff);
  }
}

void draw_shell(Canvas& canvas, Vec at, Vec step) {
  for (int i = 8; i > 0; --i) {
    const auto back = static_cast<float>(i);
    canvas.circle(at - step * (back / 3), 4.4F - back / 2.4F, mix(art::cream, 0xff8a3d60, back / 8));
  }
  canvas.circle(at, 5, art::ink);
}

void draw_grenade(Canvas& canvas, Vec at, int ticks_left) {
  const float radius = pixels(grenade_radius);
  canvas.circle(at, radius + 1, art::ink);
  canvas.circle(at, radius - 0.5F, ticks_left < 60 && ticks_left % 12 < 6 ? 0xe2574cff : 0x6fa84fff);
  canvas.text(at - Vec{0, 24}, std::to_string(ticks_left / 60 + 1), art::cream, 14, Align::centre);
}

void draw_rope(Canvas& canvas, std::span<const Point> points) {
  if (points.empty()) return;
  const std::vector<Vec> line(points.begin(), points.end());
  canvas.polyline(line, art::ink, 4);
  canvas.polyline(line, art::gold, 2);
  canvas.circle(line.front(), 3.5F, art::ink);
}

void draw_blast(Canvas& canvas, const Blast& blast) {
  const auto age = static_cast<float>(blast.age);
  const float part = age / blast_ticks;
  const auto seed = static_cast<int>(blast.at.x);
  if (part < 0.5F) canvas.glow(blast.at, blast.radius * 2.4F, fade(0xffd27aff, 0.9F - 1.8F * part));
  for (const float core : {1.0F, 0.62F}) {
    for (int i = 0; i < 9; ++i) {
      const Vec way =
          direction(static_cast<float>(i) * 0.7F + chance(seed)) * (i == 8 ? 0 : 0.3F + 0.6F * chance(seed, i));
      const Color fire = core < 1 ? 0xffe9a3ff : 0xff8a3dff;
      canvas.circle(blast.at + way * (blast.radius * core * (0.4F + std::sqrt(part))) - Vec{0, 26 * part},
                    blast.radius * core * (0.3F + 0.2F * chance(i, seed)) * (1 - part),
                    mix(fire, shade(0x8a7090ff, 0.6F - 0.6F * core), 2.6F * part - 0.5F));
    }
  }
  for (int i = 0; i < 18; ++i) {
    const Vec way = direction(2 * pi * chance(i, seed + 1)) * (blast.radius * (0.05F + 0.1F * chance(i, seed + 2)));
    canvas.circle(blast.at + way * age + Vec{0, age * (0.09F * age - 1.5F)}, (1.5F + 2 * chance(i)) * (1 - part),
                  i % 3 == 0 ? art::gold : 0x5a3438ff);
  }
}

}  // namespace karst::sandbox::artillery
