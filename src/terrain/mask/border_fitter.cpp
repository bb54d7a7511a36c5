// From each vertex, the cone of directions that pass the gates ahead tells how far an edge can go (Sklansky and
// Gonzalez, 1980). The edge follows the least-squares line through the cracks and not a chord between them, so curves
// keep their area, and an error at one vertex is halved at the next. Signed numbers are rounded by their magnitude,
// so that left and right are treated alike.
#include "terrain/mask/border_fitter.hpp"

#include <bit>
#include <cassert>
#include <cstdlib>

#include "core/rounding.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {
namespace {

constexpr std::int32_t notches = 16;
constexpr std::int32_t setback = 3 * fine_per_pixel / notches;
/// Vertices keep this many notches from the posts, and so over 5 fine units from any other edge.
constexpr std::int32_t clearance = 4;
/// The most gates under one edge. It bounds the work for each vertex, and keeps all sums below 2^59.
constexpr std::size_t longest_edge = 1 << 14;
/// How far the inner half of an edge's cracks may lie beside the outer half, on average. An arc sags twice that.
constexpr std::int64_t most_bow = 3 * fine_per_pixel / 16;
/// How far the cracks may lie beside an edge into a bend, on average. It is a chord, and no least-squares line.
constexpr std::int64_t most_offset = 3 * fine_per_pixel / 16;
/// In notches, how far a fixed point in a bend stands out. Edges that lie across a curve have their ends outside it.
constexpr std::int32_t bulge = 3;
/// In gates. Anything less is avoided where another vertex does as well.
constexpr std::size_t shortest_last_edge = 4;
/// How many of the farthest stops compete by the view that they give onwards.
constexpr int contenders = 4;

constexpr Point fine(Point corner) { return Point{corner.x * fine_per_pixel, corner.y * fine_per_pixel}; }
constexpr Point fine_of_halves(Point halves) {
  return Point{halves.x * (fine_per_pixel / 2), halves.y * (fine_per_pixel / 2)};
}

/// The least-squares direction through points at even steps from an origin.
class Trend {
 public:
  void add(Point offset, std::int64_t step) {
    x_ += offset.x * step;
    y_ += offset.y * step;
  }
  [[nodiscard]] Point direction() const {
    // Shortens the sums to 28 bits (64 - 36). The or of two numbers has the same top bit as the greater.
    const int excess = std::max(0, 36 - std::countl_zero(static_cast<std::uint64_t>(std::abs(x_) | std::abs(y_))));
    const auto shortened = [excess](std::int64_t sum) {
      return static_cast<std::int32_t>(sign(sum) * (std::abs(sum) >> excess));
    };
    return Point{shortened(x_), shortened(y_)};
  }

 private:
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
};

}  // namespace

Point BorderFitter::Gate::notch(std::int32_t sixteenths) const {
  const std::int32_t count = notches / 2 + sixteenths;
  return right + Point{(left.x - right.x) / notches * count, (left.y - right.y) / notches * count};
}

bool BorderFitter::Cone::contains(Point direction) const {
  return cross(right, direction) > 0 && cross(direction, left) > 0;
}

bool BorderFitter::Cone::narrow(Point to_left, Point to_right) {
  if (cross(right, to_left) <= 0 || cross(to_right, left) <= 0) return false;
  if (cross(to_left, left) > 0) left = to_left;
  if (cross(right, to_right) > 0) right = to_right;
  return cross(right, left) > 0;
}

Point BorderFitter::post(Point pixel) const {
  const MaterialId own = grid_.at(pixel);
  const auto along = [&](Point axis) {
    return fine_per_pixel / 2 + setback * ((grid_.at(pixel - axis) != own) - (grid_.at(pixel + axis) != own));
  };
  return fine(pixel) + Point{along(Point{1, 0}), along(Point{0, 1})};
}

BorderFitter::Gate BorderFitter::gate(Point corner, Point step) const {
  return {post(left_pixel(corner, step)), post(right_pixel(corner, step)), fine(corner) + fine_of_halves(step)};
}

