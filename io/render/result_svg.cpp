// The SVG picture of a run.
#include "files/failure.hpp"
#include "karst/io/run.hpp"
#include "scene/stage.hpp"
#include "svg_writer.hpp"
#include "view.hpp"

namespace karst::io {
namespace {

std::string pen(std::uint32_t color, std::string_view width) {
  return R"( fill="none" stroke-linecap="round")" + svg_paint("stroke", color) + " stroke-width=\"" +
         std::string(width) + "\"";
}

/// Defines a gradient over the whole view, and gives the attribute that fills with it.
std::string gradient_fill(SvgWriter& svg, const std::string& id, const Scene::Gradient& gradient, const Box& view) {
  svg << "<linearGradient id=\"" << id << R"(" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1=")" << pixels(view.min.y)
      << "\" y2=\"" << pixels(view.max.y) << "\">"
      << "<stop offset=\"0\"" << svg_paint("stop-color", gradient.top, "stop-opacity") << "/>"
      << "<stop offset=\"1\"" << svg_paint("stop-color", gradient.bottom, "stop-opacity") << "/></linearGradient>\n";
  return " fill=\"url(#" + id + ")\"";
}

void write_background(SvgWriter& svg, const Scene& scene, const Box& view) {
  const std::string sky = gradient_fill(svg, "background", scene.background, view);
  const Point size = view.max - view.min;
  svg << "<rect" << sky << " x=\"" << pixels(view.min.x) << "\" y=\"" << pixels(view.min.y) << "\" width=\""
      << pixels(size.x) << "\" height=\"" << pixels(size.y) << "\"/>\n";
  if (!scene.cave_color.visible()) return;
  svg.shape(Where{}.take(scene.start.outline()), gradient_fill(svg, "caves", scene.cave_color, view), "caves");
}

void write_actor(SvgWriter& svg, const Scene::Actor& actor, const Outcome::Track& track, std::uint32_t color) {
  const std::vector<Point> way = way_of(actor, track);
  svg.begin_path(pen(color, "2"));
  svg.line(way);
  svg.ring(actor.character.hull.corners(), way.back());
  svg.end_path(actor.name);
  for (const Outcome::Event& event : track.events) {
    svg.begin_path(pen(event_color, "5"));
    svg.line(std::array{way.at(event.frame + 1), way.at(event.frame + 1)});
    svg.end_path("frame " + std::to_string(event.frame));
  }
}

}  // namespace

Status write_svg(std::ostream& out, const Scene& scene, const Outcome& outcome) {
  return guarded("", [&] {
    const Box view = view_of(scene, outcome);
    SvgWriter svg(out, view, pixel_shift);
    write_background(svg, scene, view);
    for (int number = 1; number <= scene.terrain.material_count(); ++number) {
      const auto id = static_cast<MaterialId>(number);
      if (scene.terrain.twice_area(id) == 0) continue;
      const Material material = scene.terrain.material(id);
      svg.shape(Where{}.take(scene.terrain.outline(id)), svg_paint("fill", material.color), material.name);
    }
    for (const Scene::Platform& platform : scene.platforms) {
      svg.shape(platform.shape, pen(platform_color, "1"), platform.name);
      svg.shape(platform.shape, svg_paint("fill", platform_color), platform.name, travel(platform, scene.frames));
    }
    for (std::size_t i = 0; i < std::min(scene.actors.size(), outcome.actors.size()); ++i) {
      write_actor(svg, scene.actors[i], outcome.actors[i], actor_color(i));
    }
    svg.finish();
  });
}

}  // namespace karst::io
