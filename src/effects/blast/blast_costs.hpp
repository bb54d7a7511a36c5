// What ground costs a blast.
#pragma once

#include <cstdint>
#include <span>

#include "terrain/material_table.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// A hardness in its steps, or `shield_cost` for indestructible ground.
using BlastCost = std::int32_t;

inline constexpr BlastCost air_cost = Hardness::steps_per_one;
inline constexpr BlastCost shield_cost = INT32_MAX;

/// Distances along a blast's lines have this many bits after the point, since hardness multiplies their errors.
inline constexpr int blast_distance_bits = 12;

/// A radius as a sum of such distances times their costs.
constexpr std::int64_t blast_budget(Length radius) {
  return (std::int64_t{radius.units()} << blast_distance_bits) * air_cost;
}

/// A view of a terrain's materials.
class BlastCosts {
 public:
  explicit BlastCosts(const State& state) : state_(&state), materials_(materials_of(state.materials)) {}

  BlastCost operator()(MaterialId id) const {
    if (id == no_material) return air_cost;
    return materials_[id - 1U].indestructible ? shield_cost : materials_[id - 1U].hardness.steps();
  }

  struct Range {
    BlastCost least = air_cost;
    BlastCost most = air_cost;
  };
  /// Over air and the materials that the terrain holds.
  [[nodiscard]] Range range() const {
    Range range;
    for (int id = 1; id <= state_->material_count; ++id) {
      if (state_->areas[id] == 0) continue;
      const BlastCost cost = (*this)(static_cast<MaterialId>(id));
      range = {std::min(range.least, cost), std::max(range.most, cost)};
    }
    return range;
  }

 private:
  const State* state_;
  std::span<const Material> materials_;
};

}  // namespace karst::detail
