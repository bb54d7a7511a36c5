#include "core/errors.hpp"
#include "core/shared.hpp"
#include "hitbox/arena_bytes.hpp"
#include "save/fields.hpp"

namespace karst {
namespace detail {

struct ArenaData {
  explicit ArenaData(Allocator* allocator)
      : state(allocator), positions(allocator), vicinity(allocator), blows(allocator), pushes(allocator) {}

  ArenaState state;
  /// No slot before this one is free.
  std::uint32_t first_free = 0;
  Array<Point> positions;
  Vicinity vicinity;
  Array<Blow> blows;
  Array<Push> pushes;
};

struct SharedArena : Shared<ArenaState> {
  using Shared::Shared;
};

namespace {

constexpr Error outside_arena{ErrorCode::out_of_range, "position: it reaches arena_limit"};
constexpr Error weightless{ErrorCode::invalid_argument, "options.weight: must not be 0"};

Error stale_fighter(FighterId id) {
  return stale(id.generation, "id: names no fighter of this arena; it was removed, or never was");
}

Fighter* find(ArenaData* data, FighterId id) {
  if (!data || id.index >= data->state.fighters.size()) return nullptr;
  Fighter& fighter = data->state.fighters[id.index];
  return fighter.plain.alive && fighter.plain.id == id ? &fighter : nullptr;
}

Result<Array<Hitbox>> faced_boxes(std::span<const Hitbox> boxes, Facing facing, Allocator* allocator) {
  Array<Hitbox> faced(allocator);
  if (!faced.assign(boxes)) return out_of_memory;
  for (Hitbox& box : faced) {
    const std::int64_t index = &box - faced.data();
    if (box.kind > HitboxKind::push) return Error{ErrorCode::invalid_argument, "boxes: not a HitboxKind", index};
    if (const Status made = box.shape.status(); !made) return detail::at_index(made.error(), index);
    if (box.shape.empty()) continue;
    if (!holds(arena_box, box.shape.bounds()))
      return Error{ErrorCode::out_of_range, "boxes: a corner reaches arena_limit", index};
    if (facing == Facing::right) continue;
    const Result<Shape> mirrored = transform(box.shape, {.mirrored = true}, allocator);
    KARST_TRY(mirrored);
    box.shape = *mirrored;
  }
  return faced;
}

void write_data(ByteWriter& out, const ArenaData* data) {
  const ArenaState empty(nullptr);
  write_arena(out, data ? data->state : empty);
}

/// Works out a step and makes room for it, but changes no fighter.
bool plan_step(ArenaData& data) {
  Array<Fighter>& fighters = data.state.fighters;
  data.positions.clear();
  if (!data.positions.reserve(fighters.size()) || !data.pushes.reserve(fighters.size()) ||
      !data.vicinity.reserve(fighters.size()))
    return false;
  for (const Fighter& fighter : fighters) data.positions.push_reserved(fighter.plain.position);
  push_apart(data.state, data.positions, data.vicinity);
  if (!find_blows(data.state, data.positions, data.vicinity, data.blows)) return false;
  // The blows of one attacker lie together.
  std::size_t count = 0;
  for (std::size_t i = 0; i < data.blows.size(); ++i) {
    const FighterId attacker = data.blows[i].attacker;
    count = i > 0 && data.blows[i - 1].attacker == attacker ? count + 1 : 1;
    Array<FighterId>& struck = fighters[attacker.index].struck;
    if (!struck.reserve(struck.size() + count)) return false;
  }
  return true;
}

void commit_step(ArenaData& data) {
  for (const Blow& blow : data.blows) data.state.fighters[blow.attacker.index].struck.push_reserved(blow.target);
  data.pushes.clear();
  for (Fighter& fighter : data.state.fighters) {
    Fighter::Plain& plain = fighter.plain;
    const Point end = data.positions[plain.id.index];
    if (end != plain.position) data.pushes.push_reserved({plain.id, units(end.x - plain.position.x), end});
    plain = {plain.id, plain.alive, plain.options, end, end, plain.facing, plain.facing};
    fighter.previous_boxes.clear();
    Array<FighterId>& struck = fighter.struck;
    const auto removed = [&data](FighterId id) { return !find(&data, id); };
    struck.truncate(static_cast<std::size_t>(std::remove_if(struck.begin(), struck.end(), removed) - struck.begin()));
  }
}

}  // namespace
}  // namespace detail

using detail::Fighter;

ArenaSnapshot::ArenaSnapshot(const ArenaSnapshot& other) noexcept
    : Fallible(other), shared_(detail::retain_shared(other.shared_)) {}

ArenaSnapshot& ArenaSnapshot::operator=(ArenaSnapshot other) noexcept {
  swap_status(other);
  std::swap(shared_, other.shared_);
  return *this;
}

ArenaSnapshot::~ArenaSnapshot() { detail::release_shared(shared_); }

Arena::Arena(Arena&& other) noexcept
    : Fallible(other), allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

Arena& Arena::operator=(Arena&& other) noexcept {
  Arena taken(std::move(other));
  swap_status(taken);
  std::swap(allocator_, taken.allocator_);
  std::swap(data_, taken.data_);
  return *this;
}

Arena::~Arena() { detail::destroy(allocator_, data_); }

Result<FighterId> Arena::add(Point position, const FighterOptions& options) {
  KARST_TRY(status());
  if (!detail::arena_box.contains(position)) return detail::first_cause_or(detail::outside_arena, position);
  if (options.weight == 0) return detail::weightless;
  if (!detail::make_on_first_use(data_, allocator_)) return detail::out_of_memory;
  Array<Fighter>& fighters = data_->state.fighters;
  const auto is_free = [](const Fighter& f) {
    return !f.plain.alive && f.plain.id.generation != detail::last_generation;
  };
  const auto index = static_cast<std::uint32_t>(
      std::find_if(fighters.begin() + data_->first_free, fighters.end(), is_free) - fighters.begin());
  if (index == fighters.size() && !fighters.push_back(Fighter(allocator_))) return detail::out_of_memory;

  data_->first_free = index + 1;
  Fighter::Plain& plain = fighters[index].plain;
  plain = {{index, plain.id.generation + 1}, true, options, position, position};
  return plain.id;
}

Status Arena::remove(FighterId id) {
  KARST_TRY(status());
  Fighter* fighter = detail::find(data_, id);
  if (!fighter) return detail::stale_fighter(id);
  *fighter = Fighter(allocator_);
  fighter->plain.id = id;
  data_->first_free = std::min(data_->first_free, id.index);
  return {};
}

Status Arena::set_options(FighterId id, const FighterOptions& options) {
  KARST_TRY(status());
  Fighter* fighter = detail::find(data_, id);
  if (!fighter) return detail::stale_fighter(id);
  if (options.weight == 0) return detail::weightless;
  fighter->plain.options = options;
  return {};
}

Status Arena::set_boxes(FighterId id, std::span<const Hitbox> boxes, Facing facing) {
  KARST_TRY(status());
  Fighter* fighter = detail::find(data_, id);
  if (!fighter) return detail::stale_fighter(id);
  if (facing > Facing::left) return Error{ErrorCode::invalid_argument, "facing: is not a Facing"};
  Result<Array<Hitbox>> faced = detail::faced_boxes(boxes, facing, allocator_);
  KARST_TRY(faced);
  if (!std::exchange(fighter->plain.boxes_replaced, true)) fighter->previous_boxes.swap(fighter->boxes);
  fighter->boxes.swap(*faced);
  fighter->plain.facing = facing;
  return {};
}

Status Arena::set_position(FighterId id, Point position) {
  KARST_TRY(status());
  Fighter* fighter = detail::find(data_, id);
  if (!fighter) return detail::stale_fighter(id);
  if (!detail::arena_box.contains(position)) return detail::first_cause_or(detail::outside_arena, position);
  fighter->plain.position = position;
  return {};
}

Status Arena::teleport(FighterId id, Point position) {
  KARST_TRY(set_position(id, position));
  Fighter::Plain& plain = data_->state.fighters[id.index].plain;
  plain.previous_position = position;
  plain.teleported = true;
  return {};
}

Status Arena::begin_attack(FighterId id) {
  KARST_TRY(status());
  Fighter* fighter = detail::find(data_, id);
  if (!fighter) return detail::stale_fighter(id);
  fighter->struck.clear();
  fighter->plain.attack_begun = true;
  return {};
}

Status Arena::set_walls(Length left, Length right) {
  KARST_TRY(status());
  if (!detail::arena_box.contains({left, right})) return Error{ErrorCode::out_of_range, "a wall reaches arena_limit"};
  if (left > right) return Error{ErrorCode::invalid_argument, "left: lies past the right wall"};
  if (!detail::make_on_first_use(data_, allocator_)) return detail::out_of_memory;
  data_->state.left_wall = left.units();
  data_->state.right_wall = right.units();
  return {};
}

bool Arena::contains(FighterId id) const { return detail::find(data_, id) != nullptr; }

Result<Point> Arena::position(FighterId id) const {
  KARST_TRY(status());
  const Fighter* fighter = detail::find(data_, id);
  if (!fighter) return detail::stale_fighter(id);
  return fighter->plain.position;
}

Result<ArenaEvents> Arena::step() {
  KARST_TRY(status());
  if (!data_) return ArenaEvents{};
  if (!detail::plan_step(*data_)) return detail::out_of_memory;
  detail::commit_step(*data_);
  return ArenaEvents{data_->blows, data_->pushes};
}

Result<ArenaSnapshot> Arena::snapshot() const {
  KARST_TRY(status());
  ArenaSnapshot snapshot;
  if (!data_) return snapshot;
  snapshot.shared_ = detail::share<detail::SharedArena>(data_->state, allocator_);
  if (!snapshot.shared_) return detail::out_of_memory;
  return snapshot;
}

Status Arena::restore(const ArenaSnapshot& snapshot) {
  KARST_TRY(status());
  KARST_TRY(snapshot.status());
  if (!snapshot.shared_) {
    *this = Arena(allocator_);
    return {};
  }
  if (!detail::make_on_first_use(data_, allocator_) || !data_->state.copy_from(snapshot.shared_->state))
    return detail::out_of_memory;
  data_->first_free = 0;
  return {};
}

std::uint64_t Arena::checksum() const {
  return detail::sum_part(SaveKind::arena, [this](detail::ByteWriter& out) { detail::write_data(out, data_); });
}

Result<Array<std::uint8_t>> Arena::save() const {
  KARST_TRY(status());
  return detail::save_part(SaveKind::arena, allocator_,
                           [this](detail::ByteWriter& out) { detail::write_data(out, data_); });
}

Status Arena::load(ListView<std::uint8_t> bytes) {
  KARST_TRY(status());
  KARST_TRY(bytes.status());
  Arena loaded(allocator_);
  if (!detail::make_on_first_use(loaded.data_, allocator_)) return detail::out_of_memory;
  detail::ByteReader in(SaveKind::arena, bytes);
  KARST_TRY(read_arena(in, loaded.data_->state));
  std::swap(data_, loaded.data_);
  return {};
}

}  // namespace karst
