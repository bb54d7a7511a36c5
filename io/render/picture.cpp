// The raster picture of a run.
#include <algorithm>
#include <cmath>

#include "artwork.hpp"
#include "files/failure.hpp"
#include "karst/io/run.hpp"
#include "raster.hpp"
#include "scene/stage.hpp"
#include "view.hpp"

namespace karst::io {
namespace {

/// Premultiplied, with each channel from 0 to 1.
struct Color {
  std::array<float, 4> rgba{};

  static Color from_bytes(const std::uint8_t* bytes) {
    constexpr float level = 1.0F / 255;
    const float alpha = level * bytes[3];
    return {{level * alpha * bytes[0], level * alpha * bytes[1], level * alpha * bytes[2], alpha}};
  }
  static Color from_hex(std::uint32_t hex) {
    const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(hex >> shift); };
    return from_bytes(std::array{byte(24), byte(16), byte(8), byte(0)}.data());
  }
  void store(std::uint8_t* bytes) const {
    const auto byte = [](float level) { return static_cast<std::uint8_t>(std::clamp(level + 0.5F, 0.0F, 255.0F)); };
    const float unmultiply = rgba[3] > 0.001F ? 255 / rgba[3] : 0;
    for (std::size_t i = 0; i < 3; ++i) bytes[i] = byte(rgba[i] * unmultiply);
    bytes[3] = byte(rgba[3] * 255);
  }

