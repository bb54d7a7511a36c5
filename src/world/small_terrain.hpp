// The outline of a small terrain, such as a piece of debris, as rings of corners. Turning those is far quicker than
// finding its edges in the chunks, and gives the very edges that `PosedTerrain` does.
#pragma once

#include <array>
#include <span>

#include "core/shared.hpp"
#include "world/posed_terrain.hpp"

namespace karst::detail {

inline constexpr std::size_t max_small_terrain_corners = 256;

/// Closed rings in the terrain's own frame, with the solid on their left. Unlike a shape's, they keep the corners where
/// they cross a seam, since those are rounded too, and they may touch themselves.
struct SmallOutline {
  explicit SmallOutline(Allocator* source) : allocator(source), corners(source), ring_ends(source) {}

  RefCount refs;
  Allocator* allocator;
  Array<Point> corners;
  Array<std::uint32_t> ring_ends;
};

/// One reference to an outline, or none.
class SmallOutlineRef {
 public:
  SmallOutlineRef() = default;
  explicit SmallOutlineRef(const SmallOutline* outline) : outline_(outline) {}
  SmallOutlineRef(const SmallOutlineRef& other) noexcept : outline_(retain_shared(other.outline_)) {}
  SmallOutlineRef(SmallOutlineRef&& other) noexcept : outline_(std::exchange(other.outline_, nullptr)) {}
  SmallOutlineRef& operator=(SmallOutlineRef other) noexcept {
    std::swap(outline_, other.outline_);
    return *this;
  }
  ~SmallOutlineRef() { release_shared(outline_); }

  [[nodiscard]] const SmallOutline* get() const { return outline_; }

 private:
  const SmallOutline* outline_ = nullptr;
};

/// The outline of ground that lies within a box, or none if it is not small. Fails only with `out_of_memory`.
Result<SmallOutlineRef> trace_small_outline(const TerrainView& terrain, const Box& bounds, Allocator* allocator);

/// The least box around the outline at a pose.
Box posed_bounds(const SmallOutline& outline, const Pose& pose);

/// Writes the corners at a pose. A mirrored ring is reversed, so that the solid stays on its left.
void pose_corners(const SmallOutline& outline, const Pose& pose, Point* out);

/// Posed rings, with the members of `TerrainSolid` that `find_overlap` reads. It has no materials.
class RingSolid {
 public:
  /// Only the edges that meet the window are visited, and it is what `bounds` gives.
  RingSolid(const Point* corners, std::span<const std::uint32_t> ring_ends, const Box& window);

  [[nodiscard]] Box bounds() const { return window_; }
  [[nodiscard]] Location locate(Point point) const;

  template <class Visit>
  bool for_each_edge(const Region& region, Visit&& visit) const {
    for (const EdgeEnds ends : std::span(near_).first(near_count_)) {
      const SurfaceEdge edge = edge_at(ends);
      if (region.box.meets(edge.bounds()) && !visit(edge)) return false;
    }
    return true;
  }

  /// One edge of each ring that may lie within the window.
  template <class Visit>
  bool for_each_ring_within(const Box& /*box*/, Visit&& visit) const {
    for (const std::uint8_t edge : std::span(whole_rings_).first(whole_ring_count_)) {
      if (!visit(edge_at(near_[edge]))) return false;
    }
    return true;
  }

 private:
  struct EdgeEnds {
    std::uint8_t from;
    std::uint8_t to;
  };
  static_assert(max_small_terrain_corners <= 256, "a byte names a corner");

  [[nodiscard]] SurfaceEdge edge_at(EdgeEnds ends) const {
    return {corners_[ends.from], corners_[ends.to], default_material};
  }

  const Point* corners_;
  std::span<const std::uint32_t> ring_ends_;
  Box window_;
  std::size_t near_count_ = 0;
  std::size_t whole_ring_count_ = 0;
  std::array<EdgeEnds, max_small_terrain_corners> near_;
  /// Places in `near_`.
  std::array<std::uint8_t, max_small_terrain_corners> whole_rings_;
};

}  // namespace karst::detail
