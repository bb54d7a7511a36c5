// Air is flooded from every roomy place, and what the flood does not reach is filled.
#include "terrain/mask/specks.hpp"

namespace karst::detail {
namespace {

/// Air along the border for so many pixels is a margin around the art, however thin it is.
constexpr std::int32_t border_opening = 8;

class AirFlood {
 public:
  /// Air that has been reached is marked with an id that the ground does not have.
  AirFlood(const ColorGrid& grid, MaterialId ground, std::span<MaterialId> pixels, Allocator* allocator)
      : grid_(grid), ground_(ground), reached_(ground == 1 ? 2 : 1), pixels_(pixels), seeds_(allocator) {}

  /// A square ends at a pixel if the last `side` columns all have `side` pixels of air down to its row.
  bool from_squares(std::int32_t side) {
    Array<std::int32_t> heights(seeds_.allocator());
    if (!heights.assign(static_cast<std::size_t>(grid_.width()), 0)) return false;
    for (Point p; p.y < grid_.height(); ++p.y) {
      const MaterialId* row = &at(Point{0, p.y});
      std::int32_t tall_columns = 0;
      for (p.x = 0; p.x < grid_.width(); ++p.x) {
        std::int32_t& height = heights.data()[p.x];
        height = row[p.x] == ground_ ? 0 : height + 1;
        tall_columns = height >= side ? tall_columns + 1 : 0;
        if (tall_columns >= side && row[p.x] == no_material && !flood(p)) return false;
      }
    }
    return true;
  }

  bool from_border() {
    Point p;
    for (const Point step : pixel_steps) {  // In turn, these go round the image.
      for (std::int32_t run = 0;; p = p + step) {
        run = at(p) == ground_ ? 0 : run + 1;
        if (run >= border_opening && !flood(p)) return false;
        if (!grid_.contains(p + step)) break;
      }
    }
    return true;
  }

  void fill_the_rest() {
    if (!has_flooded_) return;
    for (MaterialId& pixel : pixels_) pixel = pixel == reached_ ? no_material : ground_;
  }

 private:
  MaterialId& at(Point p) { return pixels_[grid_.index(p)]; }

  /// Marks a run of a row at a time, and notes each run of air above and below it.
  bool flood(Point start) {
    has_flooded_ = true;
    if (!seeds_.push_back(start)) return false;
    while (!seeds_.empty()) {
      const Point seed = seeds_.back();
      seeds_.pop_back();
      MaterialId* row = &at(Point{0, seed.y});
      if (row[seed.x] != no_material) continue;
      std::int32_t first = seed.x;
      std::int32_t end = seed.x;
      while (first > 0 && row[first - 1] == no_material) --first;
      while (end < grid_.width() && row[end] == no_material) ++end;
      std::fill(row + first, row + end, reached_);
      if (!seed_runs(seed.y - 1, first, end) || !seed_runs(seed.y + 1, first, end)) return false;
    }
    return true;
  }

  bool seed_runs(std::int32_t y, std::int32_t first, std::int32_t end) {
    if (y < 0 || y == grid_.height()) return true;
    const MaterialId* row = &at(Point{0, y});
    for (std::int32_t x = first; x < end; ++x) {
      const bool starts_run = row[x] == no_material && (x == first || row[x - 1] != no_material);
      if (starts_run && !seeds_.push_back(Point{x, y})) return false;
    }
    return true;
  }

  const ColorGrid& grid_;
  MaterialId ground_;
  MaterialId reached_;
  std::span<MaterialId> pixels_;
  Array<Point> seeds_;
  bool has_flooded_ = false;
};

}  // namespace

bool fill_specks(const ColorGrid& grid, std::int32_t room, MaterialId material, std::span<MaterialId> pixels,
                 Allocator* allocator) {
  AirFlood air(grid, material, pixels, allocator);
  if (!air.from_squares(room) || !air.from_border()) return false;
  air.fill_the_rest();
  return true;
}

}  // namespace karst::detail
