#include "ground/tile_art.hpp"

#include "ground/units.hpp"

namespace karst::godot {
namespace {

constexpr int grid_shift = 14;  // Squares of 64 px.
constexpr std::int32_t widest_tile = 16384 * units_per_pixel;

template <class Visit>
void for_each_square(const Box& box, Visit visit) {
  for (std::int32_t y = box.min.y >> grid_shift; y <= box.max.y >> grid_shift; ++y) {
    for (std::int32_t x = box.min.x >> grid_shift; x <= box.max.x >> grid_shift; ++x) visit(Point{x, y});
  }
}

/// Where a corner is drawn, and where it lies in a tile's unit square.
struct Corner {
  Vector2 point;
  Vector2 in_tile;
};

/// Keeps the part of a convex polygon that is inside the unit square, by Sutherland and Hodgman's method.
void clip_to_tile(std::vector<Corner>& polygon, std::vector<Corner>& scratch) {
  for (int side = 0; side < 4; ++side) {
    const auto depth = [side](const Corner& corner) {
      const float along = side % 2 == 0 ? corner.in_tile.x : corner.in_tile.y;
      return side < 2 ? along : 1 - along;
    };
    scratch.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Corner& a = polygon[i];
      const Corner& b = polygon[(i + 1) % polygon.size()];
      if (depth(a) > 0) scratch.push_back(a);
      if ((depth(a) > 0) == (depth(b) > 0)) continue;
      const float share = depth(a) / (depth(a) - depth(b));
      scratch.push_back({a.point + (b.point - a.point) * share, a.in_tile + (b.in_tile - a.in_tile) * share});
    }
    polygon.swap(scratch);
  }
}

void add_fan(std::span<const Corner> polygon, const Rect2& region, TileArt::Triangles& out) {
  const Transform2D to_texture{{region.size.x, 0}, {0, region.size.y}, region.position};
  const auto first = static_cast<std::int32_t>(out.points.size());
  for (const Corner& corner : polygon) {
    out.points.push_back(corner.point);
    out.uvs.push_back(to_texture * corner.in_tile);
  }
  for (std::int32_t i = 2; i < std::ssize(polygon); ++i)
    out.indices.insert(out.indices.end(), {first, first + i - 1, first + i});
}

}  // namespace

void TileArt::add(const Tile& tile) {
  const Box bounds = to_box({{}, {1, 1}}, tile.place);
  const Transform2D to_square = tile.place.inverse();
  if (bounds.empty() || !std::isfinite(to_square.determinant()) ||
      (std::max)(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) > widest_tile)
    return;
  auto paint = std::find_if(paints_.begin(), paints_.end(), [&tile](const Paint& known) {
    return known.texture.id() == tile.texture.id() && known.color == tile.modulate;
  });
  if (paint == paints_.end()) paint = paints_.insert(paint, {tile.modulate, tile.texture});
  for_each_square(bounds, [this](Point square) { grid_[square].push_back(tiles_.size()); });
  tiles_.push_back({to_square, tile.region, bounds, static_cast<std::size_t>(paint - paints_.begin()), tile.material});
}

TileArt::Clipped TileArt::clip(const TexturedMesh& mesh, const MeshPart& part) const {
  Clipped clipped;
  std::vector<std::size_t> met;
  std::vector<Corner> polygon;
  std::vector<Corner> scratch;
  for (std::uint32_t first = part.first; first < part.first + part.count; first += 3) {
    const std::span<const std::uint32_t> triangle = mesh.indices.subspan(first, 3);
    Box bounds;
    for (const std::uint32_t corner : triangle) bounds.include(mesh.uvs[corner]);
    met.clear();
    for_each_square(bounds, [&](Point square) {
      const auto found = grid_.find(square);
      if (found == grid_.end()) return;
      for (const std::size_t index : found->second) {
        if (tiles_[index].material == part.material && tiles_[index].bounds.meets(bounds)) met.push_back(index);
      }
    });
    std::sort(met.begin(), met.end());
    met.erase(std::unique(met.begin(), met.end()), met.end());

    for (const std::size_t index : met) {
      const Placed& tile = tiles_[index];
      polygon.clear();
      for (const std::uint32_t corner : triangle)
        polygon.push_back({to_vector(mesh.vertices[corner]), tile.to_square * to_vector(mesh.uvs[corner])});
      clip_to_tile(polygon, scratch);
      if (polygon.size() >= 3) add_fan(polygon, tile.region, clipped[tile.paint]);
    }
  }
  return clipped;
}

}  // namespace karst::godot