/// The vertex for a fixed point, which is a corner or the middle of a crack.
Point BorderFitter::vertex_at(const Waypoint& fixed) const {
  const auto [x, y] = fixed.halves;
  const Point step{x % 2, y % 2};
  if (step != Point()) return gate(Point{x / 2, y / 2}, step).notch(bulge * sign(cross(step, fixed.outward)));
  constexpr std::int32_t reach = bulge * fine_per_pixel / notches;
  return fine_of_halves(fixed.halves) + Point{fixed.outward.x * reach, fixed.outward.y * reach};
}

/// Calls visit(cone) for each gate from `first` on that a point can see through those before it. Returns their end.
template <class Visit>
std::size_t BorderFitter::look(Point from, std::size_t first, Visit visit) const {
  const std::size_t limit = std::min(gates_.size(), first + longest_edge);
  if (first == limit) return first;
  Cone cone{gates_[first].left - from, gates_[first].right - from};
  visit(cone);
  std::size_t i = first + 1;
  for (; i < limit && cone.narrow(gates_[i].left - from, gates_[i].right - from); ++i) visit(cone);
  return i;
}

/// Whether the cracks of so many gates from `first` on are straight enough for an edge, and near enough to it.
bool BorderFitter::follows_cracks(Point from, Target to, std::size_t first, std::size_t gates) const {
  const std::size_t quarter = gates / 4;
  if (quarter == 0) return true;
  const Point edge = to.point - from;
  const Gate& start = gates_[first];
  const auto sum_across = [&](std::size_t count) {
    const Gate& last = gates_[first + count - 1];
    const auto times = static_cast<std::int64_t>(count);
    const std::int64_t x = static_cast<std::int64_t>(last.sum_x - start.sum_x) + start.middle.x - times * from.x;
    const std::int64_t y = static_cast<std::int64_t>(last.sum_y - start.sum_y) + start.middle.y - times * from.y;
    return edge.x * y - edge.y * x;
  };
  const std::int64_t inner = sum_across(gates - quarter) - sum_across(quarter);
  const std::int64_t outer = sum_across(gates) - inner;
  const std::int64_t bow =
      inner / static_cast<std::int64_t>(gates - 2 * quarter) - outer / static_cast<std::int64_t>(2 * quarter);
  // A sum across the edge counts each distance times the edge's length.
  const auto within = [edge](std::int64_t across, std::int64_t most) {
    return wide_product(across, across) <= wide_product(dot(edge, edge), most * most);
  };
  return within(bow, most_bow) &&
         (!to.in_bend || within((inner + outer) / static_cast<std::int64_t>(gates), most_offset));
}

/// Whether an edge from the last point passes so many gates, and follows their cracks.
bool BorderFitter::fits(Target to, std::size_t gates) const {
  const Point from = points_.back();
  return sights_[gates - 1].contains(to.point - from) && follows_cracks(from, to, next_, gates);
}

BorderFitter::Stop BorderFitter::stop_at(Point point, std::size_t gate, const Target* end) const {
  Cone onwards;
  const std::size_t view = look(point, gate + 1, [&onwards](const Cone& cone) { onwards = cone; });
  const bool sees_end = end && view == gates_.size() && (view == gate + 1 || onwards.contains(end->point - point));
  const bool finishes = sees_end && follows_cracks(point, *end, gate + 1, view - gate - 1);
  return {point, gate, view + (finishes ? 1 : 0)};
}

/// The best end for the next edge, within so many of the gates in view.
BorderFitter::Stop BorderFitter::choose_stop(std::size_t gates, const Target* end) const {
  const Point from = points_.back();
  Trend trend;
  for (std::size_t i = 0; i < gates; ++i) {
    trend.add(gates_[next_ + i].middle - from, static_cast<std::int64_t>(i) + 1);
  }
  // The first gate is a side of the convex cell that the point is in, so all of it is in view.
  Stop best{gates_[next_].notch(0), next_};
  int found = 0;
  for (std::size_t count = gates; count > 0 && found < contenders; --count) {
    const std::size_t index = next_ + count - 1;
    const Gate& last = gates_[index];
    const Point direction = trend.direction();
    trend.add(last.middle - from, -static_cast<std::int64_t>(count));
    const std::int64_t width = cross(direction, last.left - last.right);
    if (width <= 0) continue;
    const std::int64_t aside = cross(last.notch(0) - from, direction);
    const std::int64_t notch = round_div(std::abs(aside) * notches, width);
    if (notch > notches / 2 - clearance) continue;
    const Point point = last.notch(sign(aside) * static_cast<std::int32_t>(notch));
    if (!fits({point}, count)) continue;

    ++found;
    if (const Stop stop = stop_at(point, index, end); stop.view > best.view) best = stop;
  }
  return best;
}

