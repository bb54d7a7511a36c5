#include "karst/rope.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "effects/near_ground.hpp"
#include "effects/rope/refit.hpp"
#include "effects/rope/taut_line.hpp"
#include "effects/rope/tension.hpp"
#include "save/fields.hpp"

namespace karst {

using detail::length_along;
using detail::out_of_memory;
using detail::TerrainSolid;

Result<RopeEvents> Rope::attach(const TerrainView& terrain, Point anchor, Point end, const MaterialSet& only) {
  KARST_TRY(status());
  KARST_TRY(detail::check_view(terrain, only));
  if (!in_range(anchor)) return detail::out_of_range(anchor, "anchor: it lies beyond the coordinate limit");
  if (!in_range(end)) return detail::out_of_range(end, "end: it lies beyond the coordinate limit");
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

Result<RopeEvents> Rope::begin_draft(const TerrainView& terrain, State& state) {
  if (!draft_.assign(points_)) return out_of_memory;
  if (terrain.checksum() == state.fitted_to) return RopeEvents{};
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

Result<bool> Rope::lead_draft(const TerrainView& terrain, Point to) {
  if (to == draft_.back()) return false;
  const TerrainSolid solid(terrain, state_.only);
  const Point stop = clear_stop(solid, draft_.back(), to);
  KARST_TRY(drag_end(solid, draft_, stop));
  return stop != to;
}

void Rope::keep_draft(const State& state, RopeEvents events) {
  if (events.let_go) return release();
  points_.swap(draft_);
  state_ = state;
}

Result<RopeEvents> Rope::move_end(const TerrainView& terrain, Point to) {
  KARST_TRY(status());
  KARST_TRY(terrain.status());
  if (!in_range(to)) return detail::out_of_range(to, "to: it lies beyond the coordinate limit");
  if (!attached()) return RopeEvents{};
  State state = state_;
  Result<RopeEvents> events = begin_draft(terrain, state);
  KARST_TRY(events);
  // An end that is to stay where it is may have been moved aside by the ground, which is no block.
  if (!events->let_go && to != points_.back()) {
    const Result<bool> blocked = lead_draft(terrain, to);
    KARST_TRY(blocked);
    events->blocked = *blocked;
  }
  keep_draft(state, *events);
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

Velocity Rope::restrain(Velocity velocity) const { return detail::restrain_end(points_, state_.length, velocity); }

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
