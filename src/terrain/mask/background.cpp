// The candidates are the commonest colours of the top row and of the whole image. Each is measured by how much of the
// top row, the bottom row and the area it fills with flat patches. The sky is what fills the top and not the bottom.
// Where art runs all along the top, as in a cave, the largest flat colour is the air inside.
#include "terrain/mask/background.hpp"

#include <optional>

#include "core/errors.hpp"
#include "core/sort.hpp"

namespace karst::detail {
namespace {

/// The contrast that dithering or lossy compression leaves in a flat colour.
constexpr int grain = 12;
/// The tolerance of a grainy background, which allows for the rarer, larger errors.
constexpr int grainy_tolerance = 20;

/// Shares are counted in thousandths.
constexpr int all = 1000;

/// An evenly spread lattice of at most 128 x 128 pixels, which is its own mirror image.
class Samples {
 public:
  explicit Samples(const ColorGrid& grid)
      : columns_(std::min(grid.width(), most)),
        rows_(std::min(grid.height(), most)),
        size_{grid.width(), grid.height()} {}

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] Point at(int column, int row) const {
    return Point{spread(column, columns_, size_.x), spread(row, rows_, size_.y)};
  }

  /// How many samples pass a test, in one row or in all. The first and last rows are those of the image.
  template <class Test>
  [[nodiscard]] int count(int row, const Test& test) const {
    int passed = 0;
    for (int column = 0; column < columns_; ++column) passed += test(at(column, row)) ? 1 : 0;
    return passed;
  }
  template <class Test>
  [[nodiscard]] int count(const Test& test) const {
    int passed = 0;
    for (int row = 0; row < rows_; ++row) passed += count(row, test);
    return passed;
  }

 private:
  static constexpr std::int32_t most = 128;
  static std::int32_t spread(int index, int count, std::int32_t length) {
    if (count == length) return index;
    // Rounded to the nearest. The divisor is odd, so there is no tie to favour a side.
    return (index * (length - 1) + most / 2 - 1) / (most - 1);
  }

  int columns_;
  int rows_;
  Point size_;
};

/// Whether the pixels around a point all have the background's colour. The patch grows with the image, so that the
/// base colour of a texture does not pass for flat.
bool is_flat_at(const ColorGrid& grid, Point p, const Background& background) {
  const std::int32_t reach = std::clamp(std::min(grid.width(), grid.height()) / 64, 1, 12);
  for (const std::int32_t y : {-reach, 0, reach}) {
    for (const std::int32_t x : {-reach, 0, reach}) {
      if (!background.matches(grid.at(p + Point{x, y}))) return false;
    }
  }
  return true;
}

bool is_smooth_at(const ColorGrid& grid, Point p) { return is_flat_at(grid, p, {grid.at(p), grain}); }

/// The background of a colour that the image has. It is grainy if that colour is often found among near misses.
Background calibrated(const ColorGrid& grid, const Samples& samples, Rgb color) {
  if (is_dark(color)) return {color};  // Near misses of black are dark ground.
  const auto is_exact = [&](Point p) { return grid.at(p) == color; };
  const auto is_among_near_misses = [&](Point p) {
    const auto misses =
        std::count_if(pixel_steps.begin(), pixel_steps.end(), [&](Point step) { return !is_exact(p + step); });
    return misses >= 2 && is_smooth_at(grid, p);
  };
  const int grainy = samples.count([&](Point p) { return is_exact(p) && is_among_near_misses(p); });
  return {color, 4 * grainy > samples.count(is_exact) ? grainy_tolerance : 0};
}

/// Adds the three commonest colours at the smooth places in the first `rows` rows of samples.
bool add_commonest(const ColorGrid& grid, const Samples& samples, int rows, Array<Rgb>& candidates) {
  Array<Rgb> colors(candidates.allocator());
  if (!colors.reserve(static_cast<std::size_t>(rows) * samples.columns())) return false;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < samples.columns(); ++column) {
      const Point p = samples.at(column, row);
      if (is_smooth_at(grid, p)) colors.push_reserved(grid.at(p));
    }
  }
  sort_compactly(colors.begin(), colors.end());
  for (int rank = 0; rank < 3 && !colors.empty(); ++rank) {
    std::span<Rgb> longest;
    for (Rgb *run = colors.begin(), *end = run; run != colors.end(); run = end) {
      end = std::upper_bound(run, colors.end(), *run);
      if (static_cast<std::size_t>(end - run) > longest.size()) longest = {run, end};
    }
    const Rgb color = longest.front();
    if (!candidates.push_back(color)) return false;
    colors.truncate(static_cast<std::size_t>(std::remove(colors.begin(), colors.end(), color) - colors.begin()));
  }
  return true;
}

struct Candidate {
  Background background;
  // The shares that it fills with flat patches.
  int top = 0;
  int bottom = 0;
  int area = 0;

  /// Black, white and magenta are what games and paint programs use for nothing.
  [[nodiscard]] bool is_usual() const {
    return background.matches(0x000000) || background.matches(0xffffff) || background.matches(0xff00ff);
  }
  [[nodiscard]] bool fills_top() const { return top >= all * 9 / 10; }
  [[nodiscard]] bool touches_top() const { return top >= all / 20; }
  [[nodiscard]] bool looks_like_floor() const { return bottom > all / 2 && !fills_top() && !is_usual(); }