/// Passes at least one gate, or all of them if `end` is given and in view.
bool BorderFitter::add_edge(const Target* end) {
  sights_.clear();
  if (!sights_.reserve(std::min(gates_.size() - next_, longest_edge))) return false;
  const std::size_t view = look(points_.back(), next_, [this](const Cone& cone) { sights_.push_reserved(cone); });
  if (end && view == gates_.size() && fits(*end, sights_.size())) {
    next_ = view;
    return true;
  }
  Stop stop = choose_stop(sights_.size(), end);
  if (end && stop.gate + shortest_last_edge >= gates_.size()) {
    // Two even edges are smoother than a long one that overshoots and a stub that comes back.
    const Stop halfway = choose_stop(sights_.size() / 2, end);
    if (halfway.view > gates_.size()) stop = halfway;
  }
  next_ = stop.gate + 1;
  return points_.push_back(stop.point);
}

/// Adds the gates of the whole cracks between two points of a leg, which are in half pixels.
bool BorderFitter::add_gates(Point from, Point to) {
  const Point step = step_towards(from, to);
  if ((from.x + from.y) % 2 != 0) from += step;
  Point corner{from.x / 2, from.y / 2};
  for (std::int64_t cracks = dot(to - from, step) / 2; cracks > 0; --cracks, corner += step) {
    Gate added = gate(corner, step);
    added.sum_x = (gates_.empty() ? 0 : gates_.back().sum_x) + added.middle.x;
    added.sum_y = (gates_.empty() ? 0 : gates_.back().sum_y) + added.middle.y;
    if (!gates_.push_back(added)) return false;
    if (gates_.size() < 4 * longest_edge) continue;
    // Fit all that the gates to come cannot affect, so that memory stays bounded.
    while (gates_.size() - next_ > 2 * longest_edge) {
      if (!add_edge(nullptr)) return false;
    }
    gates_.truncate(std::copy(gates_.begin() + next_, gates_.end(), gates_.begin()) - gates_.begin());
    next_ = 0;
  }
  return true;
}

/// Passes all gates, and goes to a fixed point in the cell behind the last.
bool BorderFitter::finish_at(const Waypoint& fixed) {
  const Target end{vertex_at(fixed), fixed.outward != Point()};
  while (next_ < gates_.size()) {
    if (!add_edge(&end)) return false;
  }
  gates_.clear();
  next_ = 0;
  return points_.back() == end.point || points_.push_back(end.point);
}

/// Fits so many legs from one end of a stretch, the last of which is cut off at `end`. Adds both ends as points.
bool BorderFitter::fit_legs(const Waypoint* from, std::ptrdiff_t stride, std::size_t legs, const Waypoint& end) {
  if (!points_.push_back(vertex_at(*from))) return false;
  for (; legs > 1; --legs, from += stride) {
    if (!add_gates(from->halves, from[stride].halves)) return false;
  }
  return add_gates(from->halves, end.halves) && finish_at(end);
}

bool BorderFitter::fit(Stretch stretch) {
  assert(stretch.size() > 1 && stretch.front().fixed && stretch.back().fixed);
  points_.clear();
  std::size_t legs = stretch.size() - 1;
  if (legs == 1) return points_.push_back(vertex_at(stretch[0])) && finish_at(stretch[1]);

  const FitFrom side = where_to_fit_from(stretch);
  Waypoint end = side == FitFrom::start ? stretch.back() : stretch.front();
  if (side == FitFrom::both_ends) {
    legs = legs / 2 + 1;
    end = middle_of(stretch);
  }
  if (side != FitFrom::end && !fit_legs(&stretch.front(), 1, legs, end)) return false;
  if (side == FitFrom::start) return true;
  if (side == FitFrom::both_ends) points_.pop_back();  // The second half ends there too.
  const std::size_t first_half = points_.size();
  if (!fit_legs(&stretch.back(), -1, legs, end)) return false;
  std::reverse(points_.begin() + first_half, points_.end());
  return true;
}

}  // namespace karst::detail
