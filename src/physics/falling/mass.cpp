// Each material has a share of the mass, in 32 bits. The centre and the square of the radius of gyration are then means
// over the materials by share. Fine lengths are below 2^46, so those sums stay below 2^126.
#include "physics/falling/mass.hpp"

#include <cassert>

#include "core/rounding.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {
namespace {

Int128 to_int128(WideInteger value) {
  const auto upper = static_cast<std::int64_t>(value.low >> 32U);
  const auto lower = static_cast<std::int64_t>(value.low & 0xffffffffU);
  return Int128{value.high} * (Int128{1} << 64) + (Int128{upper} << 32) + lower;
}

/// The floor of the square root of a value below 2^124, bit by bit.
std::int64_t wide_root(Int128 value) {
  std::int64_t root = 0;
  for (std::int64_t bit = std::int64_t{1} << 61; bit != 0; bit >>= 1)
    if (wide_product(root + bit, root + bit) <= value) root += bit;
  return root;
}

/// One material's ground, in fine lengths from the pivot.
struct MaterialMass {
  std::int64_t share = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;
  /// The square of its radius of gyration about its own centroid.
  Int128 spread = 0;
};

MaterialMass measure_material(const Moments& own, Point pivot) {
  const auto offset = [&](WideInteger six) {
    return static_cast<std::int64_t>(round_div<Int128>(to_int128(six) * Mass::fine, 3 * own.twice_area));
  };
  const std::int64_t x = offset(own.six_x);
  const std::int64_t y = offset(own.six_y);
  // The quotient and the remainder are scaled apart, since the inertia has no room to be scaled first.
  const Int128 inertia = to_int128(own.twelve_inertia);
  const Int128 twelve_area = 6 * own.twice_area;
  const Int128 about_rounded_centroid = inertia / twelve_area * (Mass::fine * Mass::fine) +
                                        inertia % twelve_area * (Mass::fine * Mass::fine) / twelve_area;
  const Point from = own.centroid - pivot;
  return {0, from.x * Mass::fine + x, from.y * Mass::fine + y,
          about_rounded_centroid - wide_product(x, x) - wide_product(y, y)};
}

}  // namespace

Mass mass_of(const TerrainView& terrain, const Densities& densities, Point pivot) {
  assert(terrain.twice_area() > 0);
  const auto weight = [&](int id) {
    return wide_product(terrain.twice_area(static_cast<MaterialId>(id)), densities[id]);
  };
  Int128 total = 0;
  for (int id = 1; id <= terrain.material_count(); ++id) total += weight(id);
  int shift = 0;
  while ((total >> shift) >= (Int128{1} << 32)) ++shift;

  std::array<MaterialMass, max_materials> storage;
  std::size_t count = 0;
  Int128 shares = 0;
  Int128 sum_x = 0;
  Int128 sum_y = 0;
  for (int id = 1; id <= terrain.material_count(); ++id) {
    if (weight(id) == 0) continue;
    MaterialMass& part = storage[count++] = measure_material(moments(terrain, {static_cast<MaterialId>(id)}), pivot);
    part.share = static_cast<std::int64_t>(weight(id) >> shift);
    shares += part.share;
    sum_x += wide_product(part.share, part.x);
    sum_y += wide_product(part.share, part.y);
  }

  Mass mass{.twice_area = terrain.twice_area(),
            .density = static_cast<std::int64_t>(round_div<Int128>(total, terrain.twice_area())),
            .centre_x = static_cast<std::int64_t>(round_div(sum_x, shares)),
            .centre_y = static_cast<std::int64_t>(round_div(sum_y, shares))};
  Int128 spread = 0;
  for (const MaterialMass& part : std::span(storage).first(count)) {
    // The parallel axis theorem.
    const std::int64_t x = part.x - mass.centre_x;
    const std::int64_t y = part.y - mass.centre_y;
    spread += (part.spread + wide_product(x, x) + wide_product(y, y)) * part.share;
  }
  mass.gyration = wide_root(spread / shares);
  return mass;
}

Point centre_of(const Mass& mass, Point pivot) {
  return pivot + Point(units(round_div(mass.centre_x, Mass::fine)), units(round_div(mass.centre_y, Mass::fine)));
}

Point better_pivot(const TerrainView& terrain, Point pivot) {
  constexpr std::int64_t most_radii = 16;
  const Moments all = moments(terrain);
  const Point drift = all.centroid - pivot;
  const Int128 radius_squared = to_int128(all.twelve_inertia) / (6 * all.twice_area);
  return Int128{dot(drift, drift)} > radius_squared * (most_radii * most_radii) ? all.centroid : pivot;
}

}  // namespace karst::detail
