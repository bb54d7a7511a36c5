// KarstShape.
#include "classes/classes.hpp"
#include "classes/codecs.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"

namespace karst::godot {
namespace {

/// The core refuses a corner that could not be converted, and names its ring.
Result<Shape> shape_of_rings(const std::vector<std::vector<Point>>& rings) {
  const std::vector<Path> paths(rings.begin(), rings.end());
  auto shape = polygons(paths);
  if (shape.error().code != ErrorCode::out_of_range) return shape;
  return invalid("a point is not a number, or lies 1,048,576 px or more from the origin");
}

std::vector<Point> ring_of(const Variant& corners) {
  std::vector<Point> ring;
  for (const Vector2 corner : corners.view<Vector2>()) ring.push_back(*to_point(corner));
  return ring;
}

Result<Shape> rings_shape(const List& list) {
  std::vector<std::vector<Point>> rings;
  for (const Variant& ring : list.items()) {
    if (ring.type() != Type::vectors) return invalid("rings: each must be a PackedVector2Array");
    rings.push_back(ring_of(ring));
  }
  return shape_of_rings(rings);
}

Result<Shape> transformed(ShapeObject& self, const Transform2D& transform) {
  std::vector<std::vector<Point>> rings;
  for (const Ring& ring : self.shape.rings()) {
    std::vector<Point>& moved = rings.emplace_back();
    for (const Point point : self.shape.points(ring)) moved.push_back(*to_point(transform * to_vector(point)));
  }
  return shape_of_rings(rings);
}

List rings_of(ShapeObject& self) {
  const List list = Variant::typed_array(Type::vectors);
  for (const Ring& ring : self.shape.rings())
    list.call("append"_name, Variant::pack<Vector2>(self.shape.points(ring), to_vector));
  return list;
}

/// A count that does not fit stays one that the core refuses.
int side_count(std::int64_t sides) { return static_cast<int>(std::clamp<std::int64_t>(sides, -1, max_sides + 1)); }

template <BooleanOp op>
Result<Shape> combined(ShapeObject& self, const Shape& other) {
  return boolean(op, self.shape, other);
}

}  // namespace

Result<Shape> rect_shape(Rect2 area) {
  const auto corner = to_point({(std::min)(area.position.x, area.position.x + area.size.x),
                                (std::min)(area.position.y, area.position.y + area.size.y)});
  if (!corner) return corner.error();
  if (!all_finite(area)) return invalid("size: is not a finite number");
  return rect(*corner, {to_length(std::abs(area.size.x)), to_length(std::abs(area.size.y))});
}

void bind_shape() {
  Binding<ShapeObject> b("A region to dig, fill or ask about.",
                         "Any number of polygons with holes, in the local pixels of a [KarstTerrain2D]. A shape never "
                         "changes. Corners are rounded to 1/256 px. A call that fails gives an error and null.");
  b.static_method("rect", rect_shape, {"rect"}, "A rectangle.");
  b.static_method(
      "circle",
      +[](Point center, Length radius, std::int64_t sides) { return circle(center, radius, side_count(sides)); },
      {"center", "radius", {"sides", 0}}, "A circle. With 0 [param sides] it has enough to be true within 1/4 px.");
  b.static_method(
      "capsule", +[](Point from, Point to, Length radius) { return capsule(from, to, radius); },
      {"from", "to", "radius"},
      "Two circles and the space between them. Dig one from the pointer's last position to its new one.");
  b.static_method(
      "polygon", +[](const Points& points) { return shape_of_rings({ring_of(points)}); }, {"points"},
      "What a ring encloses. It may run either way, and cross itself.");
  b.static_method("rings", rings_shape, {"rings"},
                  "What an array of [PackedVector2Array] encloses. A ring inside another is a hole.");

  b.method("merge", combined<BooleanOp::unite>, {"other"}, "All that is in either shape.");
  b.method("intersect", combined<BooleanOp::intersect>, {"other"}, "All that is in both shapes.");
  b.method("clip", combined<BooleanOp::subtract>, {"other"}, "This shape without [param other].");
  b.method("exclude", combined<BooleanOp::exclusive_or>, {"other"}, "All that is in just one of the shapes.");
  b.method(
      "grow", +[](ShapeObject& self, Length by) { return offset(self.shape, by); }, {"by"},
      "The shape grown by a distance, with round corners, or shrunk by a negative one.");
  b.method("transformed", transformed, {"transform"}, "The shape with each corner transformed.");

  b.method(
      "is_empty", +[](ShapeObject& self) { return self.shape.empty(); }, {}, "Whether it has no area.");
  b.method(
      "get_area", +[](ShapeObject& self) { return square_pixels(self.shape.twice_area()); }, {}, "In square pixels.");
  b.method(
      "get_bounds", +[](ShapeObject& self) { return to_rect(self.shape.bounds()); }, {},
      "The least rectangle around it.");
  b.method(
      "has_point", +[](ShapeObject& self, Point point) { return contains(self.shape, point, Boundary::included); },
      {"point"}, "Whether a point is inside it or on its outline.");
  b.method("get_rings", rings_of, {},
           "A [PackedVector2Array] for each ring. An outer ring runs clockwise on the screen, and is followed by its "
           "holes, which run the other way.");
  b.finish();
}

}  // namespace karst::godot
