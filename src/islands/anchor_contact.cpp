// Two regions touch along a length if their outlines cross or overlap. Failing that, the outlines meet only at
// vertices, and the regions overlap exactly when an edge of one sets out from one of its ends into the other.
#include "islands/anchor_contact.hpp"

#include <algorithm>

#include "geometry/shapes/shape_data.hpp"

namespace karst::detail {
namespace {

/// So many edges of an anchor in a row share one box, by which they are passed over together.
constexpr std::size_t batch_size = 16;
/// Whether two edges cross or overlap counts as this many tests.
constexpr std::size_t tests_per_crossing = 3;

/// All that rays from a box towards +x pass through.
constexpr Box rays_from(const Box& box) { return {box.min, Point{INT32_MAX, box.max.y}}; }

/// Whether the segment crosses the ray towards +x from a point just past p in a direction.
bool crosses_ray(Point a, Point b, Point p, Point direction) {
  const auto above = [&](Point v) { return v.y != p.y ? v.y > p.y : direction.y < 0; };
  if (above(a) == above(b)) return false;
  const std::int64_t side = orient(a, b, p);
  return ((side != 0 ? side : cross(b - a, direction)) > 0) == above(b);
}

bool share_length(Point a, Point b, Point c, Point d) {
  return orient(a, b, c) == 0 && orient(a, b, d) == 0 &&
         std::max(std::min(a, b), std::min(c, d)) < std::min(std::max(a, b), std::max(c, d));
}

bool meets_box(Point a, Point b, const Box& box) {
  Box bounds;
  bounds.include(a);
  bounds.include(b);
  if (!bounds.meets(box)) return false;
  int sides = 0;
  for (const Point corner : {box.min, box.max, Point{box.min.x, box.max.y}, Point{box.max.x, box.min.y}})
    sides += sign(orient(a, b, corner));
  return sides != 4 && sides != -4;
}

}  // namespace

void AnchorContact::start() {
  near_.clear();
  batches_.clear();
  far_.clear();
  open_edges_.clear();
  cover_ = Cover::none;
  stage_ = Stage::edges;
  next_ = 0;
}

bool AnchorContact::focus(const Shape& anchor, const Box& square) {
  start();
  if (!anchor.bounds().meets(square)) return true;
  square_ = {Point(), square.max - square.min};
  bounds_ = {anchor.bounds().min - square.min, anchor.bounds().max - square.min};
  count_tests(tests_per_step / 4 + anchor.points().size());
  bool has_memory = true;
  for_each_edge(anchor, [&](Point from, Point to) {
    if (std::max(from.y, to.y) < square.min.y || std::min(from.y, to.y) > square.max.y) return;
    count_tests(2);
    if (std::max(from.x, to.x) < square.min.x) return;
    const Point a = from - square.min;
    const Point b = to - square.min;
    has_memory = has_memory && (meets_box(from, to, square) ? add_near(a, b) : add_far(a, b));
  });
  if (!has_memory) return false;
  if (!near_.empty()) {
    cover_ = Cover::partial;
  } else if (anchor_holds(Point(), Point{1, 1})) {
    cover_ = Cover::whole;
  }
  return true;
}

bool AnchorContact::focus(const ChunkParts& parts, std::uint32_t part, std::int32_t size) {
  start();
  count_tests(tests_per_step + parts.edges().size() / 2);
  for (std::size_t i = 0; i < parts.edges().size(); ++i) {
    if (parts.part_of(i) != part) continue;
    const Edge edge = parts.edge(i);
    if (on_outline(edge.tag) && !add_near(edge.a, edge.b)) return false;
  }
  bounds_ = {};
  for (const Box& box : batches_) {
    bounds_.include(box.min);
    bounds_.include(box.max);
  }
  square_ = {Point(), Point{size, size}};
  cover_ = Cover::partial;
  return true;
}

bool AnchorContact::add_near(Point a, Point b) {
  if (near_.size() % batch_size == 0 && !batches_.push_back(Box())) return false;
  batches_.back().include(a);
  batches_.back().include(b);
  return near_.push_back({a, b});
}

/// Beyond the square, only the ends of a chain of edges decide whether a ray crosses it an odd number of times.
bool AnchorContact::add_far(Point a, Point b) {
  const bool goes_on = !far_.empty() && far_.back().b == a && std::min({far_.back().a.x, a.x, b.x}) > square_.max.x;
  if (!goes_on) return far_.push_back({a, b});
  far_.back().b = b;
  return true;
}

std::span<const AnchorContact::Segment> AnchorContact::batch(std::size_t index) const {
  return {&near_[index * batch_size], std::min(batch_size, near_.size() - index * batch_size)};
}

bool AnchorContact::mark_more(const ChunkParts& parts, std::span<std::uint8_t> touching) {
  if (cover_ == Cover::whole) std::fill(touching.begin(), touching.end(), std::uint8_t{1});
  if (cover_ != Cover::partial) stage_ = Stage::finished;
  const std::int64_t limit = tests_ + steps_at_once * tests_per_step;
  if (stage_ == Stage::edges && !mark_by_edges(parts, touching, limit)) return false;
  if (stage_ == Stage::corners) mark_by_corners(parts, touching, limit);
  return true;
}

bool AnchorContact::mark_by_edges(const ChunkParts& parts, std::span<std::uint8_t> touching, std::int64_t limit) {
  const std::span<const ChunkEdge> edges = parts.edges();
  const Box rays = rays_from(bounds_);
  if (next_ == 0) count_tests(edges.size());
  for (std::uint32_t i = next_; i < edges.size(); ++i) {
    std::uint8_t& flag = touching[parts.part_of(i)];
    if (flag != 0 || !bounds_meet(edges[i], rays)) continue;
    if (reaches_anchor(parts.edge(i))) {
      flag = 1;
    } else if (on_outline(edges[i].tag) && !open_edges_.push_back(i)) {
      return false;
    }
    next_ = i + 1;
    if (tests_ > limit) return true;
  }
  next_ = 0;
  stage_ = open_edges_.empty() ? Stage::finished : Stage::corners;
  return finished() || (inside_.assign(parts.count(), 0) && batch_edges_.reserve(open_edges_.size()));
}

bool AnchorContact::anchor_holds(Point p, Point direction) {
  bool inside = false;
  const auto cross_all = [&](std::span<const Segment> segments) {
    count_tests(segments.size());
    for (const Segment& segment : segments) inside = inside != crosses_ray(segment.a, segment.b, p, direction);
  };
  cross_all(far_);
  count_tests(batches_.size());
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    if (batches_[i].meets(rays_from({p, p}))) cross_all(batch(i));
  }
  return inside;
}

