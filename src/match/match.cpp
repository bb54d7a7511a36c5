#include "karst/match.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/hash.hpp"
#include "save/fields.hpp"

namespace karst {
namespace detail {
namespace {

using Bytes = std::span<const std::uint8_t>;
using TerrainPart = PartAdapter<Terrain>;
using WorldPart = PartAdapter<World>;

Status load_terrain(PartRef part, Bytes bytes, const PartContext& context) {
  const Result<Terrain> loaded = load(bytes, context.options, context.allocator);
  return TerrainPart::of(part).restore(*loaded->snapshot()).error();
}

constexpr PartCalls terrain_calls{TerrainPart::checksum,
                                  [](PartRef part, const PartContext&) { return save(TerrainPart::of(part)); },
                                  load_terrain, TerrainPart::snapshot, TerrainPart::restore};

constexpr PartCalls world_calls{
    WorldPart::checksum,
    [](PartRef part, const PartContext& context) { return WorldPart::of(part).save(context.terrains); },
    [](PartRef part, Bytes bytes, const PartContext& context) {
      return WorldPart::of(part).load(bytes, context.terrains);
    },
    WorldPart::snapshot, WorldPart::restore};

std::span<Character> characters_of(PartRef part) { return {static_cast<Character*>(part.object), part.count}; }

Status assign_characters(PartRef part, const Array<Character>& characters) {
  KARST_TRY(characters.status());
  if (characters.size() != part.count)
    return Error{ErrorCode::invalid_argument, "the match has another number of characters"};
  std::copy(characters.begin(), characters.end(), characters_of(part).begin());
  return {};
}

Status snapshot_characters(PartRef part, Boxed& out, Allocator* allocator) {
  Array<Character> copy(allocator);
  if (!copy.assign(characters_of(part))) return out_of_memory;
  return out.hold<Array<Character>>(std::move(copy), allocator);
}

constexpr PartCalls character_calls{
    [](PartRef part) { return characters_checksum(characters_of(part)); },
    [](PartRef part, const PartContext& context) { return save_characters(characters_of(part), context.allocator); },
    [](PartRef part, Bytes bytes, const PartContext& context) {
      return assign_characters(part, *load_characters(bytes, context.allocator));
    },
    snapshot_characters,
    [](PartRef part, const Boxed& held) { return assign_characters(part, held.as<Array<Character>>()); }};

Bytes as_octets(std::string_view text) { return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}; }

}  // namespace

Error Boxed::no_memory() { return out_of_memory; }

Result<Array<std::uint8_t>> copy_bytes(std::span<const std::uint8_t> bytes, Allocator* allocator) {
  Array<std::uint8_t> copy(allocator);
  if (!copy.assign(bytes)) return out_of_memory;
  return copy;
}

}  // namespace detail

Status Match::add_part(std::string_view name, void* object, std::size_t count, const detail::PartCalls& calls) {
  if (name.empty() || name.size() > max_part_name)
    return Error{ErrorCode::invalid_argument, "name: must have 1 to 255 bytes"};
  if (std::any_of(parts_.begin(), parts_.end(), [&](const Entry& entry) { return entry.name() == name; }))
    return Error{ErrorCode::invalid_argument, "name: the match has a part of that name already"};
  Entry entry{Array<char>(parts_.allocator()), {object, count}, &calls};
  if (!entry.letters.assign({name.data(), name.size()}) || !parts_.push_back(std::move(entry)))
    return detail::out_of_memory;
  return {};
}

Status Match::add(std::string_view name, std::shared_ptr<Terrain> terrain) {
  if (!terrain) return Error{ErrorCode::invalid_argument, "terrain: is null"};
  if (!terrains_.reserve(terrains_.size() + 1)) return detail::out_of_memory;
  KARST_TRY(add(name, *terrain));
  terrains_.push_reserved(std::move(terrain));
  return {};
}

Status Match::add(std::string_view name, Terrain& terrain) {
  KARST_TRY(terrain.status());
  return add_part(name, &terrain, 1, detail::terrain_calls);
}

Status Match::add(std::string_view name, World& world) {
  KARST_TRY(world.status());
  return add_part(name, &world, 1, detail::world_calls);
}

Status Match::add(std::string_view name, std::span<Character> characters) {
  return add_part(name, characters.data(), characters.size(), detail::character_calls);
}

