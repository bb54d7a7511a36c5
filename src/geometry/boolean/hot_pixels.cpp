// The plane is halved until each cell holds few segments. A cell is a set of whole pixels, so it alone finds the
// crossings in its pixels, and it holds every segment that passes through them.
#include "geometry/boolean/hot_pixels.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/errors.hpp"
#include "geometry/boolean/crossing_pairs.hpp"
#include "karst/boolean.hpp"

namespace karst::detail {
namespace {

constexpr std::size_t few_segments = 24;
constexpr std::size_t few_pixels = 24;
/// Long segments fall in both halves of a cell. Halving stops before it has multiplied the segments by more than
/// three, and `CrossingPairs` takes over; this is that factor in 1/256.
constexpr std::uint64_t no_waste = 256;
constexpr std::uint64_t most_waste = 3 * no_waste;

Box bounds_of(const Segment& s) { return {Point{s.a.x, std::min(s.a.y, s.b.y)}, Point{s.b.x, std::max(s.a.y, s.b.y)}}; }

/// Whether the segment meets the closed pixels of a cell.
bool meets(const Segment& s, const Box& cell) {
  if (!bounds_of(s).meets(cell)) return false;
  if (cell.contains(s.a)) return true;
  const Point run = s.b - s.a;
  const Point size = cell.max - cell.min + Point{1, 1};
  const std::int64_t twice_centre_side = cross(run, cell.min - s.a) + cross(run, cell.max - s.a);
  return std::abs(twice_centre_side) <= std::int64_t{run.x} * size.y + std::int64_t{std::abs(run.y)} * size.x;
}

std::array<Box, 2> halves(const Box& cell) {
  std::array<Box, 2> both{cell, cell};
  const Point size = cell.max - cell.min;
  if (size.x >= size.y) {
    both[0].max.x = cell.min.x + size.x / 2;
    both[1].min.x = both[0].max.x + 1;
  } else {
    both[0].max.y = cell.min.y + size.y / 2;
    both[1].min.y = both[0].max.y + 1;
  }
  return both;
}

class PassageFinder {
 public:
  PassageFinder(std::span<const Segment> segments, Array<Passage>& out)
      : segments_(segments), out_(out), ids_(out.allocator()), pixels_(out.allocator()) {}

  Status run() {
    if (!ids_.resize(segments_.size())) return out_of_memory;
    std::iota(ids_.begin(), ids_.end(), 0U);
    Box all;
    for (const Segment& s : segments_) {
      all.include(s.a);
      all.include(s.b);
    }
    return divide(all, {0, ids_.size()}, no_waste);
  }

 private:
  /// A range of `ids_`, which is a stack of the lists of the cells being visited.
  struct List {
    std::size_t first;
    std::size_t end;
    [[nodiscard]] std::size_t size() const { return end - first; }
  };

  /// Pushes those of a list that meet a cell, and shrinks the cell to them.
  [[nodiscard]] bool select(List from, Box& cell, List& selected) {
    if (!ids_.reserve(ids_.size() + from.size())) return false;
    selected.first = ids_.size();
    Box reach;
    for (std::size_t i = from.first; i < from.end; ++i) {
      const Segment& s = segments_[ids_[i]];
      if (!meets(s, cell)) continue;
      ids_.push_reserved(ids_[i]);
      const Box box = bounds_of(s);
      reach.min = Point{std::min(reach.min.x, box.min.x), std::min(reach.min.y, box.min.y)};
      reach.max = Point{std::max(reach.max.x, box.max.x), std::max(reach.max.y, box.max.y)};
    }
    selected.end = ids_.size();
    cell.min = Point{std::max(cell.min.x, reach.min.x), std::max(cell.min.y, reach.min.y)};
    cell.max = Point{std::min(cell.max.x, reach.max.x), std::min(cell.max.y, reach.max.y)};
    return true;
  }

  Status divide(const Box& cell, List list, std::uint64_t waste) {
    if (list.size() < 2) return {};
    if (list.size() <= few_segments || cell.min == cell.max) return search(cell, list);

    const std::size_t top = ids_.size();
    std::array<Box, 2> cells = halves(cell);
    std::array<List, 2> lists{};
    if (!select(list, cells[0], lists[0]) || !select(list, cells[1], lists[1])) return out_of_memory;
    waste = waste * (lists[0].size() + lists[1].size()) / list.size();
    if (waste > most_waste) {
      KARST_TRY(search(cell, list));
    } else {
      KARST_TRY(divide(cells[0], lists[0], waste));
      KARST_TRY(divide(cells[1], lists[1], waste));
    }
    ids_.truncate(top);
    return {};
  }

