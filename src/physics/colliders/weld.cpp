#include "physics/colliders/weld.hpp"

#include <utility>

#include "core/rounding.hpp"
#include "geometry/shapes/box_margin.hpp"

namespace karst::detail {
namespace {

constexpr std::array<Point, 9> cells_around{Point{-1, -1}, Point{0, -1}, Point{1, -1}, Point{-1, 0}, Point{0, 0},
                                            Point{1, 0},   Point{-1, 1}, Point{0, 1},  Point{1, 1}};

constexpr int colour(Point cell) { return (cell.x & 1) + 2 * (cell.y & 1); }

}  // namespace

Point Welder::weld(Point vertex) {
  if (spacing_ <= 1 || stands_alone(vertex)) return vertex;
  // Remembered cells read nothing, but the answer still depends on all that they once read.
  const Box decisive = grown({vertex, vertex}, reach(units(spacing_)));
  graph_.reads.include(decisive.min);
  graph_.reads.include(decisive.max);

  const Point cell{floor_div(vertex.x, spacing_), floor_div(vertex.y, spacing_)};
  std::pair<std::int64_t, Point> nearest{INT64_MAX, vertex};
  for (const Point step : cells_around) {
    const Kept kept = kept_in(cell + step);
    for (const Point p : std::span(kept.points).first(kept.count))
      nearest = std::min(nearest, {dot(p - vertex, p - vertex), p});
  }
  return nearest.second;
}

bool Welder::stands_alone(Point vertex) {
  bool alone = true;
  graph_.for_each_vertex(grown({vertex, vertex}, spacing_ - 1), [&](Point other) {
    alone = alone && (other == vertex || !closer_than(vertex, other, spacing_));
  });
  return alone;
}

Welder::Kept Welder::kept_in(Point cell) {
  const std::uint64_t key = pack(cell.x, cell.y);
  if (const Kept* known = cells_.find(key)) return *known;

  // The candidates form a stack, since the neighbours push theirs on top.
  const std::size_t first = candidates_.size();
  const Point corner{cell.x * spacing_, cell.y * spacing_};
  graph_.for_each_vertex({corner, corner + Point{spacing_ - 1, spacing_ - 1}},
                         [&](Point p) { failed_ = failed_ || !candidates_.push_back(p); });
  const auto any_left = [&] { return candidates_.size() > first; };
  const auto strike_near = [&](Point kept) {
    const Point* end = std::remove_if(candidates_.begin() + first, candidates_.end(),
                                      [&](Point p) { return closer_than(p, kept, spacing_); });
    candidates_.truncate(static_cast<std::size_t>(end - candidates_.begin()));
  };

  for (const Point step : cells_around) {
    if (!any_left() || colour(cell + step) >= colour(cell)) continue;
    const Kept earlier = kept_in(cell + step);
    for (const Point p : std::span(earlier.points).first(earlier.count)) strike_near(p);
  }
  Kept kept;
  while (any_left()) {
    const Point least = *std::min_element(candidates_.begin() + first, candidates_.end());
    kept.points[kept.count++] = least;
    strike_near(least);
  }
  failed_ = failed_ || !cells_.put(key, kept);
  return kept;
}

}  // namespace karst::detail
