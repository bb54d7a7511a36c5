// Characters as bytes. One list of their fields serves both directions.
#include <algorithm>

#include "core/errors.hpp"
#include "karst/brush.hpp"
#include "mover/validate.hpp"
#include "save/fields.hpp"

namespace karst {
namespace detail {
namespace {

/// Calls each(fields...) on all fields but the hull. Their order is the format's, so new ones need a new version.
template <class AnyCharacter, class Each>
void for_each_field(AnyCharacter& c, Each each) {
  each(c.position, c.velocity, c.remainder, c.ground_speed, c.ground, c.ground_material, c.ground_normal,
       c.ground_velocity, c.wall_left, c.wall_right, c.rolling, c.thrown, c.pushing, c.push);
  auto& m = c.memory;
  each(m.ground_rise, m.drift, m.buffered_jump, m.buffer_left, m.coyote_left, m.lock_left, m.slide_side, m.cling,
       m.loop, m.loop_side, m.jumping, m.on_step, m.off_brink, m.nudge, m.nudged_to);
  auto& o = c.options;
  each(o.up, o.mask, o.ignore, o.climb, o.max_slope, o.push_out, o.gravity, o.max_fall_speed, o.run_speed, o.jump_speed,
       o.ground_acceleration, o.air_acceleration, o.follow_surface, o.stick_speed, o.max_turn, o.friction, o.slope_pull,
       o.coyote, o.jump_buffer, o.release_speed, o.corner_correction, o.wall_slide_speed, o.wall_jump_speed,
       o.wall_jump_push, o.wall_jump_lock, o.keep_momentum, o.push_speed, o.top_down, o.braking, o.roll_speed,
       o.roll_friction, o.roll_pull, o.slip_lock, o.loops);
  for (auto& s : o.surfaces) each(s.material, s.collider, s.grip, s.conveyor, s.run_percent, s.jump_percent);
}

struct FieldWriter {
  ByteWriter& out;

  void put(bool flag) const { out.flag(flag); }
  void put(MaterialId material) const { out.byte(material); }
  void put(Up up) const { out.byte(static_cast<std::uint8_t>(up)); }
  void put(Layers layers) const { out.varint(layers); }
  void put(Angle angle) const { out.varint(angle.turn); }
  void put(std::int32_t number) const { out.signed_varint(number); }
  void put(Length length) const { out.signed_varint(length.units()); }
  void put(Speed speed) const { out.signed_varint(speed.fine); }
  void put(Point point) const { write_point(out, point); }
  void put(ColliderId id) const { write_id(out, id); }
  void put(Velocity velocity) const { (*this)(velocity.x, velocity.y); }
  template <class... Fields>
  void operator()(const Fields&... fields) const {
    (put(fields), ...);
  }
};

/// Takes any value that the field's type holds. `validate` then judges the whole.
struct FieldReader {
  static constexpr const char* too_great = "a character's field is out of range";
  ByteReader& in;

  void get(bool& flag) const { flag = in.flag(); }
  void get(MaterialId& material) const { material = in.byte(); }
  void get(Up& up) const { up = static_cast<Up>(in.byte()); }
  void get(Layers& layers) const { layers = in.varint32(); }
  void get(Angle& angle) const { angle.turn = in.varint32(); }
  void get(std::int32_t& number) const {
    number = static_cast<std::int32_t>(in.signed_varint(INT32_MIN, INT32_MAX, too_great));
  }
  void get(Length& length) const { length = units(in.signed_varint(INT32_MAX, too_great)); }
  void get(Speed& speed) const { speed.fine = in.signed_varint(INT64_MIN, INT64_MAX, too_great); }
  void get(Point& point) const { point = read_any_point(in); }
  void get(ColliderId& id) const { id = read_id<ColliderId>(in); }
  void get(Velocity& velocity) const { (*this)(velocity.x, velocity.y); }
  template <class... Fields>
  void operator()(Fields&... fields) const {
    (get(fields), ...);
  }
};

void write_characters(ByteWriter& out, std::span<const Character> characters) {
  out.varint(characters.size());
  for (const Character& character : characters) {
    out.varint(character.hull.corners().size());
    for (const Point corner : character.hull.corners()) write_point(out, corner);
    for_each_field(character, FieldWriter{out});
  }
}

Hull read_hull(ByteReader& in, Allocator* allocator) {
  constexpr const char* complaint = "a character's hull is not a point or one convex ring within reach";
  const std::size_t at = in.position();
  std::array<Point, max_hull_corners> room;
  const std::span<Point> corners(room.data(), static_cast<std::size_t>(in.varint(max_hull_corners, complaint)));
  for (Point& corner : corners) corner = read_point(in);
  const Result<Hull> hull =
      corners.size() == 1 ? Hull::box({corners[0], corners[0]}) : Hull::convex(convex_hull(corners, allocator));
  if (hull.error().code == ErrorCode::out_of_memory) in.fail(out_of_memory);
  if (!hull || !std::equal(corners.begin(), corners.end(), hull->corners().begin(), hull->corners().end()))
    in.refuse(complaint, at);
  return *hull;
}

Status check_saved(const Character& character) {
  KARST_TRY(character.hull.status());
  if (!in_range(character.position))
    return detail::out_of_range(character.position, "character.position: out of range");
  return validate(character);
}

}  // namespace
}  // namespace detail

std::uint64_t characters_checksum(std::span<const Character> characters, std::uint64_t earlier) {
  for (const Character& character : characters) {
    earlier = detail::sum_part(SaveKind::characters, [&](detail::ByteWriter& out) {
      out.varint(earlier);
      detail::write_characters(out, {&character, 1});
    });
  }
  return earlier;
}

Result<Array<std::uint8_t>> save_characters(ListView<Character> characters, Allocator* allocator) {
  KARST_TRY(characters.status());
  for (std::size_t i = 0; i < characters.size(); ++i) {
    if (const Status status = detail::check_saved(characters[i]); !status) return detail::at_index(status.error(), i);
  }
  return detail::save_part(SaveKind::characters, allocator,
                           [&](detail::ByteWriter& out) { detail::write_characters(out, characters); });
}

Result<Array<Character>> load_characters(ListView<std::uint8_t> bytes, Allocator* allocator) {
  constexpr std::size_t least_bytes = 100;
  KARST_TRY(bytes.status());
  detail::ByteReader in(SaveKind::characters, bytes);
  Array<Character> characters(allocator);
  if (!characters.resize(in.count(least_bytes))) return detail::out_of_memory;
  for (Character& character : characters) {
    const std::size_t at = in.position();
    character.hull = detail::read_hull(in, allocator);
    detail::for_each_field(character, detail::FieldReader{in});
    if (const Status status = detail::check_saved(character); !status) in.refuse(status.error().message, at);
  }
  KARST_TRY(in.finish());
  return characters;
}

}  // namespace karst
