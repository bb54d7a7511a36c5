#include "classes/material.hpp"

#include "classes/classes.hpp"
#include "ground/units.hpp"

namespace karst::godot {

Paint texture_paint(const Variant& texture, double scale) {
  const auto size = texture.call("get_size"_name).as<Vector2>();
  return {{}, texture, Vector2{(std::max)(size.x, 1.0F), (std::max)(size.y, 1.0F)} * static_cast<float>(scale)};
}

Material MaterialSettings::rules(std::string_view name) const {
  return {.name = name,
          .indestructible = indestructible,
          .hazard = hazard,
          .color = static_cast<std::uint32_t>(Variant(color).call("clamp"_name).call("to_rgba32"_name).integer()),
          .hardness = Hardness::from_steps(std::llround(hardness * Hardness::steps_per_one)),
          .can_fall = can_fall};
}

Paint MaterialSettings::paint() const {
  return texture.object() ? texture_paint(texture, texture_scale) : Paint{color};
}

std::optional<Strip> MaterialSettings::rim(MaterialId id) const {
  if (to_length(rim_width) == Length()) return {};
  return Strip{{.inner = to_length(rim_width), .edges = StripEdges::dug, .materials = {id}}, {rim_color}};
}

std::optional<Strip> MaterialSettings::edge(MaterialId id) const {
  Paint look = edge_texture.object() ? texture_paint(edge_texture, 1) : Paint{.size = {}};
  const Length width = (std::min)(to_length(edge_width > 0 ? edge_width : look.size.y), max_strip_reach);
  if (width == Length()) return {};
  look.color = edge_color;
  if (edge_texture.object()) {
    look.inset = 0.5F / look.size.y;
    look.size = look.size * (to_pixels(width) / look.size.y);
  }
  const Length outer = to_length(to_pixels(width) * edge_overhang);
  return Strip{{.outer = outer,
                .inner = width - outer,
                .edges = StripEdges::original,
                .materials = {id},
                .spread = to_angle(edge_spread * pi / 180),
                .upright = edge_spread <= 75},
               look};
}

void bind_material() {
  using M = MaterialSettings;
  const Hint any_texture{Hint::resource, "Texture2D"};
  Binding<MaterialResource> b("What one kind of ground looks like, and how it acts.",
                              "List materials in [member KarstTerrain2D.materials]. A change shows at once in every "
                              "terrain that uses the material. Its [member Resource.resource_name] is its name.");
  b.after_setting(&MaterialResource::on_changed);
  b.field("color", &M::color, {}, "The colour of ground that has no texture.");
  b.field("texture", &M::texture, any_texture, "It repeats over the ground. An [AtlasTexture] cannot.");
  b.number("texture_scale", &M::texture_scale, {0.01, 256},
           "The pixels of ground for each of the texture: 0.01 to 256.");
  b.number("hardness", &M::hardness, {1.0 / 256, 16384, "0.00390625,exp"},
           "What a pixel of it costs a [method KarstTerrain2D.blast], where air costs 1: from 1/256 to 16,384.");
  b.field("indestructible", &M::indestructible, {},
          "Digging and blasts leave it alone, and it holds up the ground that it touches. Once a terrain that has "
          "such ground has been edited, this cannot be turned off there.");
  b.field("can_fall", &M::can_fall, {}, "With [member indestructible]: it holds nothing up, and falls when dug free.");
  b.field("hazard", &M::hazard, {}, "A [KarstCharacter2D] reports touching it.");
  b.field("occludes", &M::occludes, {}, "Whether it casts shadows. See [member KarstTerrain2D.occluders_enabled].");

  b.group("Edge", "edge_");
  b.field("edge_texture", &M::edge_texture, any_texture,
          "A strip along the surface that has not been dug, such as grass. It repeats sideways.");
  b.field("edge_color", &M::edge_color, {}, "The strip's colour, or the tint of its texture.");
  b.number("edge_width", &M::edge_width, {0, 256, "0.1,suffix:px"},
           "Up to 256 px. At 0 it is the height of [member edge_texture], and without one there is no strip.");
  b.number("edge_overhang", &M::edge_overhang, {0, 1}, "The part of the strip that lies outside the ground: 0 to 1.");
  b.number("edge_spread", &M::edge_spread, {0, 180, "1,degrees"},
           "The steepest slope that has the strip, in degrees. At 180 it goes all round.");
  b.group("Rim", "rim_");
  b.field("rim_color", &M::rim_color, {}, "The colour of the band inside edges that have been dug.");
  b.number("rim_width", &M::rim_width, {0, 256, "0.1,suffix:px"}, "The width of that band: 0, for none, to 256 px.");

  b.group("Physics");
  b.field("collision_layer", &M::collision_layer, {Hint::physics_layers},
          "The physics layers that it is on. With none, bodies pass through it.");
  b.number("friction", &M::friction, {0, 1}, "As [member PhysicsMaterial.friction]: 0 to 1.");
  b.number("bounce", &M::bounce, {0, 1}, "As [member PhysicsMaterial.bounce]: 0 to 1.");
  b.number("density", &M::density, {0.01, 1000, "0.01,exp"},
           "The kilograms that a loose square of 32 px weighs: 0.01 to 1,000.");
  b.finish();
}

}  // namespace karst::godot
