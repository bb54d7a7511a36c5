// What ground is made of.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace karst {

/// 1 to 255 name a material; 0 is empty space.
using MaterialId = std::uint8_t;

inline constexpr MaterialId no_material = 0;
/// Every terrain starts with this one, named "soil".
inline constexpr MaterialId default_material = 1;
inline constexpr int max_materials = 255;
inline constexpr std::size_t max_material_name = 255;

/// What a pixel of ground costs a blast, where a pixel of air costs 1. A whole number converts: `.hardness = 4`.
/// Values far out of range saturate, so the call that receives them can refuse them.
class Hardness {
 public:
  /// It is counted in steps, and this many make a hardness of 1.
  static constexpr std::int32_t steps_per_one = 1 << 16;

  constexpr Hardness() = default;
  constexpr Hardness(std::integral auto whole)
      : Hardness(from_steps(saturate(static_cast<std::int64_t>(whole)) * steps_per_one)) {}

  static constexpr Hardness from_steps(std::int64_t steps) {
    Hardness hardness;
    hardness.steps_ = static_cast<std::int32_t>(saturate(steps));
    return hardness;
  }
  /// `part / whole`, to the nearest step. It is zero if `whole` is not positive.
  static constexpr Hardness ratio(std::int32_t part, std::int32_t whole) {
    return from_steps(whole > 0 ? (std::int64_t{part} * steps_per_one + whole / 2) / whole : 0);
  }

  [[nodiscard]] constexpr std::int32_t steps() const { return steps_; }

  friend constexpr auto operator<=>(Hardness, Hardness) = default;

 private:
  static constexpr std::int64_t saturate(std::int64_t value) { return std::clamp<std::int64_t>(value, 0, INT32_MAX); }

  std::int32_t steps_ = steps_per_one;
};

inline constexpr Hardness min_hardness = Hardness::ratio(1, 256);
inline constexpr Hardness max_hardness = 16384;

struct Material {
  /// At most `max_material_name` bytes. The terrain keeps a copy.
  std::string_view name;
  /// Dig, fill and paint leave it alone.
  bool indestructible = false;
  /// Characters report touching it.
  bool hazard = false;
  /// 0xRRGGBBAA. The library only stores it.
  std::uint32_t color = 0xb5793aff;
  /// Yours. The library only stores it.
  std::uint64_t user_data = 0;
  /// From `min_hardness` to `max_hardness`. Only blasts read it, and indestructible ground stops them whatever it is.
  Hardness hardness = 1;
  /// Indestructible ground anchors its island unless this is set: for a steel beam that falls when it is dug free.
  bool can_fall = false;

  friend constexpr bool operator==(const Material&, const Material&) = default;
};

class MaterialSet {
 public:
  constexpr MaterialSet() = default;
  constexpr MaterialSet(std::initializer_list<MaterialId> ids) {
    for (const MaterialId id : ids) insert(id);
  }
  /// Every material, and empty space.
  static constexpr MaterialSet all() {
    MaterialSet set;
    set.words_.fill(~std::uint64_t{0});
    return set;
  }

  constexpr void insert(MaterialId id) { words_[id / 64U] |= bit(id); }
  constexpr void erase(MaterialId id) { words_[id / 64U] &= ~bit(id); }
  [[nodiscard]] constexpr bool contains(MaterialId id) const { return (words_[id / 64U] & bit(id)) != 0; }

  friend constexpr bool operator==(const MaterialSet&, const MaterialSet&) = default;

 private:
  static constexpr std::uint64_t bit(MaterialId id) { return std::uint64_t{1} << (id % 64U); }

  std::array<std::uint64_t, 4> words_{};
};

}  // namespace karst
