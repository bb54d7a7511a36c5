#include "tiled/grid.hpp"

namespace karst::io::tiled {

Affine isometric_projection(Vec cell, double rows) {
  const double across = cell.x / (2 * cell.y);
  return {{across, 0.5}, {-across, 0.5}, {std::floor(rows * cell.x / 2), 0}};
}

Grid::Grid(const Element& map)
    : orientation_(static_cast<Orientation>(
          map.choice("orientation", {"orthogonal", "isometric", "oblique", "staggered", "hexagonal"}))),
      cell_{static_cast<double>(map.integer("tilewidth", 1, max_pixels)),
            static_cast<double>(map.integer("tileheight", 1, max_pixels))} {
  if (orientation_ == Orientation::isometric) {
    projection_ = isometric_projection(cell_, static_cast<double>(map.integer("height", 0, INT32_MAX, 0)));
  } else if (orientation_ == Orientation::oblique) {
    const Vec skew = map.vec("skewx", "skewy");
    projection_ = {{1, skew.y / cell_.x}, {skew.x / cell_.y, 1}, {}};
  } else if (orientation_ != Orientation::orthogonal) {
    read_stagger(map);
  }
  if (is_rectangular()) {
    const std::size_t order = map.choice_or_first("renderorder", {"right-down", "right-up", "left-down", "left-up"});
    draws_upwards_ = order % 2 == 1;
    draws_leftwards_ = order >= 2;
  }
}

void Grid::read_stagger(const Element& map) {
  staggers_columns_ = map.choice_or_first("staggeraxis", {"y", "x"}) == 1;
  staggers_even_ = map.choice_or_first("staggerindex", {"odd", "even"}) == 1;
  if (orientation_ == Orientation::hexagonal) {
    const auto most = static_cast<std::int64_t>(staggers_columns_ ? cell_.x : cell_.y);
    (staggers_columns_ ? side_.x : side_.y) = static_cast<double>(map.integer("hexsidelength", 0, most, 0));
  }
  // Tiled lays these cells on whole pixels, and narrows them by one where it must.
  slope_ = {std::floor((cell_.x - side_.x) / 2), std::floor((cell_.y - side_.y) / 2)};
}

Vec Grid::anchor(std::int64_t column, std::int64_t row) const {
  const Vec index{static_cast<double>(column), static_cast<double>(row)};
  if (is_rectangular()) {
    return projection_((index + Vec{0, 1}) * cell_);
  }
  if (orientation_ == Orientation::isometric) {
    return projection_.origin + Vec{index.x - index.y - 1, index.x + index.y + 2} * cell_ * 0.5;
  }
  const bool even = (staggers_columns_ ? column : row) % 2 == 0;
  const double shift = even == staggers_even_ ? 1 : 0;
  const Vec steps = staggers_columns_ ? Vec{index.x, 2 * index.y + shift} : Vec{2 * index.x + shift, index.y};
  return steps * (slope_ + side_) + Vec{0, 2 * slope_.y + side_.y};
}

std::vector<Vec> Grid::cell_outline() const {
  if (is_rectangular()) {
    return {{}, projection_({0, -cell_.y}), projection_({cell_.x, -cell_.y}), projection_({cell_.x, 0})};
  }
  const Vec near = orientation_ == Orientation::isometric ? cell_ * 0.5 : slope_;
  const Vec far = near + side_;
  const Vec size = far + near;
  return {{0, -near.y},     {0, -far.y},       {near.x, -size.y}, {far.x, -size.y},
          {size.x, -far.y}, {size.x, -near.y}, {far.x, 0},        {near.x, 0}};
}

bool Grid::cell_holds(const Box& bounds) const {
  return orientation_ == Orientation::orthogonal && bounds.min.x >= 0 && bounds.max.x <= cell_.x * units_per_pixel &&
         bounds.min.y >= -cell_.y * units_per_pixel && bounds.max.y <= 0;
}

std::pair<double, double> Grid::drawing_rank(std::int64_t column, std::int64_t row) const {
  if (!is_rectangular()) return {anchor(column, row).y, anchor(column, row).x};
  return {static_cast<double>(draws_upwards_ ? -row : row), static_cast<double>(draws_leftwards_ ? -column : column)};
}

}  // namespace karst::io::tiled
