// A planar subdivision as a plain list of labelled edges: the form that the overlay gives and the sweeps take.
#pragma once

#include <cstdint>

#include "geometry/predicates.hpp"
#include "karst/memory.hpp"

namespace karst::detail {

/// What lies on the two sides of an edge, and how far it may have moved. Label 0 is empty space.
struct EdgeTag {
  std::uint8_t left = 0;  ///< Where orient(a, b, p) is positive.
  std::uint8_t right = 0;
  std::uint8_t wear = 0;   ///< How often rounding has bent it since it was made or split.
  std::uint8_t error = 0;  ///< How far simplification has moved it, in steps of the terrain's error quantum.

  friend constexpr bool operator==(EdgeTag, EdgeTag) = default;
};

/// An edge of a subdivision, with a < b. Edges of one subdivision meet only at their ends, and left != right.
struct Edge {
  Point a;
  Point b;
  EdgeTag tag;

  friend constexpr bool operator==(const Edge&, const Edge&) = default;
};

/// The edge between two points that has `left` on the left of from→to.
constexpr Edge directed_edge(Point from, Point to, std::uint8_t left, std::uint8_t right) {
  return from < to ? Edge{from, to, {left, right}} : Edge{to, from, {right, left}};
}

/// Sweep order: by first end, then from right to left around it.
struct SweepOrder {
  template <class E>
  constexpr bool operator()(const E& e, const E& f) const {
    const std::int64_t e_key = order_key(e.a);
    const std::int64_t f_key = order_key(f.a);
    return e_key != f_key ? e_key < f_key : orient(e.a, e.b, f.b) > 0;
  }
};

/// Joins the edges at every vertex where exactly two meet, in a straight line and with the same labels.
/// They are in sweep order and stay so.
[[nodiscard]] bool join_collinear(Array<Edge>& edges, Array<std::uint32_t>& scratch);
[[nodiscard]] bool join_collinear(Array<Edge>& edges);

}  // namespace karst::detail