  /// Zero or less for a colour that cannot be the background.
  [[nodiscard]] int score() const {
    if (fills_top()) return 4 * all + area;
    // Flat ground under a photographed sky.
    if (!touches_top() && looks_like_floor() && area < all * 2 / 3) return 0;
    if (area < (touches_top() ? all / 50 : all / 12)) return 0;
    // What is open to the top and not to the bottom is sky, even if it is narrow.
    const int open_sky = touches_top() && bottom == 0 ? all / 3 : 0;
    return all + top - bottom + area + open_sky + (is_usual() ? all / 2 : 0);
  }
};

Candidate measure(const ColorGrid& grid, const Samples& samples, Rgb color) {
  const Background background = calibrated(grid, samples, color);
  const auto flat = [&](Point p) { return is_flat_at(grid, p, background); };
  const auto share_of_row = [&](int row) { return samples.count(row, flat) * all / samples.columns(); };
  return {background, share_of_row(0), share_of_row(samples.rows() - 1),
          samples.count(flat) * all / (samples.rows() * samples.columns())};
}

/// What follows the background from `p` on. A gradient leads away from it by several small steps, and an edge is one
/// large step. A small step that lasts until the art begins could be either.
enum class Exit : std::uint8_t { gradient, edge, unclear };

Exit judge_exit(const ColorGrid& grid, Point p, Point step, const Background& background) {
  if (background.tolerance > 0) {
    const Rgb further = grid.at(p + Point{4 * step.x, 4 * step.y});
    return contrast(further, background.color) <= 2 * background.tolerance ? Exit::gradient : Exit::edge;
  }
  constexpr int band_step = 24;
  constexpr int bands = 4;
  Rgb last = background.color;
  for (int changes = 0, length = 0; grid.contains(p); p = p + step, ++length) {
    const Rgb next = grid.at(p);
    if (next == last) continue;
    const bool leads_back = contrast(next, background.color) < contrast(last, background.color);
    if (leads_back || contrast(next, last) > band_step) return length > 2 * changes ? Exit::unclear : Exit::edge;
    if (++changes == bands) return Exit::gradient;
    last = next;
  }
  return Exit::unclear;
}

/// Whether the colour is only one band of a gradient. The sampled rows and columns are followed to where they first
/// leave it, from both ends.
bool is_band_of_gradient(const ColorGrid& grid, const Samples& samples, const Candidate& candidate) {
  const Background& background = candidate.background;
  // The less of the image it fills, the fewer fading exits it takes.
  const int weight = candidate.area < all / 5 ? 3 : 1;
  int balance = 0;
  const auto follow = [&](Point p, Point step) {
    while (grid.contains(p) && !background.matches(grid.at(p))) p = p + step;
    while (grid.contains(p) && background.matches(grid.at(p))) p = p + step;
    const Exit found = grid.contains(p) ? judge_exit(grid, p, step, background) : Exit::unclear;
    if (found != Exit::unclear) balance += found == Exit::gradient ? weight : -1;
  };
  for (int column = 0; column < samples.columns(); ++column) {
    follow(samples.at(column, 0), Point{0, 1});
    follow(samples.at(column, samples.rows() - 1), Point{0, -1});
  }
  for (int row = 0; row < samples.rows(); ++row) {
    follow(samples.at(0, row), Point{1, 0});
    follow(samples.at(samples.columns() - 1, row), Point{-1, 0});
  }
  return balance > 0;
}

/// Whether the part of the top row that has other colours is smooth, as a sky is and art is not.
bool has_other_sky(const ColorGrid& grid, const Samples& samples, const Background& background) {
  const auto is_other = [&](Point p) { return !background.matches(grid.at(p)); };
  const auto is_smooth = [&](Point p) { return is_other(p) && is_flat_at(grid, p, {grid.at(p), grainy_tolerance}); };
  return 4 * samples.count(0, is_smooth) > 3 * samples.count(0, is_other);
}

/// Whether the best of the candidates is still not to be trusted.
bool is_doubtful(const ColorGrid& grid, const Samples& samples, const Candidate& best) {
  if ((!best.touches_top() || best.looks_like_floor()) && has_other_sky(grid, samples, best.background)) return true;
  // A wide flat colour that fades is the canvas of a soft brush. A narrow one is no more the air than the next band.
  const bool may_be_band = best.area < all / 3 || best.background.tolerance > 0;
  return may_be_band && is_band_of_gradient(grid, samples, best);
}

}  // namespace

Background named_background(const ColorGrid& grid, Rgb color) {
  const Samples samples(grid);
  // A colour profile may have moved the whole background by a few levels.
  const bool is_shifted =
      samples.count([&](Point p) { return grid.at(p) == color; }) == 0 && samples.count([&](Point p) {
        return is_flat_at(grid, p, {color, grain});
      }) > 0;
  return is_shifted ? Background{color, grain} : calibrated(grid, samples, color);
}

Result<Background> find_background(const ColorGrid& grid, Allocator* allocator) {
  const Samples samples(grid);
  Array<Rgb> colors(allocator);
  if (!add_commonest(grid, samples, 1, colors) || !add_commonest(grid, samples, samples.rows(), colors)) {
    return out_of_memory;
  }
  std::optional<Candidate> best;
  for (const Rgb color : colors) {
    const Candidate candidate = measure(grid, samples, color);
    if (candidate.score() > (best ? best->score() : 0)) best = candidate;
  }
  if (best && !is_doubtful(grid, samples, *best)) return best->background;
  return Error{ErrorCode::invalid_argument,
               "the image is opaque and has no flat background, so ground cannot be told from air; make the air "
               "transparent or one flat color, or name its color as \"empty\""};
}

}  // namespace karst::detail