  friend Color operator*(Color color, float factor) {
    for (float& channel : color.rgba) channel *= factor;
    return color;
  }
  friend Color operator+(Color a, const Color& b) {
    for (std::size_t i = 0; i < 4; ++i) a.rgba[i] += b.rgba[i];
    return a;
  }
  [[nodiscard]] Color over(const Color& below) const { return *this + below * (1 - rgba[3]); }
};

/// What the scanner sums for each dot, after the four channels of the materials' colours.
enum Channel : std::uint8_t { ground_share = 4, artwork_share, platform_share, cave_share };

AreaScanner::Values covering(Channel channel, const Color& color = {}) {
  AreaScanner::Values values{color.rgba[0], color.rgba[1], color.rgba[2], color.rgba[3]};
  values[channel] = 1;
  return values;
}

/// An image of the right size, still without its pixels.
Image measure(const Box& view, double scale) {
  const auto dots = [&](std::int32_t length) { return std::max(1.0, std::ceil(length * scale / units_per_pixel)); };
  if (!(scale > 0 && scale <= 256)) Where{}.fail("the scale of a picture must be above 0 and at most 256");
  const double width = dots(view.max.x - view.min.x);
  const double height = dots(view.max.y - view.min.y);
  constexpr int max_side = 1'000'000;  // What libpng reads unless it is told otherwise.
  if (width * height > max_image_pixels || std::max(width, height) > max_side) {
    Where{}.fail("the picture is too large: it would have " + std::to_string(std::llround(width)) + " x " +
                 std::to_string(std::llround(height)) + " pixels, and the limit is " +
                 std::to_string(max_image_pixels) + " in all and " + std::to_string(max_side) +
                 " a side; draw it at a smaller scale, or as SVG");
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

class Painter {
 public:
  Painter(const Box& view, double scale)
      : origin_(view.min),
        scale_(scale),
        image_(measure(view, scale)),
        scanner_(image_.width, image_.height),
        rim_(index(0, image_.height)) {
    image_.rgba.resize(4 * rim_.size());
  }

  /// Leaves an image's colours in the picture, for `paint_regions` to show where its ground remains.
  void underlay(const Scene::Layer& layer) {
    const Image& source = *layer.image;
    const std::vector<MaterialId>& solid = layer.pixels;
    if (solid.size() != source.rgba.size() / 4) Where{}.fail("a layer needs a material for each pixel of its image");
    const double dots_per_pixel = scale_ * layer.pixel_size.units() / units_per_pixel;
    const Dot corner = dot(layer.at);
    const auto first = [](double start) { return std::max(0, static_cast<int>(start)); };
    const auto last = [&](double start, int count, int size) {
      return std::min(size, static_cast<int>(std::ceil(start + count * dots_per_pixel)));
    };
    const auto sampled = [&](int at, double start, int count) {
      return std::clamp(static_cast<int>((at + 0.5 - start) / dots_per_pixel), 0, count - 1);
    };
    const int x_end = last(corner.x, source.width, image_.width);
    const int y_end = last(corner.y, source.height, image_.height);
    for (int y = first(corner.y); y < y_end; ++y) {
      const int v = sampled(y, corner.y, source.height);
      for (int x = first(corner.x); x < x_end; ++x) {
        const int u = sampled(x, corner.x, source.width);
        std::uint8_t* target = pixel(x, y);
        const std::ptrdiff_t own = std::ptrdiff_t{v} * source.width + u;
        const std::ptrdiff_t from = solid[own] ? own : target[3] ? -1 : solid_neighbour(source, solid, u, v);
        if (from < 0) continue;
        std::copy_n(&source.rgba[4 * from], 3, target);
        target[3] = 0xff;
      }
    }
  }

  void add_region(const Shape& shape, const AreaScanner::Values& values, Point offset = {}) {
    scanner_.begin_region(values);
    for_each_edge(shape, offset, [&](Dot a, Dot b) { scanner_.add_edge(a, b); });
  }

  /// Flat colour reads as ground once it darkens towards its outline.
  void add_rim(const Shape& shape) {
    for_each_edge(shape, {}, [&](Dot a, Dot b) {
      stroke(a, b, 1.25, image_.width, image_.height, [&](int x, int y, float coverage) {
        rim_[index(x, y)] = std::max(rim_[index(x, y)], static_cast<std::uint8_t>(255 * coverage));
      });
    });
  }

  void paint_regions(const Scene::Gradient& background, const Scene::Gradient& cave_color) {
    const Color platform = Color::from_hex(platform_color);
    scanner_.scan([&](int y, std::span<const AreaScanner::Values> row) {
      const Color sky = color_at(background, y);
      const Color cave = color_at(cave_color, y);
      for (int x = 0; x < image_.width; ++x) {
        const auto share = [&](Channel channel) { return std::clamp(row[x][channel], 0.0F, 1.0F); };
        // Of what the ground leaves open, the part that it once covered. Otherwise caves would show at every edge.
        const float dug =
            std::max(share(cave_share) - share(ground_share), 0.0F) / std::max(1 - share(ground_share), 0.002F);
        const Color scenery = ground_color(x, y, row[x]).over((cave * dug).over(sky));
        (platform * share(platform_share)).over(scenery).store(pixel(x, y));
      }
    });
  }

  void paint_outline(const Shape& shape, std::uint32_t color) {
    for_each_edge(shape, {}, [&](Dot a, Dot b) { paint_segment(a, b, 0.5, color); });
  }

  void paint_line(std::span<const Point> points, double radius, std::uint32_t color) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point before = points[i == 0 ? 0 : i - 1];
      if (i == 0 || before != points[i]) paint_segment(dot(before), dot(points[i]), radius, color);
    }
  }

  Image finish() { return std::move(image_); }

 private:
  /// A smooth outline takes in corners of pixels that are not solid, and whose own colour is anything.
  static std::ptrdiff_t solid_neighbour(const Image& source, std::span<const MaterialId> solid, int u, int v) {
    for (const int dv : {0, 1, -1}) {
      for (const int du : {0, 1, -1}) {
        if (u + du < 0 || u + du >= source.width || v + dv < 0 || v + dv >= source.height) continue;
        const std::ptrdiff_t at = std::ptrdiff_t{v + dv} * source.width + u + du;
        if (solid[at]) return at;
      }
    }
    return -1;
  }

  [[nodiscard]] Color color_at(const Scene::Gradient& gradient, int y) const {
    const float depth = (static_cast<float>(y) + 0.5F) / static_cast<float>(image_.height);
    return Color::from_hex(gradient.top) * (1 - depth) + Color::from_hex(gradient.bottom) * depth;
  }

  Color ground_color(int x, int y, const AreaScanner::Values& sums) {
    const float ground = sums[ground_share];
    if (ground < 0.002F) return {};
    const std::uint8_t* underlaid = pixel(x, y);
    const float artwork = underlaid[3] ? std::clamp(sums[artwork_share], 0.0F, ground) : 0;
    const float shade = 1 - 0.3F / 255 * static_cast<float>(rim_[index(x, y)]);
    const Color flat{{sums[0] * shade, sums[1] * shade, sums[2] * shade, sums[3]}};
    return flat * (1 - artwork / ground) + Color::from_bytes(underlaid) * artwork;
  }

  void paint_segment(Dot a, Dot b, double radius, std::uint32_t color) {
    const Color ink = Color::from_hex(color);
    stroke(a, b, radius, image_.width, image_.height, [&](int x, int y, float coverage) {
      (ink * coverage).over(Color::from_bytes(pixel(x, y))).store(pixel(x, y));
    });
  }

  template <class Visit>
  void for_each_edge(const Shape& shape, Point offset, const Visit& visit) const {
    for (const Ring& ring : shape.rings()) {
      Point before = shape.points(ring).back();
      for (const Point p : shape.points(ring)) visit(dot(std::exchange(before, p) + offset), dot(p + offset));
    }
  }

  [[nodiscard]] Dot dot(Point p) const {
    return {(p.x - origin_.x) * scale_ / units_per_pixel, (p.y - origin_.y) * scale_ / units_per_pixel};
  }
  [[nodiscard]] std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * image_.width + x; }
  std::uint8_t* pixel(int x, int y) { return &image_.rgba[4 * index(x, y)]; }

