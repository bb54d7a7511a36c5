// A pixel that the art covers by some share has that share of the art's contrast with the background. The art's own
// colour is not known there, so the strongest contrast nearby stands for it.
#include "terrain/mask/soft_edges.hpp"

namespace karst::detail {
namespace {

/// How many pixels deep a soft edge may be.
constexpr int edge_depth = 3;
/// How deep the faint haze of a soft brush or of lossy compression may be, and its greatest contrast.
constexpr int haze_depth = 10;
constexpr int haze_contrast = 16;

class SoftEdges {
 public:
  SoftEdges(const ColorGrid& grid, const Background& background, std::span<MaterialId> pixels, Allocator* allocator)
      : grid_(grid), background_(background.color), pixels_(pixels), rim_(allocator), peeled_(allocator) {}

  /// Lists the ground that has air beside it.
  bool find_rim() {
    for (Point p; p.y < grid_.height(); ++p.y) {
      const MaterialId* row = &pixels_[grid_.index(Point{0, p.y})];
      const MaterialId* above = p.y > 0 ? row - grid_.width() : row;
      const MaterialId* below = p.y + 1 < grid_.height() ? row + grid_.width() : row;
      for (p.x = 0; p.x < grid_.width(); ++p.x) {
        const MaterialId least =
            std::min(std::min(above[p.x], below[p.x]),
                     std::min(row[std::max(p.x - 1, 0)], row[std::min(p.x + 1, grid_.width() - 1)]));
        if (row[p.x] != no_material && least == no_material && !rim_.push_back(p)) return false;
      }
    }
    return true;
  }

  /// Anti-aliasing makes the outermost pixel fainter than the next one in, and by every amount. In a texture it is as
  /// often the stronger one, and a drawn outline is fainter by one amount.
  [[nodiscard]] bool is_anti_aliased() const {
    std::array<std::int64_t, 3> fainter{};  // By thirds of the next pixel's contrast.
    std::int64_t stronger = 0;
    for (const Point p : rim_) {
      for (const Point step : pixel_steps) {
        if (!is_air(p - step) || is_air(p + step)) continue;
        const int outer = strength(p);
        const int inner = strength(p + step);
        if (10 * outer < 9 * inner) ++fainter[static_cast<std::size_t>(3 * outer / inner)];
        if (10 * inner < 9 * outer) ++stronger;
      }
    }
    const std::int64_t count = fainter[0] + fainter[1] + fainter[2];
    return count > 3 * stronger && 40 * std::min(fainter[0], fainter[1] + fainter[2]) > count;
  }

  /// Empties the pixels of the rim that pass the test, and makes the ground behind them the rim, so many times over.
  template <class Test>
  bool peel(int depth, const Test& is_faint) {
    for (int layer = 0; layer < depth; ++layer) {
      peeled_.clear();
      std::size_t kept = 0;
      for (const Point p : rim_) {
        if (is_air(p)) continue;  // It was listed twice.
        if (!is_faint(p)) {
          rim_[kept++] = p;
          continue;
        }
        pixels_[grid_.index(p)] = no_material;
        if (!peeled_.push_back(p)) return false;
      }
      rim_.truncate(kept);
      if (peeled_.empty()) break;
      for (const Point p : peeled_) {
        for (const Point step : pixel_steps) {
          if (grid_.contains(p + step) && !is_air(p + step) && !rim_.push_back(p + step)) return false;
        }
      }
    }
    return true;
  }

  [[nodiscard]] bool is_haze(Point p) const { return strength(p) <= haze_contrast; }

  /// Whether the pixel is a blend of the background with less than half of a colour near it.
  [[nodiscard]] bool is_under_half_covered(Point p) const {
    const Rgb own = grid_.at(p);
    const int own_strength = contrast(own, background_);
    for (std::int32_t y = -2; y <= 2; ++y) {
      for (std::int32_t x = -2; x <= 2; ++x) {
        const Rgb art = grid_.at(p + Point{x, y});
        const int art_strength = contrast(art, background_);
        if (2 * own_strength < art_strength && is_blend(own, art, own_strength, art_strength)) return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] bool is_air(Point p) const { return grid_.contains(p) && pixels_[grid_.index(p)] == no_material; }
  [[nodiscard]] int strength(Point p) const { return contrast(grid_.at(p), background_); }

  /// Whether a colour lies about `part / whole` of the way from the background to the art's, in every channel.
  [[nodiscard]] bool is_blend(Rgb color, Rgb art, int part, int whole) const {
    constexpr int slack = 24;
    for (unsigned i = 0; i < 3; ++i) {
      const int start = channel(background_, i);
      if (std::abs(start + (channel(art, i) - start) * part / whole - channel(color, i)) > slack) return false;
    }
    return true;
  }

  const ColorGrid& grid_;
  Rgb background_;
  std::span<MaterialId> pixels_;
  Array<Point> rim_;
  Array<Point> peeled_;
};

}  // namespace

bool trim_soft_edges(const ColorGrid& grid, const Background& background, std::span<MaterialId> pixels,
                     Allocator* allocator) {
  SoftEdges edges(grid, background, pixels, allocator);
  if (!edges.find_rim()) return false;
  if (!edges.is_anti_aliased()) return true;
  // Next to black, what is that faint is more often a shadow in the art.
  const bool dark = is_dark(background.color);
  return edges.peel(dark ? 0 : haze_depth, [&](Point p) { return edges.is_haze(p); }) &&
         edges.peel(dark ? 1 : edge_depth, [&](Point p) { return edges.is_under_half_covered(p); });
}

}  // namespace karst::detail
