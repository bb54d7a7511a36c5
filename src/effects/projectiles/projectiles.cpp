#include "karst/projectiles.hpp"

#include <algorithm>
#include <cstring>

#include "core/errors.hpp"
#include "effects/projectiles/flight.hpp"
#include "effects/roots.hpp"
#include "save/fields.hpp"

namespace karst {
namespace {

using detail::ByteReader;
using detail::ByteWriter;
using detail::out_of_memory;

constexpr std::int32_t most_bounce = 100;
constexpr std::int32_t most_friction = 10000;

constexpr Error bad_field(const char* message) { return {ErrorCode::invalid_argument, message}; }

bool within_speed(Velocity v, Speed most) { return v.x >= -most && v.x <= most && v.y >= -most && v.y <= most; }

Status check_rebound(Rebound rebound) {
  if (rebound.bounce < 0 || rebound.bounce > most_bounce) return bad_field("bounce: it must be from 0 to 100 percent");
  if (rebound.friction < 0 || rebound.friction > most_friction)
    return bad_field("friction: it must be from 0 to 10,000 percent");
  return {};
}

Status check_projectiles(std::span<const Projectile> projectiles) {
  for (const Projectile& projectile : projectiles) {
    const auto fault = [&](ErrorCode code, const char* message) {
      return Error{code, message, &projectile - projectiles.data()};
    };
    if (!in_range(projectile.position))
      return detail::first_cause_or(fault(ErrorCode::out_of_range, "position: it lies beyond the coordinate limit"),
                                    projectile.position);
    if (!within_speed(projectile.velocity, max_projectile_speed))
      return fault(ErrorCode::invalid_argument, "velocity: each part is at most 65,536 px a tick");
    if (!within_speed(projectile.remainder, units(1)))
      return fault(ErrorCode::invalid_argument, "remainder: each part is at most a unit");
    if (projectile.radius < Length() || projectile.radius > max_projectile_radius)
      return fault(ErrorCode::invalid_argument, "radius: it must be from 0 to 256 px");
    if (projectile.state > ProjectileState::lost)
      return fault(ErrorCode::invalid_argument, "state: it is not a ProjectileState");
  }
  return {};
}

void write_velocity(ByteWriter& out, Velocity velocity) {
  out.signed_varint(velocity.x.fine);
  out.signed_varint(velocity.y.fine);
}

Velocity read_velocity(ByteReader& in, Speed most = max_projectile_speed) {
  const auto part = [&] { return Speed(in.signed_varint(-most.fine, most.fine, "a velocity is out of range")); };
  return {part(), part()};
}

void write_rebound(ByteWriter& out, Rebound rebound) {
  out.varint(static_cast<std::uint64_t>(rebound.bounce));
  out.varint(static_cast<std::uint64_t>(rebound.friction));
}

Rebound read_rebound(ByteReader& in) {
  return {in.varint(most_bounce, "a bounce is out of range"), in.varint(most_friction, "a friction is out of range")};
}

void write_projectile(ByteWriter& out, const Projectile& projectile) {
  write_point(out, projectile.position);
  write_velocity(out, projectile.velocity);
  out.signed_varint(projectile.radius.units());
  out.flag(projectile.sticky);
  out.varint(static_cast<std::uint64_t>(projectile.state));
  out.byte(projectile.touching);
  out.varint(projectile.user_data);
  write_velocity(out, projectile.remainder);
}

constexpr std::size_t least_projectile_bytes = 11;

Projectile read_projectile(ByteReader& in) {
  return {read_point(in),
          read_velocity(in),
          units(in.signed_varint(0, max_projectile_radius.units(), "a radius is out of range")),
          in.flag(),
          in.choice(ProjectileState::lost, "a projectile's state is unknown"),
          in.byte(),
          in.varint32(),
          read_velocity(in, units(1))};
}

}  // namespace

Velocity launch_velocity(Speed speed, Angle direction) {
  const std::int64_t fine = std::clamp(speed, -max_speed, max_speed).fine;
  return {Speed(detail::times_unit(fine, cosine(direction))), Speed(detail::times_unit(fine, sine(direction)))};
}

Status Projectiles::set_options(const ProjectileOptions& options) {
  KARST_TRY(status());
  if (!within_speed(options.gravity, max_projectile_speed))
    return bad_field("gravity: each part is at most 65,536 px a tick");
  if (!within_speed(options.wind, max_projectile_speed))
    return bad_field("wind: each part is at most 65,536 px a tick");
  if (options.rest_speed < Speed() || options.rest_speed > max_projectile_speed)
    return bad_field("rest_speed: it must be from 0 to 65,536 px a tick");
  KARST_TRY(check_rebound(options.rebound));
  rules_.options = options;
  return {};
}

Status Projectiles::set_rebound(MaterialId material, Rebound rebound) {
  KARST_TRY(status());
  if (material == no_material) return Error{ErrorCode::unknown_material, detail::material_is_none};
  KARST_TRY(check_rebound(rebound));
  rules_.rebounds[material] = rebound;
  return {};
}

Status Projectiles::add(std::span<const Projectile> projectiles) {
  KARST_TRY(status());
  if (projectiles.size() > max_projectiles - list_.size())
    return Error{ErrorCode::too_large, "a batch has at most 2^24 projectiles"};
  KARST_TRY(check_projectiles(projectiles));
  if (list_.size() + projectiles.size() <= list_.capacity()) {
    for (const Projectile& projectile : projectiles) list_.push_reserved(projectile);
    return {};
  }
  // They may be copies of the list's own, so the old memory is kept until they have been read.
  Array<Projectile> grown(list_.allocator());
  if (!grown.reserve(2 * list_.size() + projectiles.size()) || !grown.append(list_) || !grown.append(projectiles))
    return out_of_memory;
  list_.swap(grown);
  return {};
}

Status Projectiles::set(std::size_t first, std::span<const Projectile> projectiles) {
  KARST_TRY(status());
  if (first > list_.size() || projectiles.size() > list_.size() - first)
    return bad_field("first: there are not that many projectiles from there on");
  KARST_TRY(check_projectiles(projectiles));
  if (!projectiles.empty()) std::memmove(&list_[first], projectiles.data(), projectiles.size_bytes());
  return {};
}

Status Projectiles::remove(std::size_t index) {
  KARST_TRY(status());
  if (index >= list_.size()) return bad_field("index: there is no such projectile");
  list_[index] = list_.back();
  list_.pop_back();
  return {};
}

Result<std::span<const ProjectileHit>> Projectiles::step(const TerrainView& terrain) {
  KARST_TRY(status());
  KARST_TRY(detail::check_view(terrain, rules_.options.only));
  KARST_TRY(check_projectiles(list_));
  if (!hits_.reserve(max_projectile_contacts * list_.size())) return out_of_memory;
  hits_.clear();
  detail::Flight(terrain, rules_.options, rules_.rebounds).tick(list_, &hits_);
  return std::span<const ProjectileHit>(hits_);
}

Result<std::span<Point>> Projectiles::preview(const TerrainView& terrain, Projectile projectile,
                                              std::span<Point> path) const {
  KARST_TRY(status());
  KARST_TRY(detail::check_view(terrain, rules_.options.only));
  KARST_TRY(check_projectiles({&projectile, 1}));
  const detail::Flight flight(terrain, rules_.options, rules_.rebounds);
  for (std::size_t i = 0; i < path.size(); ++i) {
    flight.tick({&projectile, 1}, nullptr);
    path[i] = projectile.position;
    if (projectile.state != ProjectileState::flying) return path.first(i + 1);
  }
  return path;
}

Result<Projectiles> Projectiles::snapshot() const {
  Projectiles copy(list_.allocator());
  KARST_TRY(copy.restore(*this));
  return copy;
}

Status Projectiles::restore(const Projectiles& snapshot) {
  KARST_TRY(status());
  KARST_TRY(snapshot.status());
  if (&snapshot != this && !list_.assign(snapshot.list_)) return out_of_memory;
  rules_ = snapshot.rules_;
  return {};
}

template <class Writer>
void Projectiles::write(Writer& out) const {
  const ProjectileOptions& options = rules_.options;
  write_velocity(out, options.gravity);
  write_velocity(out, options.wind);
  write_rebound(out, options.rebound);
  out.signed_varint(options.rest_speed.fine);
  write_material_set(out, options.only);
  MaterialSet with_own;
  for (int id = 1; id <= max_materials; ++id)
    if (rules_.rebounds[id]) with_own.insert(static_cast<MaterialId>(id));
  write_material_set(out, with_own);
  for (const std::optional<Rebound>& rebound : rules_.rebounds)
    if (rebound) write_rebound(out, *rebound);
  out.varint(list_.size());
  for (const Projectile& projectile : list_) write_projectile(out, projectile);
}

std::uint64_t Projectiles::checksum() const {
  return detail::sum_part(SaveKind::projectiles, [this](ByteWriter& out) { write(out); });
}

Result<Array<std::uint8_t>> Projectiles::save() const {
  KARST_TRY(status());
  KARST_TRY(check_projectiles(list_));
  return detail::save_part(SaveKind::projectiles, list_.allocator(), [this](ByteWriter& out) { write(out); });
}

Status Projectiles::load(ListView<std::uint8_t> bytes) {
  KARST_TRY(status());
  KARST_TRY(bytes.status());
  ByteReader in(SaveKind::projectiles, bytes);
  Rules rules{{read_velocity(in), read_velocity(in), read_rebound(in),
               Speed(in.signed_varint(0, max_projectile_speed.fine, "the rest speed is out of range")),
               read_material_set(in)}};
  const std::size_t rebounds_at = in.position();
  const MaterialSet with_own = read_material_set(in);
  if (with_own.contains(no_material)) in.refuse("empty space has a rebound", rebounds_at);
  for (int id = 1; id <= max_materials; ++id)
    if (with_own.contains(static_cast<MaterialId>(id))) rules.rebounds[id] = read_rebound(in);

  const std::size_t list_at = in.position();
  const std::size_t count = in.count(least_projectile_bytes);
  if (count > max_projectiles) in.refuse("there are more than 2^24 projectiles", list_at);
  KARST_TRY(in.status());
  Array<Projectile> list(list_.allocator());
  if (!list.reserve(count)) return out_of_memory;
  for (std::size_t i = 0; i < count; ++i) list.push_reserved(read_projectile(in));
  KARST_TRY(in.finish());
  list_.swap(list);
  rules_ = rules;
  return {};
}

}  // namespace karst
