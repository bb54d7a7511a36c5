// Rectilinear ground kept twice, as a terrain and as a grid of cells, whose islands a plain flood fill finds.
#pragma once

#include <functional>
#include <ostream>
#include <vector>

#include "karst/karst.hpp"
#include "support/random.hpp"

namespace karst::test {

struct GridIsland {
  std::int64_t twice_area = 0;
  Box bounds;
  bool anchored = false;

  friend bool operator==(const GridIsland&, const GridIsland&) = default;
  friend std::ostream& operator<<(std::ostream& out, const GridIsland& island);
};

/// In one fixed order, for comparing.
std::vector<GridIsland> described(std::span<const Island> islands);

/// The islands of a terrain as shapes, by its outline: an outer ring with its holes.
std::vector<Shape> island_shapes(const TerrainView& terrain);

class GridGround {
 public:
  static constexpr int side = 28;  ///< In cells, around the origin.

  GridGround(int chunk_shift, int cell_size);

  /// Applies a random rectangle to both forms.
  EditReport edit(Random& random, EditKind kind, MaterialId material, int largest);
  /// Clears the cells of the islands without an anchor, from the grid alone.
  void drop_loose_cells();

  [[nodiscard]] Shape random_rect(Random& random, int largest) const;
  [[nodiscard]] std::vector<GridIsland> islands() const;
  /// Summed cell by cell, about a point.
  [[nodiscard]] Moments moments_about(Point centre, const MaterialSet& only) const;

  Terrain terrain;
  std::vector<Shape> anchors;  ///< Convex.

 private:
  [[nodiscard]] Box cell_box(int cell) const;
  [[nodiscard]] bool anchored(int cell) const;
  void flood(const std::function<void(const GridIsland&, const std::vector<int>&)>& visit) const;

  int cell_size_;
  std::vector<MaterialId> cells_;
};

}  // namespace karst::test
