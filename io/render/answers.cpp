// Each kind of answer has two functions here: `write_members` for the result, and `in_words` for the summary.
#include "answers.hpp"

#include <algorithm>

#include "files/text.hpp"

namespace karst::io {
namespace {

std::string quoted_name(MaterialId id, const MaterialNames& names) {
  return id == no_material ? "" : ' ' + json_string(names[id]);
}

// Of a point.

void write_members(ResultWriter& json, const Location& location, const MaterialNames& names) {
  json.key("where").string(name_of(location.where));
  names.write(json.key("material"), location.material);
}

std::string in_words(const Location& location, const MaterialNames& names) {
  return std::string(name_of(location.where)) + quoted_name(location.material, names);
}

// Of a ray.

void write_members(ResultWriter& json, const Hit& hit, const MaterialNames& names) {
  json.key("hit").boolean(hit.found);
  if (!hit.found) return;
  json.key("point").point(hit.point);
  constexpr unsigned trig_shift = 30;
  static_assert(1 << trig_shift == trig_one);
  json.key("normal").array([&] {
    json.number({hit.normal.unit.x, trig_shift});
    json.number({hit.normal.unit.y, trig_shift});
  });
  names.write(json.key("material"), hit.material);
}

std::string in_words(const Hit& hit, const MaterialNames& names) {
  return hit.found ? "hits" + quoted_name(hit.material, names) + " at " + describe_point(hit.point) : "hits nothing";
}

// Of an overlap.

std::string in_words(Relation relation, const MaterialNames& /*names*/) {
  if (relation == Relation::touching) return "touching";
  return relation == Relation::apart ? "apart" : "overlapping";
}

void write_members(ResultWriter& json, Relation relation, const MaterialNames& names) {
  json.key("relation").string(in_words(relation, names));
}

// Of sight.

void write_members(ResultWriter& json, const Outcome::Seen& seen, const MaterialNames& /*names*/) {
  json.key("area").number(square_pixels(seen.shape.twice_area()));
  json.key("rings").rings(seen.shape);
}

std::string in_words(const Outcome::Seen& seen, const MaterialNames& /*names*/) {
  constexpr std::int64_t twice_a_pixel = 2 * units_per_pixel * units_per_pixel;
  const std::int64_t area = (seen.shape.twice_area() + twice_a_pixel / 2) / twice_a_pixel;
  return seen.shape.empty() ? "sees nothing" : "sees about " + std::to_string(area) + " square px";
}

// Of a rope.

void write_members(ResultWriter& json, const Outcome::TautRope& rope, const MaterialNames& /*names*/) {
  json.key("points").points(rope.points);
  json.key("length").number(pixels(rope.length.units()));
  json.key("blocked").boolean(rope.blocked);
}

std::string in_words(const Outcome::TautRope& rope, const MaterialNames& /*names*/) {
  if (rope.points.empty()) return "a rope that starts inside the ground";
  return "a rope round " + counted(rope.points.size() - 2, "corner") + " to " + describe_point(rope.points.back()) +
         (rope.blocked ? ", blocked on the way" : "");
}

}  // namespace

MaterialNames::MaterialNames(const TerrainView& terrain) {
  for (int id = 1; id <= terrain.material_count(); ++id) {
    std::string name = valid_utf8(terrain.material(static_cast<MaterialId>(id)).name);
    while (std::find(names_.begin() + 1, names_.end(), name) != names_.end()) name += '#' + std::to_string(id);
    names_.push_back(std::move(name));
  }
}

void write_answer(ResultWriter& json, const Outcome::Answer& answer, const MaterialNames& names) {
  json.object([&] { std::visit([&](const auto& value) { write_members(json, value, names); }, answer); });
}

std::string describe_answer(const Outcome::Answer& answer, const MaterialNames& names) {
  return std::visit([&](const auto& value) { return in_words(value, names); }, answer);
}

std::string describe_point(Point p) { return '(' + to_string(pixels(p.x)) + ", " + to_string(pixels(p.y)) + ")"; }

}  // namespace karst::io
