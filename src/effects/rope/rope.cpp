#include "karst/rope.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "effects/near_ground.hpp"
#include "effects/roots.hpp"
#include "effects/rope/refit.hpp"
#include "effects/rope/taut_line.hpp"
#include "save/fields.hpp"

namespace karst {
namespace {

using detail::Int128;
using detail::out_of_memory;
using detail::TerrainSolid;
using detail::times_unit;
using detail::wide_product;

Length length_along(std::span<const Point> line) {
  Length sum;
  for (std::size_t i = 1; i < line.size(); ++i) sum += length_of(line[i] - line[i - 1]);
  return sum;
}

}  // namespace

Result<RopeEvents> Rope::attach(const TerrainView& terrain, Point anchor, Point end, const MaterialSet& only) {
  KARST_TRY(status());
  KARST_TRY(terrain.status());
  if (!in_range(anchor)) return Error{ErrorCode::out_of_range, "anchor: it lies beyond the coordinate limit"};
  if (!in_range(end)) return Error{ErrorCode::out_of_range, "end: it lies beyond the coordinate limit"};
  const TerrainSolid solid(terrain, only);
  const bool in_reach = is_near_ground(solid, anchor, detail::outline_drift(terrain));
  const bool thrown = in_reach && solid.locate(end).where != Where::inside;
  if (!thrown && solid.locate(anchor).where == Where::inside)
    return Error{ErrorCode::no_room, "end: both it and the anchor are inside the ground"};

  const std::array line{thrown ? clear_stop(solid, end, anchor) : anchor,
                        thrown ? end : clear_stop(solid, anchor, end)};
  if (!points_.assign(line)) return out_of_memory;
  state_ = {only, length_along(line), terrain.checksum(), in_reach};
  return RopeEvents{.blocked = line[1] != end};
}

void Rope::release() {
  points_.clear();
  state_ = {};
}

Result<RopeEvents> Rope::refit(const TerrainView& terrain, State& state) {
  const TerrainSolid solid(terrain, state.only);
  const std::int32_t drift = detail::outline_drift(terrain);
  const Result<RopeEvents> events = refit_line(solid, drift, draft_, route_);
  KARST_TRY(events);
  if (events->caught) {
    state.grips = true;
    state.length = std::max(state.length - length_along(points_), Length()) + length_along(draft_);
  } else if (state.grips && !is_near_ground(solid, draft_[0], drift)) {
    return RopeEvents{.let_go = true};
  }
  state.fitted_to = terrain.checksum();
  return events;
}

Result<RopeEvents> Rope::move_end(const TerrainView& terrain, Point to) {
  KARST_TRY(status());
  KARST_TRY(terrain.status());
  if (!in_range(to)) return Error{ErrorCode::out_of_range, "to: it lies beyond the coordinate limit"};
  if (!attached()) return RopeEvents{};
  if (!draft_.assign(points_)) return out_of_memory;
  State state = state_;
  Result<RopeEvents> events = terrain.checksum() == state.fitted_to ? RopeEvents{} : refit(terrain, state);
  KARST_TRY(events);
  if (events->let_go) {
    release();
    return events;
  }
  if (to != points_.back()) {
    const TerrainSolid solid(terrain, state.only);
    const Point stop = clear_stop(solid, draft_.back(), to);
    KARST_TRY(drag_end(solid, draft_, stop));
    events->blocked = stop != to;
  }
  points_.swap(draft_);
  state_ = state;
  return events;
}

Result<RopeEvents> Rope::update(const TerrainView& terrain) {
  return move_end(terrain, attached() ? points_.back() : Point{});
}

Length Rope::taut_length() const { return length_along(points_); }

void Rope::pay_out(Length amount) {
  if (!attached()) return;
  const Length least = amount < Length() ? std::min(state_.length, taut_length() + amount * 2) : Length();
  state_.length = std::max({state_.length + amount, least, Length()});
}

Velocity Rope::restrain(Velocity velocity) const {
  velocity = {std::clamp(velocity.x, -max_speed, max_speed), std::clamp(velocity.y, -max_speed, max_speed)};
  if (!attached()) return velocity;
  const std::span<const Point> wrapped = points().first(points_.size() - 1);
  const std::int64_t free_length = Speed(std::max(state_.length - length_along(wrapped), Length())).fine;

  // Where the end would get to, as seen from the last corner.
  const Point arm = points_.back() - wrapped.back();
  const std::int64_t x = arm.x * Speed::per_unit + velocity.x.fine;
  const std::int64_t y = arm.y * Speed::per_unit + velocity.y.fine;
  const Int128 reach_squared = wide_product(free_length, free_length);
  if (wide_product(x, x) + wide_product(y, y) <= reach_squared) return velocity;

  // The rope pulls along the line on which it now lies, just enough to bring that place onto the circle. A pull along
  // the line that it will have would drain the swing of its energy. If no pull is enough, the end stops beside the
  // corner.
  const Point along = detail::unit_vector(arm == Point{} ? Point{1, 0} : arm);
  const std::int64_t wanted_out = times_unit(x, along.x) + times_unit(y, along.y);
  const std::int64_t aside = std::clamp(times_unit(y, along.x) - times_unit(x, along.y), -free_length, free_length);
  const std::int64_t most_out = detail::wide_root(reach_squared - wide_product(aside, aside));
  const std::int64_t out = std::clamp(wanted_out, -most_out, most_out);
  const auto speed_to = [](std::int64_t place, std::int32_t from) {
    return std::clamp(Speed(place) - units(from), -max_speed, max_speed);
  };
  return {speed_to(times_unit(out, along.x) - times_unit(aside, along.y), arm.x),
          speed_to(times_unit(out, along.y) + times_unit(aside, along.x), arm.y)};
}

Result<Rope> Rope::snapshot() const {
  Rope copy(points_.allocator());
  KARST_TRY(copy.restore(*this));
  return copy;
}

Status Rope::restore(const Rope& snapshot) {
  KARST_TRY(status());
  KARST_TRY(snapshot.status());
  if (&snapshot != this && !points_.assign(snapshot.points_)) return out_of_memory;
  state_ = snapshot.state_;
  return {};
}

template <class Writer>
void Rope::write(Writer& out) const {
  out.varint(points_.size());
  if (!attached()) return;
  for (const Point point : points_) write_point(out, point);
  write_material_set(out, state_.only);
  out.varint(static_cast<std::uint64_t>(state_.length.units()));
  out.fixed(state_.fitted_to, 8);
  out.flag(state_.grips);
}

std::uint64_t Rope::checksum() const {
  return detail::sum_part(SaveKind::ropes, [this](detail::ByteWriter& out) { write(out); });
}

Result<Array<std::uint8_t>> Rope::save() const {
  KARST_TRY(status());
  return detail::save_part(SaveKind::ropes, points_.allocator(), [this](detail::ByteWriter& out) { write(out); });
}

Status Rope::load(ListView<std::uint8_t> bytes) {
  KARST_TRY(status());
  KARST_TRY(bytes.status());
  detail::ByteReader in(SaveKind::ropes, bytes);
  const std::size_t start = in.position();
  const std::size_t count = in.count(2);
  if (count == 1 || count > max_rope_points) in.refuse("a rope has 1 point, or more than 65,536", start);
  KARST_TRY(in.status());
  if (!draft_.resize(count)) return out_of_memory;
  for (Point& point : draft_) point = read_point(in);
  for (std::size_t i = 2; i < count; ++i) {
    if (detail::orient(draft_[i - 2], draft_[i - 1], draft_[i]) == 0)
      in.refuse("a rope does not bend at one of its corners", start);
  }
  State state;
  if (count > 0) {
    state = {read_material_set(in), units(in.varint(INT32_MAX, "a rope's length is out of range")), in.fixed(8),
             in.flag()};
  }
  KARST_TRY(in.finish());
  points_.swap(draft_);
  state_ = state;
  return {};
}

}  // namespace karst