Result<MatchSnapshot> Match::snapshot() const {
  Allocator* const allocator = parts_.allocator();
  MatchSnapshot snapshot;
  snapshot.parts_ = Array<detail::Boxed>(allocator);
  if (!snapshot.parts_.resize(parts_.size())) return detail::out_of_memory;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const auto& [letters, part, calls] = parts_[i];
    detail::Boxed& held = snapshot.parts_[i];
    KARST_TRY(calls->snapshot ? calls->snapshot(part, held, allocator)
                              : held.hold(calls->save(part, {allocator, terrains_}), allocator));
    held.kind = calls;
  }
  return snapshot;
}

/// Gives the first error, but goes on, so that undoing a change puts back all that it can.
Status Match::restore_first(std::size_t count, const MatchSnapshot& snapshot) {
  Status first;
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [letters, part, calls] = parts_[i];
    const detail::Boxed& held = snapshot.parts_[i];
    const Status status = calls->restore
                              ? calls->restore(part, held)
                              : calls->load(part, held.as<Array<std::uint8_t>>(), {parts_.allocator(), terrains_});
    if (first) first = status;
  }
  return first;
}

Status Match::restore(const MatchSnapshot& snapshot) {
  KARST_TRY(snapshot.status());
  const auto same_kind = [](const Entry& entry, const detail::Boxed& held) { return entry.calls == held.kind; };
  if (!std::equal(parts_.begin(), parts_.end(), snapshot.parts_.begin(), snapshot.parts_.end(), same_kind))
    return Error{ErrorCode::invalid_argument, "snapshot: holds other parts than the match"};
  const Result<MatchSnapshot> before = this->snapshot();
  KARST_TRY(before);
  const Status status = restore_first(parts_.size(), snapshot);
  if (!status) static_cast<void>(restore_first(parts_.size(), *before));
  return status;
}

std::uint64_t Match::checksum() const {
  std::uint64_t sum = 0;
  for (const Entry& entry : parts_) sum = detail::hash_next(sum, entry.calls->checksum(entry.part));
  return sum;
}

Result<Array<std::uint64_t>> Match::checksums() const {
  Array<std::uint64_t> sums(parts_.allocator());
  if (!sums.reserve(parts_.size())) return detail::out_of_memory;
  for (const Entry& entry : parts_) sums.push_reserved(entry.calls->checksum(entry.part));
  return sums;
}

Result<std::string_view> Match::first_difference(ListView<std::uint64_t> theirs) const {
  KARST_TRY(theirs.status());
  if (theirs.size() != parts_.size())
    return Error{ErrorCode::invalid_argument, "theirs: the peer's match has another number of parts"};
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    if (parts_[i].calls->checksum(parts_[i].part) != theirs[i]) return parts_[i].name();
  }
  return std::string_view();
}

Result<Array<std::uint8_t>> Match::save() const {
  return detail::save_part(SaveKind::match, parts_.allocator(), [&](detail::ByteWriter& out) {
    out.varint(parts_.size());
    for (const Entry& entry : parts_) {
      const Result<Array<std::uint8_t>> bytes = entry.calls->save(entry.part, {parts_.allocator(), terrains_});
      if (!bytes) return out.fail(bytes.error());
      out.block(detail::as_octets(entry.name()));
      out.block(*bytes);
    }
  });
}

Status Match::load(ListView<std::uint8_t> bytes, const LoadOptions& options) {
  constexpr Error other_parts{ErrorCode::invalid_argument,
                              "the bytes hold other parts than the match: add the same names in the same order"};
  KARST_TRY(bytes.status());
  detail::ByteReader in(SaveKind::match, bytes);
  Array<detail::Bytes> bodies(parts_.allocator());
  if (!bodies.reserve(parts_.size())) return detail::out_of_memory;
  if (in.count(2) != parts_.size()) in.fail(other_parts);
  for (const Entry& entry : parts_) {
    const detail::Bytes name = in.block();
    const detail::Bytes own = detail::as_octets(entry.name());
    if (!std::equal(name.begin(), name.end(), own.begin(), own.end())) in.fail(other_parts);
    bodies.push_reserved(in.block());
  }
  KARST_TRY(in.finish());

  const Result<MatchSnapshot> before = snapshot();
  KARST_TRY(before);
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    Error error = parts_[i].calls->load(parts_[i].part, bodies[i], {parts_.allocator(), terrains_, options}).error();
    if (error.code == ErrorCode::none) continue;
    static_cast<void>(restore_first(i, *before));
    const bool has_place = error.index >= 0 || error.code == ErrorCode::damaged_data;
    if (has_place) error.index = std::max<std::int64_t>(error.index, 0) + (bodies[i].data() - bytes.data());
    return error;
  }
  return {};
}

}  // namespace karst
