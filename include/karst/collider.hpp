// What a collision world holds, and how its queries choose among it. For a physics engine, see
// ground_colliders.hpp.
#pragma once

#include <compare>
#include <cstdint>

#include "karst/material.hpp"
#include "karst/result.hpp"
#include "karst/units.hpp"

namespace karst {

/// Names a collider of one world. It goes stale when the collider is removed, and the default one names none.
/// Ids depend only on the sequence of calls, and order by index.
struct ColliderId {
  /// Small and reused, so it suits the game's own arrays.
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// False for the default id, and for that of a failed call.
  constexpr explicit operator bool() const { return generation != 0 && generation < detail::first_failed_id; }
  friend constexpr auto operator<=>(ColliderId, ColliderId) = default;
  friend void mark_failed(ColliderId& id, const Error& cause) { id.generation = detail::failed_id(cause); }
};

/// A set of up to 32 layers, one a bit. Their meaning is the game's.
using Layers = std::uint32_t;

inline constexpr Layers all_layers = 0xffffffffU;

/// How a collider acts on casts and characters. All kinds make contacts alike.
enum class ColliderKind : std::uint8_t {
  solid,    ///< Stops everything.
  one_way,  ///< Stops only what arrives from outside, against its `facing`, at a side that faces that way.
  sensor,   ///< Stops nothing. Queries leave it out unless their filter asks for it.
  hazard,   ///< Does not stop characters, which report touching it.
};

struct ColliderOptions {
  ColliderKind kind = ColliderKind::solid;
  /// The layers that it is on.
  Layers layers = 1;
  /// Two colliders make contact only if each is on a layer in the other's mask.
  Layers mask = all_layers;
  /// Where the firm side of a one-way solid points, in the collider's own frame: any length but zero.
  /// The default is up when y points down.
  Point facing{0, -1};
  /// What queries report for a shape; not `no_material`. A terrain reports its own materials.
  MaterialId material = default_material;
  /// Whether touching is a contact. If either collider says no, the two must share some area.
  bool touching_counts = true;
  /// Yours. The library only stores it, and repeats it in events.
  std::uint64_t user_data = 0;

  friend constexpr bool operator==(const ColliderOptions&, const ColliderOptions&) = default;
  friend void mark_failed(ColliderOptions& options, const Error& cause) { mark_failed(options.facing, cause); }
};

/// The colliders that a query sees.
struct ColliderFilter {
  /// A collider must be on one of these layers.
  Layers mask = all_layers;
  bool solids = true;
  bool one_ways = true;
  bool sensors = false;
  bool hazards = true;
  /// Left out whatever it is; usually the asker's own collider.
  ColliderId ignore;
};

}  // namespace karst