bool AnchorContact::reaches_anchor(const Edge& edge) {
  Box own{edge.a, edge.a};
  own.include(edge.b);
  count_tests(tests_per_crossing);
  if (!own.meets(bounds_)) return false;
  count_tests(batches_.size());
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    if (!batches_[i].meets(own)) continue;
    count_tests(tests_per_crossing * batch(i).size());
    for (const Segment& segment : batch(i)) {
      if (cross_properly(edge.a, edge.b, segment.a, segment.b) || share_length(edge.a, edge.b, segment.a, segment.b))
        return true;
    }
  }
  return anchor_holds(edge.a, edge.b - edge.a) || anchor_holds(edge.b, edge.a - edge.b);
}

void AnchorContact::mark_by_corners(const ChunkParts& parts, std::span<std::uint8_t> touching, std::int64_t limit) {
  for (; next_ < near_.size(); ++next_) {
    if (tests_ > limit) return;
    if (next_ % batch_size == 0) {
      const Box rays = rays_from(batches_[next_ / batch_size]);
      count_tests(open_edges_.size());
      batch_edges_.clear();
      for (const std::uint32_t edge : open_edges_) {
        if (touching[parts.part_of(edge)] == 0 && bounds_meet(parts.edges()[edge], rays))
          batch_edges_.push_reserved(edge);
      }
    }
    const Segment& segment = near_[next_];
    mark_part_holding(parts, segment.a, segment.b - segment.a, touching);
    mark_part_holding(parts, segment.b, segment.a - segment.b, touching);
  }
  stage_ = Stage::finished;
}

void AnchorContact::mark_part_holding(const ChunkParts& parts, Point p, Point direction,
                                      std::span<std::uint8_t> touching) {
  if (!square_.contains(p)) return;
  count_tests(2 * batch_edges_.size());
  for (const std::uint32_t i : batch_edges_) {
    const Edge edge = parts.edge(i);
    if (crosses_ray(edge.a, edge.b, p, direction)) inside_[parts.part_of(i)] ^= 1U;
  }
  for (const std::uint32_t i : batch_edges_) touching[parts.part_of(i)] |= std::exchange(inside_[parts.part_of(i)], 0);
}

}  // namespace karst::detail
