// The SVG picture of a run.
#include "files/failure.hpp"
#include "karst/io/run.hpp"
#include "scene/stage.hpp"
#include "svg_writer.hpp"
#include "view.hpp"

namespace karst::io {
namespace {

std::string in_pixels(std::int32_t unit_count) { return to_string(pixels(unit_count)); }

/// Defines a gradient over the whole view, and gives the attribute that fills with it.
Attributes::value_type gradient_fill(SvgWriter& svg, const std::string& id, const Scene::Gradient& gradient,
                                     const Box& view) {
  const pugi::xml_node definition = svg.add("linearGradient", {{"id", id},
                                                               {"gradientUnits", "userSpaceOnUse"},
                                                               {"x1", "0"},
                                                               {"x2", "0"},
                                                               {"y1", in_pixels(view.min.y)},
                                                               {"y2", in_pixels(view.max.y)}});
  svg.add("stop", svg_stop(0, gradient.top), definition);
  svg.add("stop", svg_stop(1, gradient.bottom), definition);
  return {"fill", "url(#" + id + ")"};
}

void write_background(SvgWriter& svg, const Scene& scene, const Box& view) {
  const Point size = view.max - view.min;
  svg.add("rect", {gradient_fill(svg, "background", scene.background, view),
                   {"x", in_pixels(view.min.x)},
                   {"y", in_pixels(view.min.y)},
                   {"width", in_pixels(size.x)},
                   {"height", in_pixels(size.y)}});
  if (!scene.cave_color.visible()) return;
  svg.shape(Where{}.take(scene.start.outline()), {gradient_fill(svg, "caves", scene.cave_color, view)}, "caves");
}

void write_actor(SvgWriter& svg, const Scene::Actor& actor, const Outcome::Track& track, std::uint32_t color) {
  const std::vector<Point> way = way_of(actor, track);
  svg.line(way);
  svg.ring(actor.character.hull.corners(), way.back());
  svg.path(svg_pen(color, {2}), actor.name);
  for (const Outcome::Event& event : track.events) {
    svg.line(std::array{way.at(event.frame + 1), way.at(event.frame + 1)});
    svg.path(svg_pen(event_color, {5}), "frame " + std::to_string(event.frame));
  }
}

}  // namespace

Status write_svg(std::ostream& out, const Scene& scene, const Outcome& outcome) {
  return guarded("", [&] {
    const Box view = view_of(scene, outcome);
    SvgWriter svg(view, pixel_shift);
    write_background(svg, scene, view);
    for (int number = 1; number <= scene.terrain.material_count(); ++number) {
      const auto id = static_cast<MaterialId>(number);
      if (scene.terrain.twice_area(id) == 0) continue;
      const Material material = scene.terrain.material(id);
      svg.shape(Where{}.take(scene.terrain.outline(id)), svg_fill(material.color), material.name);
    }
    for (const Scene::Platform& platform : scene.platforms) {
      svg.shape(platform.shape, svg_pen(platform_color, {1}), platform.name);
      svg.shape(platform.shape, svg_fill(platform_color), platform.name, travel(platform, scene.frames));
    }
    for (std::size_t i = 0; i < std::min(scene.actors.size(), outcome.actors.size()); ++i) {
      write_actor(svg, scene.actors[i], outcome.actors[i], actor_color(i));
    }
    svg.write(out);
  });
}

}  // namespace karst::io