  Status search(const Box& cell, List list) {
    pixels_.clear();
    if (!pixels_.reserve(2 * list.size())) return out_of_memory;
    const std::span<std::uint32_t> ids(ids_.data() + list.first, list.size());
    for (const std::uint32_t id : ids) {
      for (const Point end : {segments_[id].a, segments_[id].b}) {
        if (cell.contains(end)) pixels_.push_reserved({end, false});
      }
    }
    const auto add_crossings = [&](std::uint32_t id, std::span<const std::uint32_t> others) -> Status {
      if (!pixels_.reserve(pixels_.size() + others.size())) return out_of_memory;
      const Segment& s = segments_[id];
      for (const std::uint32_t other : others) add_crossing(s, segments_[other], cell);
      if (crossings_ > max_boolean_size) return Error{ErrorCode::too_large, "the edges cross more than 2^24 times"};
      return {};
    };
    KARST_TRY(CrossingPairs(segments_, add_crossings).within(ids));
    merge_repeated_pixels();
    return match(pixels_, list);
  }

  void add_crossing(const Segment& s, const Segment& t, const Box& cell) {
    const std::int64_t c_side = orient(s.a, s.b, t.a);
    const std::int64_t d_side = orient(s.a, s.b, t.b);
    // The xor is negative just if the signs differ. A product would overflow.
    if ((c_side ^ d_side) >= 0 || c_side == 0 || d_side == 0) return;
    const std::int64_t a_side = orient(t.a, t.b, s.a);
    const std::int64_t b_side = orient(t.a, t.b, s.b);
    if ((a_side ^ b_side) >= 0 || a_side == 0 || b_side == 0) return;
    const HotPixel pixel = crossing_pixel(s.a, s.b, a_side, b_side);
    assert(bounds_of(s).contains(pixel.centre) && bounds_of(t).contains(pixel.centre));
    if (!cell.contains(pixel.centre)) return;
    pixels_.push_reserved(pixel);
    ++crossings_;
  }

  void merge_repeated_pixels() {
    std::sort(pixels_.begin(), pixels_.end(), [](const HotPixel& p, const HotPixel& q) {
      return 2 * order_key(p.centre) - (p.magnet ? 1 : 0) < 2 * order_key(q.centre) - (q.magnet ? 1 : 0);
    });
    const auto same = [](const HotPixel& p, const HotPixel& q) { return p.centre == q.centre; };
    pixels_.truncate(static_cast<std::size_t>(std::unique(pixels_.begin(), pixels_.end(), same) - pixels_.begin()));
  }

  /// Pairs pixels with the segments through them. Where there are many of both, the pixels are halved further.
  Status match(std::span<HotPixel> pixels, List list) {
    if (pixels.size() <= few_pixels || list.size() <= few_segments) return match_all(pixels, list);
    Box bounds;
    for (const HotPixel& pixel : pixels) bounds.include(pixel.centre);
    for (Box half : halves(bounds)) {
      const std::size_t top = ids_.size();
      const auto inside = [&](const HotPixel& pixel) { return half.contains(pixel.centre); };
      const auto count =
          static_cast<std::size_t>(std::partition(pixels.begin(), pixels.end(), inside) - pixels.begin());
      List near{};
      if (!select(list, half, near)) return out_of_memory;
      KARST_TRY(match(pixels.first(count), near));
      pixels = pixels.subspan(count);
      ids_.truncate(top);
    }
    return {};
  }

  Status match_all(std::span<const HotPixel> pixels, List list) {
    for (std::size_t i = list.first; i < list.end; ++i) {
      if (out_.size() > 4 * max_boolean_size)
        return Error{ErrorCode::too_large, "the edges fall into more than 2^26 pieces"};
      if (!out_.reserve(out_.size() + pixels.size())) return out_of_memory;
      const Segment& s = segments_[ids_[i]];
      for (const HotPixel& pixel : pixels) {
        if (passes_through(s.a, s.b, pixel.centre)) out_.push_reserved({ids_[i], pixel});
      }
    }
    return {};
  }

  std::span<const Segment> segments_;
  Array<Passage>& out_;
  Array<std::uint32_t> ids_;
  Array<HotPixel> pixels_;
  std::size_t crossings_ = 0;
};

}  // namespace

Status find_passages(std::span<const Segment> segments, Array<Passage>& out) {
  out.clear();
  return PassageFinder(segments, out).run();
}

}  // namespace karst::detail
