// The edges near a hull, and a sieve that picks out the one or two of them that a query has to look at.
#pragma once

#include <array>
#include <span>

#include "core/bit_set.hpp"
#include "karst/collider.hpp"
#include "karst/memory.hpp"
#include "query/spatial/box_lanes.hpp"

namespace karst::detail {

struct Collider;

/// In world coordinates, with the solid on its left.
struct NearEdge {
  Point from;
  Point to;
  Box bounds;
  const Collider* collider = nullptr;
  /// `no_material` for a whole edge that has several.
  MaterialId material = no_material;
  ColliderKind kind = ColliderKind::solid;
  bool hazard = false;
  /// Whether it is a whole edge whose real pieces may lie off it.
  bool is_bent = false;
};

/// Tests a list of edges four at a time, with no branch that depends on them.
///
/// It keeps only the low 16 bits of each coordinate. An edge and a box that meet, and are both short, lie less than
/// 2^15 apart, so their differences are right in 16 bits. Others may come out wrong, which only costs a second look.
class EdgeSieve {
 public:
  /// The longest side that the bounds of a short edge have. A short box is smaller.
  static constexpr std::int32_t short_length = 1 << 14;

  explicit EdgeSieve(Allocator* allocator) : groups_(allocator) {}

  /// Takes on a list, which must last. A long edge in it is judged by its bounds alone.
  /// Says whether there was memory.
  [[nodiscard]] bool fill(std::span<const NearEdge> edges, bool are_short);

  /// Says whether test(const NearEdge&) holds for an edge, and stops at the first such. It tries only edges whose
  /// bounds reach into a box, and may skip those whose line has none of a `part` of that box on its solid side.
  template <class Test>
  bool any(const Box& box, const Box& part, Test&& test) const {
    for (std::size_t first = 0; first < edges_.size(); first += batch) {
      const auto fails = [&](int bit) {
        const NearEdge& edge = edges_[first + static_cast<std::size_t>(bit)];
        return !reaches_into(inward(lanes_of(edge.bounds)), outward(box)) || !test(edge);
      };
      if (!all_bits(sift(first, box, part), fails)) return true;
    }
    return false;
  }

  /// The same for a visitor that sees them all.
  template <class Visit>
  void for_each(const Box& box, const Box& part, Visit&& visit) const {
    any(box, part, [&](const NearEdge& edge) {
      visit(edge);
      return false;
    });
  }

 private:
  static constexpr std::size_t batch = 64;

  /// Four edges. Each lane holds a point, with x in its low half and y in its high.
  struct Group {
    using Points = std::array<std::uint32_t, lane_count>;
    Points min;
    Points max;
    Points from;
    Points normal;
  };

  /// A bit for each edge that passes, of the batch that starts at `first`.
  [[nodiscard]] std::uint64_t sift(std::size_t first, const Box& box, const Box& part) const;

  std::span<const NearEdge> edges_;
  bool has_groups_ = false;
  /// A bit for each edge that is not short. A list of several batches that has one is not put into groups.
  std::uint64_t long_edges_ = 0;
  Array<Group> groups_;
};

}  // namespace karst::detail
