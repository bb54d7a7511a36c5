#include "scene_values.hpp"

#include <array>
#include <cmath>

#include "files/text.hpp"
#include "karst/brush.hpp"
#include "karst/io/scene.hpp"

namespace karst::io {
namespace {

constexpr std::string_view range_rule = "coordinates must stay below 1048576 px in magnitude";

/// Nothing if it is out of range.
std::optional<Length> to_length(double pixel_count) {
  const double rounded = std::floor(pixel_count * units_per_pixel + 0.5);
  if (!(std::abs(rounded) < coordinate_limit)) return std::nullopt;
  return units(static_cast<std::int32_t>(rounded));
}

double non_negative(Json value) {
  if (value.number() < 0) value.fail_expecting("a number that is not negative");
  return value.number();
}

/// The far corner is rounded as a point of its own, so that rectangles which meet in the file meet in the terrain.
Shape read_rect(Json value) {
  const Json numbers = tuple(value, 4, "[x, y, width, height]");
  const auto far_side = [&](std::size_t axis) {
    const std::optional<Length> side = to_length(numbers[axis].number() + non_negative(numbers[axis + 2]));
    if (!side) numbers[axis + 2].fail("the far side is out of range: " + std::string(range_rule));
    return *side;
  };
  const Point corner{read_length(numbers[0]), read_length(numbers[1])};
  const Point far_corner{far_side(0), far_side(1)};
  return value.take(rect(corner, far_corner - corner));
}

Shape read_round(Json shape, Point from, Point to) {
  const Length radius = read_distance(shape.at("radius"));
  const std::optional<Json> count = shape.find("sides");
  const int sides = count ? static_cast<int>(count->integer(3, max_sides)) : smooth;
  karst::Result<Shape> round = from == to ? circle(from, radius, sides) : capsule(from, to, radius, sides);
  if (round.error().code == ErrorCode::out_of_range) {
    shape.at("radius").fail("the rim is out of range: " + std::string(range_rule));
  }
  return shape.take(std::move(round));
}

std::vector<Point> read_ring(Json value, Point (*read_corner)(Json)) {
  std::vector<Point> ring(value.size());
  for (std::size_t i = 0; i < ring.size(); ++i) ring[i] = read_corner(value[i]);
  return ring;
}

Shape fill_rings(Json shape, const Rings& rings) {
  const std::optional<Json> rule = shape.find("fill_rule");
  return shape.take(polygons(as_paths(rings), rule ? read_fill_rule(*rule) : FillRule::even_odd));
}

Shape read_shape(Json shape) {
  if (!shape.is_object()) shape.fail_expecting(R"(a shape, such as {"circle": [x, y], "radius": r})");
  shape.allow_keys({"rect", "circle", "capsule", "polygon", "rings", "radius", "sides", "fill_rule"});
  const std::string_view kind = shape.which_key({"rect", "circle", "capsule", "polygon", "rings"});
  const Json value = shape.at(kind);
  const bool is_round = kind == "circle" || kind == "capsule";
  if (!is_round) shape.refuse_keys({"radius", "sides"}, kind);
  if (is_round || kind == "rect") shape.refuse_keys({"fill_rule"}, kind);

  if (kind == "rect") return read_rect(value);
  if (kind == "polygon") return fill_rings(shape, {read_ring(value, read_point)});
  if (kind == "rings") return fill_rings(shape, read_rings(value, read_point));
  if (kind == "circle") return read_round(shape, read_point(value), read_point(value));
  const Point from = read_point(tuple(value, 2, "[[x, y], [x, y]]")[0]);
  return read_round(shape, from, read_point(value[1]));
}

}  // namespace

Length read_length(Json value) {
  const std::optional<Length> length = to_length(value.number());
  if (!length) value.fail("out of range: " + std::string(range_rule));
  return *length;
}

Length read_distance(Json value) {
  non_negative(value);
  return read_length(value);
}

Point read_point(Json value) { return {read_length(tuple(value, 2, "[x, y]")[0]), read_length(value[1])}; }

FillRule read_fill_rule(Json value) {
  constexpr std::array<std::string_view, 4> names{"even_odd", "non_zero", "positive", "negative"};
  constexpr std::array rules{FillRule::even_odd, FillRule::non_zero, FillRule::positive, FillRule::negative};
  return rules[value.choice("fill rule", names)];
}

Json tuple(Json value, std::size_t size, std::string_view form) {
  if (!value.is_array() || value.size() != size) value.fail_expecting(form);
  return value;
}

std::uint32_t read_color(Json value) {
  const std::optional<std::uint32_t> color = value.is_string() ? parse_color(value.string()) : std::nullopt;
  if (!color) value.fail_expecting(R"(a color such as "#b5793a")");
  return *color;
}

Rings read_rings(Json value, Point (*read_corner)(Json)) {
  Rings rings;
  for (const Json ring : value.items()) rings.push_back(read_ring(ring, read_corner));
  return rings;
}

std::vector<Path> as_paths(const Rings& rings) { return {rings.begin(), rings.end()}; }

Shape ShapeReader::read(Json value) {
  Shape shape = read_shape(value);
  corners_ += static_cast<std::int64_t>(shape.points().size());
  if (corners_ > max_scene_corners) {
    value.fail("too many corners: a scene's shapes may have " + std::to_string(max_scene_corners) + " in all");
  }
  return shape;
}

}  // namespace karst::io
