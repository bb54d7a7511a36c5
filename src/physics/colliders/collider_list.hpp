// The colliders of one update as they are made, in flat arrays.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/hash.hpp"
#include "karst/ground_colliders.hpp"

namespace karst::detail {

/// Takes points with the ground on their left in the terrain's axes, and reverses them for an engine that flips y.
class ColliderList {
 public:
  ColliderList(bool flip_y, Allocator* allocator)
      : flip_y_(flip_y), points_(allocator), ends_(allocator), colliders_(allocator) {}

  [[nodiscard]] std::size_t size() const { return colliders_.size(); }

  [[nodiscard]] bool add_closed(std::span<const Point> points, MaterialId material) {
    return add({points, points.back(), points.front(), material, true});
  }
  /// The first and last of the points are the ghosts.
  [[nodiscard]] bool add_open(std::span<const Point> points, MaterialId material) {
    return add({points.subspan(1, points.size() - 2), points.front(), points.back(), material, false});
  }

  void truncate(std::size_t count) {
    points_.truncate(start(count));
    ends_.truncate(count);
    colliders_.truncate(count);
  }

  /// A hash of the colliders from `first` on, to tell whether a chunk's have changed.
  [[nodiscard]] std::uint64_t hash(std::size_t first) const {
    std::uint64_t hash = 0;
    for (std::size_t i = first; i < size(); ++i) {
      const GroundCollider& collider = colliders_[i];
      hash = hash_next(hash, pack(static_cast<std::int32_t>(points(i).size()), collider.material));
      hash = hash_next(hash, collider.closed ? 1 : 0);
      for (const Point p : {collider.before, collider.after}) hash = hash_next(hash, pack(p.x, p.y));
      for (const Point p : points(i)) hash = hash_next(hash, pack(p.x, p.y));
    }
    return hash;
  }

  /// Gives each collider the span of its points. Until now the array of points could still grow and move.
  std::span<const GroundCollider> finish() {
    for (std::size_t i = 0; i < size(); ++i) colliders_[i].points = points(i);
    return colliders_;
  }

 private:
  [[nodiscard]] std::size_t start(std::size_t i) const { return i == 0 ? 0 : ends_[i - 1]; }
  [[nodiscard]] std::span<const Point> points(std::size_t i) const {
    return {points_.data() + start(i), points_.data() + ends_[i]};
  }

  bool add(GroundCollider collider) {
    if (!ends_.reserve(size() + 1) || !colliders_.reserve(size() + 1) || !points_.append(collider.points)) return false;
    if (flip_y_) {
      std::reverse(points_.end() - collider.points.size(), points_.end());
      std::swap(collider.before, collider.after);
    }
    ends_.push_reserved(points_.size());
    colliders_.push_reserved(collider);
    return true;
  }

  bool flip_y_;
  Array<Point> points_;
  Array<std::size_t> ends_;
  Array<GroundCollider> colliders_;
};

}  // namespace karst::detail
