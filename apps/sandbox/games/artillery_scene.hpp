// The level and the pictures of the Artillery game.
#pragma once

#include "framework/ground.hpp"

namespace karst::sandbox::artillery {

inline constexpr float balloon_radius = 15;
inline constexpr Length grenade_radius = 5_px;
inline constexpr int blast_ticks = 50;

struct Blast {
  Vec at;
  float radius = 0;
  int age = 0;
};

/// Gives the material of scorch marks.
MaterialId build_level(Ground& ground);

void draw_scenery(Canvas& canvas, int tick);
void draw_balloon(Canvas& canvas, Vec at, Color color);
void draw_launcher(Canvas& canvas, Vec shoulder, Vec aim);
/// `step` is how far it goes in a tick.
void draw_shell(Canvas& canvas, Vec at, Vec step);
void draw_grenade(Canvas& canvas, Vec at, int ticks_left);
void draw_rope(Canvas& canvas, std::span<const Point> points);
void draw_blast(Canvas& canvas, const Blast& blast);

}  // namespace karst::sandbox::artillery
