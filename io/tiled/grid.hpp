// Where a map's cells and objects lie on the screen, in each orientation.
#pragma once

#include "tiled/format/element.hpp"

namespace karst::io::tiled {

inline constexpr std::int64_t max_pixels = coordinate_limit / units_per_pixel;

enum class Orientation : std::uint8_t { orthogonal, isometric, oblique, staggered, hexagonal };

/// From the frame of an isometric grid's objects, where both axes count a cell as `cell.y` long, to the screen.
Affine isometric_projection(Vec cell, double rows);

class Grid {
 public:
  explicit Grid(const Element& map);

  [[nodiscard]] Orientation orientation() const { return orientation_; }
  [[nodiscard]] Vec cell_size() const { return cell_; }
  /// From the coordinates of objects to the screen.
  [[nodiscard]] const Affine& projection() const { return projection_; }
  /// Where the bottom left corner of a cell's tile goes.
  [[nodiscard]] Vec anchor(std::int64_t column, std::int64_t row) const;
  /// A cell's corners, from its anchor. They meet those of its neighbours.
  [[nodiscard]] std::vector<Vec> cell_outline() const;
  /// Whether what is drawn within these bounds, from an anchor, is sure to stay clear of all other cells.
  [[nodiscard]] bool cell_holds(const Box& bounds) const;
  /// Tiled draws the cells in the order of this.
  [[nodiscard]] std::pair<double, double> drawing_rank(std::int64_t column, std::int64_t row) const;

 private:
  /// Whether the cells stand in plain rows and columns, though perhaps skewed.
  [[nodiscard]] bool is_rectangular() const {
    return orientation_ == Orientation::orthogonal || orientation_ == Orientation::oblique;
  }
  void read_stagger(const Element& map);

  Orientation orientation_;
  Vec cell_;
  Affine projection_;
  bool draws_upwards_ = false;
  bool draws_leftwards_ = false;
  // Of staggered and hexagonal maps. A staggered cell is a hexagon with two sides of no length.
  bool staggers_columns_ = false;
  bool staggers_even_ = false;
  Vec side_;   ///< The length of the straight sides, on the staggered axis.
  Vec slope_;  ///< The extent of a slanted side.
};

}  // namespace karst::io::tiled