  Point origin_;
  double scale_;
  Image image_;
  AreaScanner scanner_;
  std::vector<std::uint8_t> rim_;
};

void paint_scenery(Painter& painter, const Scene& scene) {
  for (const Scene::Layer& layer : scene.layers) {
    if (layer.image) painter.underlay(layer);
  }
  painter.add_region(remaining_artwork(scene), covering(artwork_share));
  for (int number = 1; number <= scene.terrain.material_count(); ++number) {
    const auto id = static_cast<MaterialId>(number);
    if (scene.terrain.twice_area(id) == 0) continue;
    const Shape outline = Where{}.take(scene.terrain.outline(id));
    painter.add_region(outline, covering(ground_share, Color::from_hex(scene.terrain.material(id).color)));
    painter.add_rim(outline);
  }
  for (const Scene::Platform& platform : scene.platforms) {
    painter.add_region(platform.shape, covering(platform_share), travel(platform, scene.frames));
  }
  if (scene.cave_color.visible()) painter.add_region(Where{}.take(scene.start.outline()), covering(cave_share));
  painter.paint_regions(scene.background, scene.cave_color);
  for (const Scene::Platform& platform : scene.platforms) painter.paint_outline(platform.shape, platform_color);
}

void paint_actor(Painter& painter, const Scene::Actor& actor, const Outcome::Track& track, std::uint32_t color) {
  const std::vector<Point> way = way_of(actor, track);
  std::vector<Point> body;
  for (const Point corner : actor.character.hull.corners()) body.push_back(way.back() + corner);
  body.push_back(body.front());
  // A dark casing keeps the line visible on any ground.
  for (const auto& [radius, ink] : {std::pair{1.9, 0x1c1f2bffU}, std::pair{1.1, color}}) {
    painter.paint_line(way, radius, ink);
    painter.paint_line(body, radius, ink);
  }
  for (const Outcome::Event& event : track.events) painter.paint_line({&way.at(event.frame + 1), 1}, 2.5, event_color);
}

}  // namespace

Status check_picture(const Scene& scene, double scale) {
  return guarded("", [&] { measure(view_of(scene, {}), scale); });
}

Result<Image> draw(const Scene& scene, const Outcome& outcome, double scale) {
  return guarded("", [&] {
    Painter painter(view_of(scene, outcome), scale);
    paint_scenery(painter, scene);
    for (std::size_t i = 0; i < std::min(scene.actors.size(), outcome.actors.size()); ++i) {
      paint_actor(painter, scene.actors[i], outcome.actors[i], actor_color(i));
    }
    return painter.finish();
  });
}

}  // namespace karst::io
