// One tick of projectiles.
#pragma once

#include <optional>
#include <span>

#include "karst/projectiles.hpp"
#include "query/exact.hpp"

namespace karst::detail {

/// A view of the terrain and the rules, which have been checked.
class Flight {
 public:
  /// `rebounds` is by material.
  Flight(const TerrainView& terrain, const ProjectileOptions& options,
         std::span<const std::optional<Rebound>, 256> rebounds);

  /// Appends to the hits, if there is a list, which has room for `max_projectile_contacts` more for each projectile.
  void tick(std::span<Projectile> projectiles, Array<ProjectileHit>* hits) const;

 private:
  class Tick;

  void tick_near_ground(Projectile& projectile, std::uint32_t index, Array<ProjectileHit>* hits) const;
  [[nodiscard]] bool stays_put(const Projectile& projectile) const;

  const State& state_;
  MaterialSet met_;
  TerrainSolid solid_;
  const ProjectileOptions& options_;
  std::span<const std::optional<Rebound>, 256> rebounds_;
  /// Gravity and wind.
  Velocity pull_;
  std::int32_t drift_;
};

}  // namespace karst::detail
