#include "world/small_terrain.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/sort.hpp"

namespace karst::detail {
namespace {

/// A terrain that spans more chunks than this, along either axis, is not small whatever its corners.
constexpr std::int32_t max_small_terrain_chunks = 6;

/// Follows edges, which are sorted by their starts, into rings. As many leave each corner as arrive, so a walk can only
/// end where it began. It marks an edge as used by clearing its material.
void link_small_rings(std::span<SurfaceEdge> edges, SmallOutline& outline) {
  for (SurfaceEdge& first : edges) {
    if (first.material == no_material) continue;
    for (SurfaceEdge* edge = &first;;) {
      outline.corners.push_reserved(edge->from);
      edge->material = no_material;
      const Point end = edge->to;
      if (end == first.from) break;
      edge = &*std::partition_point(edges.begin(), edges.end(), [end](const SurfaceEdge& e) { return e.from < end; });
      while (edge->material == no_material) ++edge;
      assert(edge->from == end);
    }
    outline.ring_ends.push_reserved(static_cast<std::uint32_t>(outline.corners.size()));
  }
}

}  // namespace

Result<SmallOutlineRef> trace_small_outline(const TerrainView& terrain, const Box& bounds, Allocator* allocator) {
  if (bounds.empty() || extent(bounds) > max_small_terrain_chunks * TerrainAccess::state(terrain).chunk_size())
    return SmallOutlineRef();
  std::array<SurfaceEdge, max_small_terrain_corners> room;
  std::size_t count = 0;
  const bool is_small = TerrainSolid(terrain).for_each_edge_in(bounds, [&](const SurfaceEdge& edge) {
    if (count == room.size()) return false;
    room[count++] = edge;
    return true;
  });
  if (!is_small) return SmallOutlineRef();

  const std::span<SurfaceEdge> edges(room.data(), count);
  sort_compactly(edges.begin(), edges.end(), [](const SurfaceEdge& a, const SurfaceEdge& b) {
    return a.from != b.from ? a.from < b.from : a.to < b.to;
  });
  auto* const outline = create<SmallOutline>(allocator, allocator);
  SmallOutlineRef owner(outline);
  if (!outline || !outline->corners.reserve(count) || !outline->ring_ends.reserve(count / 3)) return out_of_memory;
  link_small_rings(edges, *outline);
  return owner;
}

Box posed_bounds(const SmallOutline& outline, const Pose& pose) {
  const PoseFrame frame(pose);
  Box bounds;
  for (const Point corner : outline.corners) bounds.include(frame.to_world(corner));
  return bounds;
}

void pose_corners(const SmallOutline& outline, const Pose& pose, Point* out) {
  const PoseFrame frame(pose);
  std::transform(outline.corners.begin(), outline.corners.end(), out, [&](Point p) { return frame.to_world(p); });
  if (!pose.mirrored) return;
  std::uint32_t first = 0;
  for (const std::uint32_t end : outline.ring_ends) std::reverse(out + std::exchange(first, end), out + end);
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the lists are written before they are read.
RingSolid::RingSolid(const Point* corners, std::span<const std::uint32_t> ring_ends, const Box& window)
    : corners_(corners), ring_ends_(ring_ends), window_(window) {
  std::uint32_t first = 0;
  for (const std::uint32_t end : ring_ends) {
    const std::size_t first_near = near_count_;
    bool within = true;
    for (std::uint32_t from = end - 1, to = first; to < end; from = to++) {
      const bool meets_window = window.meets(box_of(corners[from], corners[to]));
      within = within && meets_window;
      near_[near_count_] = {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
      // Rounding can leave an edge no length.
      near_count_ += meets_window && corners[from] != corners[to] ? 1 : 0;
    }
    if (within && near_count_ > first_near) whole_rings_[whole_ring_count_++] = static_cast<std::uint8_t>(first_near);
    first = end;
  }
}

Location RingSolid::locate(Point point) const {
  int winding = 0;
  std::uint32_t first = 0;
  for (const std::uint32_t end : ring_ends_) {
    Point from = corners_[end - 1];
    for (const Point to : std::span(corners_ + first, end - first)) {
      if (from != to && on_segment(from, to, point)) return {Where::boundary, default_material};
      const bool rising = to.y > point.y;
      if (rising != (from.y > point.y) && (orient(from, to, point) > 0) == rising) winding += rising ? 1 : -1;
      from = to;
    }
    first = end;
  }
  return winding > 0 ? Location{Where::inside, default_material} : Location{};
}

}  // namespace karst::detail
