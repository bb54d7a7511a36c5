// Anti-aliased coverage of regions and lines on a grid of dots.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace karst::io {

struct Dot {
  double x = 0;
  double y = 0;
};

/// Finds the exact area of each dot that regions cover, by summing their edges' signed areas along each row.
/// Each region carries several values, and a dot gets their sum, weighted by area. So any number of regions takes
/// one pass, and those that share an edge leave no seam.
class AreaScanner {
 public:
  using Values = std::array<float, 8>;

  AreaScanner(int width, int height) : width_(width), height_(height) {}

  /// The edges that follow belong to a region with these values. They run as a shape's rings do.
  void begin_region(const Values& values) { regions_.push_back(values); }
  void add_edge(Dot from, Dot to);

  /// Visits each row, from the top.
  void scan(const std::function<void(int y, std::span<const Values> row)>& visit);

 private:
  struct Edge {
    Dot top;
    Dot bottom;
    float sign = 1;
    std::uint32_t region = 0;
  };

  void deposit(const Edge& edge, int y, std::span<Values> steps) const;

  int width_;
  int height_;
  std::vector<Values> regions_;
  std::vector<Edge> edges_;
};

/// Calls `visit(x, y, coverage)` for the dots of a grid that lie within about `radius` of a segment.
template <class Visit>
void stroke(Dot a, Dot b, double radius, int width, int height, const Visit& visit) {
  const double reach = radius + 0.5;
  const Dot along{b.x - a.x, b.y - a.y};
  const double squared_length = std::max(along.x * along.x + along.y * along.y, 1e-12);
  const auto index = [](double v, int size) { return static_cast<int>(std::clamp<double>(v, 0, size)); };
  const auto x_at = [&](double y) { return a.x + along.x * std::clamp((y - a.y) / along.y, 0.0, 1.0); };
  for (int y = index(std::min(a.y, b.y) - reach, height); y < index(std::max(a.y, b.y) + reach + 1, height); ++y) {
    const double from = along.y == 0 ? a.x : x_at(y + 0.5 - reach);
    const double to = along.y == 0 ? b.x : x_at(y + 0.5 + reach);
    for (int x = index(std::min(from, to) - reach, width); x < index(std::max(from, to) + reach + 1, width); ++x) {
      const Dot p{x + 0.5 - a.x, y + 0.5 - a.y};
      const double t = std::clamp((p.x * along.x + p.y * along.y) / squared_length, 0.0, 1.0);
      const Dot off{p.x - t * along.x, p.y - t * along.y};
      const double coverage = reach - std::sqrt(off.x * off.x + off.y * off.y);
      if (coverage > 0) visit(x, y, static_cast<float>(std::min(coverage, 1.0)));
    }
  }
}

}  // namespace karst::io
