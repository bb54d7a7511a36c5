// Two regions touch along a length if their outlines cross or overlap. Failing that, the outlines meet only at
// vertices, and the regions overlap exactly when an edge of one sets out from one of its ends into the other.
#include "islands/anchor_contact.hpp"

#include <algorithm>

#include "geometry/shapes/shape_data.hpp"

namespace karst::detail {
namespace {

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
  int sides = 0;
  for (const Point corner : {box.min, box.max, Point{box.min.x, box.max.y}, Point{box.max.x, box.min.y}})
    sides += sign(orient(a, b, corner));
  return bounds.meets(box) && sides != 4 && sides != -4;
}

}  // namespace

bool AnchorContact::focus(const Shape& anchor, const Box& square) {
  cover_ = Cover::none;
  if (!anchor.bounds().meets(square)) return true;
  outline_.clear();
  if (!outline_.reserve(anchor.points().size())) return false;
  square_ = {Point(), square.max - square.min};
  bounds_ = {anchor.bounds().min - square.min, anchor.bounds().max - square.min};
  near_ = 0;
  for_each_edge(anchor, [&](Point from, Point to) {
    if (std::max(from.y, to.y) < square.min.y || std::min(from.y, to.y) > square.max.y) return;
    outline_.push_reserved({from - square.min, to - square.min});
    if (meets_box(from, to, square)) std::swap(outline_[near_++], outline_.back());
  });
  if (near_ > 0) {
    cover_ = Cover::partial;
  } else if (anchor_holds(Point(), Point{1, 1})) {
    cover_ = Cover::whole;
  }
  return true;
}

bool AnchorContact::focus(const ChunkParts& parts, std::uint32_t part, std::int32_t size) {
  outline_.clear();
  bounds_ = {};
  for (std::size_t i = 0; i < parts.edges().size(); ++i) {
    const Edge edge = parts.edge(i);
    if (parts.part_of(i) != part || !on_outline(edge.tag)) continue;
    if (!outline_.push_back({edge.a, edge.b})) return false;
    bounds_.include(edge.a);
    bounds_.include(edge.b);
  }
  square_ = {Point(), Point{size, size}};
  near_ = outline_.size();
  cover_ = Cover::partial;
  return true;
}

bool AnchorContact::mark(const ChunkParts& parts, std::span<std::uint8_t> touching) {
  if (cover_ == Cover::whole) std::fill(touching.begin(), touching.end(), std::uint8_t{1});
  if (cover_ != Cover::partial) return true;
  for (std::size_t i = 0; i < parts.edges().size(); ++i) {
    std::uint8_t& flag = touching[parts.part_of(i)];
    if (flag == 0 && reaches_anchor(parts.edge(i))) flag = 1;
  }
  if (std::find(touching.begin(), touching.end(), 0) == touching.end()) return true;
  if (!inside_.assign(parts.count(), 0)) return false;
  for (const Segment& segment : std::span(outline_).first(near_)) {
    mark_part_holding(parts, segment.a, segment.b - segment.a, touching);
    mark_part_holding(parts, segment.b, segment.a - segment.b, touching);
  }
  return true;
}

bool AnchorContact::anchor_holds(Point p, Point direction) const {
  bool inside = false;
  for (const Segment& segment : outline_) inside = inside != crosses_ray(segment.a, segment.b, p, direction);
  return inside;
}

bool AnchorContact::reaches_anchor(const Edge& edge) const {
  Box own{edge.a, edge.a};
  own.include(edge.b);
  if (!own.meets(bounds_)) return false;
  for (const Segment& segment : std::span(outline_).first(near_)) {
    if (cross_properly(edge.a, edge.b, segment.a, segment.b) || share_length(edge.a, edge.b, segment.a, segment.b))
      return true;
  }
  return anchor_holds(edge.a, edge.b - edge.a) || anchor_holds(edge.b, edge.a - edge.b);
}

void AnchorContact::mark_part_holding(const ChunkParts& parts, Point p, Point direction,
                                      std::span<std::uint8_t> touching) {
  if (!square_.contains(p)) return;
  for (std::size_t i = 0; i < parts.edges().size(); ++i) {
    const Edge edge = parts.edge(i);
    if (on_outline(edge.tag) && crosses_ray(edge.a, edge.b, p, direction)) inside_[parts.part_of(i)] ^= 1U;
  }
  for (std::size_t part = 0; part < touching.size(); ++part) touching[part] |= std::exchange(inside_[part], 0);
}

}  // namespace karst::detail
