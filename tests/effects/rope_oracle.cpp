#include "rope_oracle.hpp"

#include <algorithm>

#include "karst/triangulate.hpp"
#include "support/must.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

std::int64_t turn_of(Point a, Point b, Point c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// By separating lines: the triangle's three sides, and the segment's own.
bool enters(const std::vector<Point>& triangle, Point a, Point b) {
  int left = 0;
  int right = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Point p = triangle[i];
    const Point q = triangle[(i + 1) % 3];
    if (turn_of(p, q, a) <= 0 && turn_of(p, q, b) <= 0) return false;
    left += turn_of(a, b, p) > 0;
    right += turn_of(a, b, p) < 0;
  }
  return left > 0 && right > 0;
}

Rings triangles_near(const Shape& ground, std::span<const Point> line) {
  static Shape last_ground;
  static Rings all;
  if (!(last_ground == ground)) {
    const Triangles triangles = must(triangulate(ground));
    all = triangles_of(triangles.vertices, triangles.indices);
    last_ground = ground;
  }
  Box box;
  for (const Point p : line) box.include(p);
  Rings near;
  for (const std::vector<Point>& triangle : all) {
    Box own;
    for (const Point p : triangle) own.include(p);
    if (own.meets(box)) near.push_back(triangle);
  }
  return near;
}

/// Which of the rays that go down from the triangles' centres a line crosses, in order, less those that it crosses
/// straight back. Two lines can be bent into each other exactly if these are the same.
std::vector<int> crossing_word(const Rings& triangles, std::span<const Point> line) {
  std::vector<int> word;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point a = line[i - 1];
    const Point b = line[i];
    std::vector<std::pair<double, int>> crossed;
    for (std::size_t k = 0; k < triangles.size(); ++k) {
      const std::vector<Point>& t = triangles[k];
      const double x = 0.31415 * t[0].x + 0.271828 * t[1].x + 0.414022 * t[2].x;
      const double y = 0.31415 * t[0].y + 0.271828 * t[1].y + 0.414022 * t[2].y;
      const double time = (x - a.x) / (b.x - a.x);
      if ((a.x < x) == (b.x < x) || a.y + time * (b.y - a.y) < y) continue;
      const int letter = static_cast<int>(k + 1);
      crossed.emplace_back(b.x > a.x ? x : -x, b.x > a.x ? letter : -letter);
    }
    std::sort(crossed.begin(), crossed.end());
    for (const auto& [place, letter] : crossed) {
      if (!word.empty() && word.back() == -letter) {
        word.pop_back();
      } else {
        word.push_back(letter);
      }
    }
  }
  return word;
}

}  // namespace

std::string taut_fault(const Shape& ground, std::span<const Point> line) {
  const Rings triangles = triangles_near(ground, line);
  for (std::size_t i = 1; i < line.size(); ++i) {
    for (const std::vector<Point>& triangle : triangles)
      if (enters(triangle, line[i - 1], line[i])) return "stretch " + std::to_string(i) + " passes through ground";
  }
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    const Point corner = line[i];
    const std::int64_t bend = turn_of(line[i - 1], corner, line[i + 1]) > 0 ? 1 : -1;
    if (turn_of(line[i - 1], corner, line[i + 1]) == 0) return "it is straight at point " + std::to_string(i);
    const auto holds = [&](const std::vector<Point>& triangle) {
      const auto inside_bend = [&](Point p) {
        return turn_of(line[i - 1], corner, p) * bend >= 0 && turn_of(corner, line[i + 1], p) * bend >= 0;
      };
      return std::count(triangle.begin(), triangle.end(), corner) == 1 &&
             std::all_of(triangle.begin(), triangle.end(), inside_bend);
    };
    if (std::none_of(triangles.begin(), triangles.end(), holds)) return "nothing holds point " + std::to_string(i);
  }
  return "";
}

bool same_side_of_everything(const Shape& ground, std::span<const Point> line, std::span<const Point> way) {
  const Rings triangles = triangles_near(ground, way);
  return line.front() == way.front() && line.back() == way.back() &&
         crossing_word(triangles, line) == crossing_word(triangles, way);
}

}  // namespace karst::test
