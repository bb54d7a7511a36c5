#include "tools/picture.hpp"

#include <array>
#include <cmath>

#include "support/validate.hpp"

namespace karst::test {
namespace {

std::string place(double x, double y) { return " at pixel " + std::to_string(x) + ", " + std::to_string(y); }

/// The distance in pixels to the nearest pixel that is on the other side of the outline than the point's own.
double distance_to_cracks(const Picture& picture, MaterialId material, double x, double y) {
  const auto column = static_cast<std::int32_t>(std::floor(x));
  const auto row = static_cast<std::int32_t>(std::floor(y));
  double nearest = INFINITY;
  for (std::int32_t j = row - 1; j <= row + 1; ++j) {
    for (std::int32_t i = column - 1; i <= column + 1; ++i) {
      if ((picture.at(i, j) == material) == (picture.at(column, row) == material)) continue;
      nearest = std::min(nearest, std::hypot(std::max({i - x, x - i - 1, 0.0}), std::max({j - y, y - j - 1, 0.0})));
    }
  }
  return nearest;
}

std::string stray_fault(const Picture& picture, MaterialId material, const Rings& rings) {
  for (const std::vector<Point>& ring : rings) {
    Point a = ring.back();
    for (const Point b : ring) {
      const int samples = 1 + static_cast<int>(std::hypot(b.x - a.x, b.y - a.y)) / 32;
      for (int k = 0; k < samples; ++k) {
        const double x = std::lerp(a.x, b.x, 1.0 * k / samples) / units_per_pixel;
        const double y = std::lerp(a.y, b.y, 1.0 * k / samples) / units_per_pixel;
        if (distance_to_cracks(picture, material, x, y) >= 1) return "the outline strays" + place(x, y);
      }
      a = b;
    }
  }
  return "";
}

std::string lost_fault(const Picture& picture, MaterialId material, const Rings& rings) {
  for (std::int32_t y = 0; y <= picture.height; ++y) {
    for (std::int32_t x = 0; x <= picture.width; ++x) {
      int own = 0;
      for (const int k : {0, 1, 2, 3}) own += picture.at(x - k % 2, y - k / 2) == material ? 1 : 0;
      if (own % 4 != 0 && distance(rings, x * units_per_pixel, y * units_per_pixel) >= units_per_pixel) {
        return "a corner is lost" + place(x, y);
      }
      // Some part of each pixel keeps its material: the middle, moved away from any one side that differs.
      const MaterialId here = picture.at(x, y);
      const auto away = [&](int i, int j) {
        return 128 + 48 * ((picture.at(x - i, y - j) != here) - (picture.at(x + i, y + j) != here));
      };
      if ((winding(rings, x * 256 + away(1, 0), y * 256 + away(0, 1)) != 0) != (here == material)) {
        return "a pixel is lost" + place(x, y);
      }
    }
  }
  return "";
}

}  // namespace

Picture any_picture(Random& random, int materials) {
  const std::int32_t size = random.between(1, 32);
  Picture picture(size, random.between(1, 32), [](int, int) { return 0; });
  for (int blobs = random.between(0, 6); blobs > 0; --blobs) {
    const Point centre{random.between(0, size), random.between(0, size)};
    const Point reach{random.between(0, 12), random.between(0, 12)};
    const int kind = random.between(0, 2);
    const int material = random.between(0, materials);
    picture = Picture(picture.width, picture.height, [&](int x, int y) {
      const Point p = Point{x, y} - centre;
      const std::array inside{p.x * p.x + p.y * p.y <= reach.x * reach.y,
                              std::abs(p.x) <= reach.x && std::abs(p.y) <= reach.y,
                              std::abs(p.x * reach.y - p.y * (reach.x - 6)) <= 5};
      return inside[kind] ? material : picture.at(x, y);
    });
  }
  const int calm = 1 << random.between(0, 9);
  for (MaterialId& pixel : picture.pixels) {
    if (random.one_in(calm)) pixel = static_cast<MaterialId>(random.between(0, materials));
  }
  return picture;
}

std::string outline_fault(const Picture& picture, MaterialId material, const Shape& shape) {
  const bool alone = std::all_of(picture.pixels.begin(), picture.pixels.end(),
                                 [material](MaterialId id) { return id == material || id == no_material; });
  const Rings rings = rings_of(shape);
  return shape_fault(shape, !alone) + stray_fault(picture, material, rings) + lost_fault(picture, material, rings);
}

}  // namespace karst::test
