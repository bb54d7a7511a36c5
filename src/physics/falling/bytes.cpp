// The falling islands as bytes and as a checksum. docs/physics.md lists the fields.
#include "physics/falling/state.hpp"
#include "save/fields.hpp"

namespace karst {
namespace detail {
namespace {

/// Every id is then exact in JavaScript too.
constexpr std::int64_t most_serial = (std::int64_t{1} << 53) - 1;
/// A part that has just come off an island may lie beyond the coordinate limit until `update` removes it.
constexpr std::int32_t position_limit = 4 * coordinate_limit;

void write_island(ByteWriter& out, const LiveIsland& island) {
  const IslandRecord& record = island.record;
  out.signed_varint(static_cast<std::int64_t>(record.id.serial));
  for (const Point point : {record.pivot, record.centre, record.body.position}) write_point(out, point);
  out.varint(record.body.angle.turn);
  write_point(out, record.body.velocity);
  out.signed_varint(record.body.spin);
  for (const bool flag : {record.body.asleep, record.body.pinned, island.edited()}) out.flag(flag);
  write_terrain(out, island.terrain);
}

void write_search(ByteWriter& out, const LooseSearch& search) {
  if (out.summing()) return out.fixed(search.checksum(), 8);
  const Result<Array<std::uint8_t>> bytes = search.save();
  bytes ? out.block(*bytes) : out.fail(bytes.error());
}

void write_islands(ByteWriter& out, const FallingState* state) {
  out.signed_varint(state ? static_cast<std::int64_t>(state->last_serial) : 0);
  out.varint(state ? state->islands.size() : 0);
  if (!state) return;
  for (const OwnedIsland& island : state->islands) write_island(out, *island);
  if (!state->search.finished()) write_search(out, state->search);
}

IslandRecord read_record(ByteReader& in, std::int64_t least_serial, std::int64_t last_serial) {
  IslandRecord record;
  record.id.serial =
      static_cast<std::uint64_t>(in.signed_varint(least_serial, last_serial, "an island's id is out of order"));
  record.pivot = read_point(in);
  record.centre = read_point(in);
  record.body.position = read_point(in, position_limit);
  record.body.angle.turn = in.varint32();
  record.body.velocity = read_any_point(in);
  record.body.spin =
      static_cast<std::int32_t>(in.signed_varint(INT32_MIN, INT32_MAX, "an island's spin is out of range"));
  record.body.asleep = in.flag();
  record.body.pinned = in.flag();
  return record;
}

Status read_islands(ByteReader& in, LoadOptions budget, SavedIslands& saved) {
  constexpr std::size_t least_bytes_each = 16;
  const std::int64_t last_serial = in.signed_varint(0, most_serial, "the last id is out of range");
  saved.last_serial = static_cast<std::uint64_t>(last_serial);
  for (std::size_t left = in.count(least_bytes_each); left > 0 && in.ok(); --left) {
    const std::size_t start = in.position();
    const std::uint64_t previous = saved.islands.empty() ? 0 : saved.islands.back().record.id.serial;
    const IslandRecord record = read_record(in, static_cast<std::int64_t>(previous) + 1, last_serial);
    const bool edited = in.flag();
    const Terrain terrain = read_terrain(in, budget, saved.allocator);
    if (!edited && terrain.twice_area() == 0) in.refuse("an island has no ground", start);
    if (!in.ok()) break;
    Result<Snapshot> ground = terrain.snapshot();
    KARST_TRY(ground);
    if (!saved.islands.push_back({record, std::move(*ground), edited})) return out_of_memory;
  }
  if (in.left() == 0) return in.finish();
  const std::span<const std::uint8_t> search = in.block();
  KARST_TRY(in.finish());
  return saved.search.load(search, budget);
}

}  // namespace
}  // namespace detail

std::uint64_t FallingIslands::checksum() const {
  return detail::sum_part(SaveKind::pieces, [this](detail::ByteWriter& out) { detail::write_islands(out, state_); });
}

Result<Array<std::uint8_t>> FallingIslands::save() const {
  KARST_TRY(status());
  return detail::save_part(SaveKind::pieces, state_ ? state_->allocator : nullptr,
                           [this](detail::ByteWriter& out) { detail::write_islands(out, state_); });
}

Status FallingIslands::load(ListView<std::uint8_t> bytes, const LoadOptions& options) {
  KARST_TRY(detail::FallingAccess::state(*this));
  KARST_TRY(bytes.status());
  auto* saved = detail::create<detail::SavedIslands>(state_->allocator, state_->allocator);
  if (!saved) return detail::out_of_memory;
  const FallingSnapshot snapshot = detail::FallingAccess::adopt(saved);
  detail::ByteReader in(SaveKind::pieces, bytes);
  KARST_TRY(detail::read_islands(in, options, *saved));
  return restore(snapshot);
}

}  // namespace karst
