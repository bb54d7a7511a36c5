// From each vertex, the cone of directions that pass the gates ahead tells how far an edge can go (Sklansky and
// Gonzalez, 1980). The edge follows the least-squares line through the cracks and not a chord between them, so curves
// keep their area, and an error at one vertex is halved at the next.
#include "terrain/mask/border_fitter.hpp"

#include <bit>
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
/// In gates. Anything less is avoided where another vertex does as well.
constexpr std::size_t shortest_last_edge = 4;
/// How many of the farthest stops compete by the view that they give onwards.
constexpr int contenders = 4;

constexpr Point fine(Point corner) { return Point{corner.x * fine_per_pixel, corner.y * fine_per_pixel}; }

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
    return Point{static_cast<std::int32_t>(x_ >> excess), static_cast<std::int32_t>(y_ >> excess)};
  }

 private:
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
};

}  // namespace

Point BorderFitter::Gate::notch(std::int32_t sixteenths) const {
  return right + Point{(left.x - right.x) / notches * sixteenths, (left.y - right.y) / notches * sixteenths};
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

BorderFitter::Gate BorderFitter::gate(const Leg& leg, std::int32_t crack) const {
  const Point corner = leg.at(crack);
  const Point half{leg.step.x * fine_per_pixel / 2, leg.step.y * fine_per_pixel / 2};
  return {post(left_pixel(corner, leg.step)), post(right_pixel(corner, leg.step)), fine(corner) + half};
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

/// Whether an edge from the last point passes so many gates, and their cracks are straight enough for one edge.
bool BorderFitter::fits(Point edge, std::size_t gates) const {
  if (!sights_[gates - 1].cone.contains(edge)) return false;
  const std::size_t quarter = gates / 4;
  if (quarter == 0) return true;
  const auto sum_across = [&](std::size_t count) {
    return edge.x * sights_[count - 1].sum_y - edge.y * sights_[count - 1].sum_x;
  };
  const std::int64_t inner = sum_across(gates - quarter) - sum_across(quarter);
  const std::int64_t outer = sum_across(gates) - inner;
  const std::int64_t bow =
      inner / static_cast<std::int64_t>(gates - 2 * quarter) - outer / static_cast<std::int64_t>(2 * quarter);
  return wide_product(bow, bow) <= wide_product(dot(edge, edge), most_bow * most_bow);
}

BorderFitter::Stop BorderFitter::stop_at(Point point, std::size_t gate, const Point* end) const {
  Cone onwards;
  const std::size_t view = look(point, gate + 1, [&onwards](const Cone& cone) { onwards = cone; });
  const bool sees_end = end && view == gates_.size() && (view == gate + 1 || onwards.contains(*end - point));
  return {point, gate, view + (sees_end ? 1 : 0)};
}

/// The best end for the next edge, within so many of the gates in view.
BorderFitter::Stop BorderFitter::choose_stop(std::size_t gates, const Point* end) const {
  const Point from = points_.back();
  Trend trend;
  for (std::size_t i = 0; i < gates; ++i) {
    trend.add(gates_[next_ + i].middle - from, static_cast<std::int64_t>(i) + 1);
  }
  // The first gate is a side of the convex cell that the point is in, so all of it is in view.
  Stop best{gates_[next_].notch(notches / 2), next_};
  int found = 0;
  for (std::size_t count = gates; count > 0 && found < contenders; --count) {
    const std::size_t index = next_ + count - 1;
    const Gate& last = gates_[index];
    const Point direction = trend.direction();
    trend.add(last.middle - from, -static_cast<std::int64_t>(count));
    const std::int64_t width = cross(direction, last.left - last.right);
    if (width <= 0) continue;
    const std::int64_t notch = round_div(cross(last.right - from, direction) * notches, width);
    if (notch < clearance || notch > notches - clearance) continue;
    const Point point = last.notch(static_cast<std::int32_t>(notch));
    if (!fits(point - from, count)) continue;

    ++found;
    if (const Stop stop = stop_at(point, index, end); stop.view > best.view) best = stop;
  }
  return best;
}

/// Passes at least one gate, or all of them if `end` is given and in view.
bool BorderFitter::add_edge(const Point* end) {
  sights_.clear();
  if (!sights_.reserve(std::min(gates_.size() - next_, longest_edge))) return false;
  const Point from = points_.back();
  Sight sight;
  const std::size_t view = look(from, next_, [&](const Cone& cone) {
    const Point offset = gates_[next_ + sights_.size()].middle - from;
    sight = {cone, sight.sum_x + offset.x, sight.sum_y + offset.y};
    sights_.push_reserved(sight);
  });
  if (end && view == gates_.size() && fits(*end - from, sights_.size())) {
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

bool BorderFitter::add_gates(const Leg& leg, std::int32_t begin, std::int32_t end) {
  for (std::int32_t crack = begin; crack < end; ++crack) {
    if (!gates_.push_back(gate(leg, crack))) return false;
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

/// Passes all gates, and goes to a point in the cell behind the last.
bool BorderFitter::finish_at(Point end) {
  while (next_ < gates_.size()) {
    if (!add_edge(&end)) return false;
  }
  gates_.clear();
  next_ = 0;
  return points_.back() == end || points_.push_back(end);
}

/// Adds the leg from the crack `begin` on.
bool BorderFitter::add_leg(const Leg& leg, std::int32_t begin, bool ends_square) {
  if (leg.flat && !leg.square && begin == 0 && !(add_gates(leg, 0, 1) && finish_at(fine(leg.at(1))))) return false;
  if (leg.flat && !ends_square) {
    return finish_at(fine(leg.at(leg.length - 1))) && add_gates(leg, leg.length - 1, leg.length);
  }
  const bool exact = leg.flat || (leg.square && ends_square);
  return (exact || add_gates(leg, begin, leg.length)) && (!ends_square || finish_at(fine(leg.at(leg.length))));
}

bool BorderFitter::fit(const Border& border) {
  // Start at an exact point. A closed border without one starts in the middle of its first leg.
  const std::span<const Leg> legs = border.legs;
  const auto exact = std::find_if(legs.begin(), legs.end(), [](const Leg& leg) { return leg.square || leg.flat; });
  const bool free = exact == legs.end();
  const std::size_t first = free ? 0 : static_cast<std::size_t>(exact - legs.begin());
  const Leg& start = legs[first];
  const std::int32_t skipped = free ? start.length / 2 : start.square ? 0 : 1;
  const Point origin = free ? gate(start, skipped).notch(notches / 2) : fine(start.at(skipped));

  points_.clear();
  if (!points_.push_back(origin)) return false;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const std::size_t index = (first + i) % legs.size();
    // An open border ends at a junction, and its first leg is square for the same reason.
    const bool ends_square = legs[(index + 1) % legs.size()].square;
    if (!add_leg(legs[index], i > 0 ? 0 : skipped + (free ? 1 : 0), ends_square)) return false;
  }
  return !border.closed || (add_gates(start, 0, skipped) && finish_at(origin));
}

}  // namespace karst::detail
