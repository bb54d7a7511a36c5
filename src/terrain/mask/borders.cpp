#include "terrain/mask/borders.hpp"

#include <cstring>

#include "core/errors.hpp"

namespace karst::detail {
namespace {

constexpr Point along_x{1, 0};

/// The pixels on both sides of a line between rows. Beyond the mask a row is null, and empty.
struct RowPair {
  const MaterialId* low;
  const MaterialId* high;

  template <class Word>
  static Word read(const MaterialId* row, std::int32_t x) {
    Word word = 0;
    if (row) std::memcpy(&word, row + x, sizeof word);
    return word;
  }
  /// The first x from this one on where the two rows differ, or the width. It compares eight pixels as one word, whose
  /// xor is 0 if all are the same.
  [[nodiscard]] std::int32_t next_difference(std::int32_t x, std::int32_t width) const {
    using Word = std::uint64_t;
    const auto difference = [this](std::int32_t at) { return read<Word>(low, at) ^ read<Word>(high, at); };
    while (x + 32 <= width && (difference(x) | difference(x + 8) | difference(x + 16) | difference(x + 24)) == 0) {
      x += 32;
    }
    while (x + 8 <= width && difference(x) == 0) x += 8;
    while (x < width && read<MaterialId>(low, x) == read<MaterialId>(high, x)) ++x;
    return x;
  }
};

/// Calls visit(corner, length) for each level run of cracks between the same two labels, until it returns false.
template <class Visit>
bool for_each_run(const PixelGrid& grid, Visit visit) {
  const std::int32_t width = grid.width();
  for (std::int32_t y = 0; y <= grid.height(); ++y) {
    const RowPair rows{grid.row(y - 1), grid.row(y)};
    const auto labels = [&](std::int32_t x) {
      return std::pair(grid.label(RowPair::read<MaterialId>(rows.low, x)),
                       grid.label(RowPair::read<MaterialId>(rows.high, x)));
    };
    for (std::int32_t x = rows.next_difference(0, width); x < width; x = rows.next_difference(x, width)) {
      const std::int32_t start = x++;
      const auto pair = labels(start);
      while (x < width && labels(x) == pair) ++x;
      if (pair.first != pair.second && !visit(Point{start, y}, x - start)) return false;
    }
  }
  return true;
}

class Walker {
 public:
  Walker(const PixelGrid& grid, BorderSink& sink, Allocator* allocator)
      : grid_(grid), sink_(sink), border_{Array<Leg>(allocator)}, walked_(allocator) {}

  /// The mask's pixels are in memory, so two bits for each of its corners can be counted too.
  bool prepare() {
    return walked_.resize(static_cast<std::size_t>(bit_of(Point{0, grid_.height() + 1}, along_x) / 64 + 1));
  }

  bool walk_from_junction(Point corner) {
    if (grid_.crossing(corner) != Crossing::junction) return true;
    for (const Point step : {along_x, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
      if (grid_.is_crack(corner, step) && !walk(corner, step, false)) return false;
    }
    return true;
  }

  /// Follows the border that starts with a crack, unless that has been done.
  bool walk(Point start, Point first_step, bool closed) {
    if (const std::uint64_t bit = bit_of(start, first_step); (word_of(bit) >> (bit % 64) & 1U) != 0) return true;
    border_.legs.clear();
    border_.closed = closed;
    border_.left = grid_.at(left_pixel(start, first_step));
    border_.right = grid_.at(right_pixel(start, first_step));
    Leg leg{start, first_step, 0, closed && grid_.crossing(start) != Crossing::plain};
    for (;;) {
      const Point end = run_to_end(leg);
      if (!border_.legs.push_back(leg)) return false;
      const Crossing crossing = grid_.crossing(end);
      if (crossing == Crossing::junction) break;
      leg = {end, turn(end, leg.step, crossing), 0, crossing != Crossing::plain};
      if (leg.from == start && leg.step == first_step) break;
    }
    return sink_.take(border_);
  }

 private:
  /// A crack's place in `walked_`. Each corner has two bits: for the crack from it towards +x, and towards +y.
  [[nodiscard]] std::uint64_t bit_of(Point corner, Point step) const {
    const Point low = std::min(corner, corner + step);
    return 2 * (static_cast<std::uint64_t>(low.y) * (grid_.width() + 1) + low.x) + (step.x == 0 ? 1 : 0);
  }
  std::uint64_t& word_of(std::uint64_t bit) { return walked_[static_cast<std::size_t>(bit / 64)]; }
  void mark(Point corner, Point step) {
    const std::uint64_t bit = bit_of(corner, step);
    word_of(bit) |= std::uint64_t{1} << (bit % 64);
  }

  /// Walks start only at the ends of legs, so only the cracks there are marked.
  Point run_to_end(Leg& leg) {
    Point left = left_pixel(leg.from, leg.step);
    Point right = right_pixel(leg.from, leg.step);
    do {
      ++leg.length;
      left = left + leg.step;
      right = right + leg.step;
    } while (grid_.at(left) == border_.left && grid_.at(right) == border_.right);
    const Point end = leg.at(leg.length);
    mark(leg.from, leg.step);
    mark(end, -leg.step);
    return end;
  }

  /// A border turns away from the side whose region goes on diagonally.
  [[nodiscard]] Point turn(Point corner, Point step, Crossing crossing) const {
    const Point ahead_right = right_pixel(corner, step);
    const bool on_rising = ahead_right.x - corner.x == ahead_right.y - corner.y;
    const bool left_goes_on = crossing == Crossing::plain ? grid_.at(ahead_right) == border_.left
                                                          : on_rising == (crossing == Crossing::rising);
    return left_goes_on ? Point{step.y, -step.x} : Point{-step.y, step.x};
  }

  const PixelGrid& grid_;
  BorderSink& sink_;
  Border border_;
  Array<std::uint64_t> walked_;
};

}  // namespace

Status find_borders(const PixelGrid& grid, BorderSink& sink, Allocator* allocator) {
  std::int64_t runs = 0;
  bool has_junctions = false;
  const bool bounded = for_each_run(grid, [&](Point from, std::int32_t length) {
    has_junctions = has_junctions || grid.crossing(from) == Crossing::junction ||
                    grid.crossing(from + Point{length, 0}) == Crossing::junction;
    return ++runs <= max_mask_runs;
  });
  if (!bounded)
    return Error{ErrorCode::too_large, "the mask is too noisy: its outline has over 2097152 level stretches"};
  if (runs == 0) return {};

  // Every junction ends a level run. What is left after them is closed, and is met first at one of its turns.
  Walker walker(grid, sink, allocator);
  const auto open_borders = [&walker](Point from, std::int32_t length) {
    return walker.walk_from_junction(from) && walker.walk_from_junction(from + Point{length, 0});
  };
  const auto closed_borders = [&walker](Point from, std::int32_t) { return walker.walk(from, along_x, true); };
  if (walker.prepare() && (!has_junctions || for_each_run(grid, open_borders)) && for_each_run(grid, closed_borders)) {
    return {};
  }
  return out_of_memory;
}

}  // namespace karst::detail
