#include "terrain/edit/brush_split.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "core/errors.hpp"
#include "core/hash.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "core/tuned.hpp"
#include "geometry/shapes/shape_data.hpp"

namespace karst::detail {
namespace {

constexpr Error too_many_chunks{ErrorCode::too_large,
                                "the edit spans more chunks than TerrainOptions::max_edit_chunks"};
constexpr std::int64_t most_split_pieces = std::int64_t{1} << 25;
/// The room for `close_first_visit`.
constexpr std::size_t spare_pieces = 64;

/// The grid lines that one coordinate of an edge crosses, as distances from its start.
struct GridLines {
  GridLines(std::int32_t from, std::int32_t to, std::int32_t size)
      : run(to - from), length(std::abs(run)), next(size - ((run > 0 ? from : -from) & (size - 1))) {}
  [[nodiscard]] bool any() const { return next < length; }
  /// The way from the edge's start to the next line: along this coordinate, and then along the other, rounded.
  [[nodiscard]] Point way(const GridLines& other) const {
    return Point{static_cast<std::int32_t>(run < 0 ? -next : next),
                 static_cast<std::int32_t>(round_div(other.run * next, length))};
  }

  std::int32_t run;
  std::int64_t length;
  std::int64_t next;
};

/// Has no branch, since which way each piece runs cannot be predicted: 0 less 1 has all of a byte's bits.
constexpr ChunkEdge piece_between(Local from, Local to) {
  const std::uint32_t step = ((0U - static_cast<std::uint32_t>(from > to)) & 0xffU) | 1U;
  const Local least = from < to ? from : to;
  return {least, from ^ to ^ least, unpack_tag(step)};
}

/// A point as one word, with x in its low half, so that both coordinates are worked on at once.
constexpr std::uint64_t as_word(Point p) { return std::bit_cast<std::uint64_t>(p); }

/// Whether a point, taken from a chunk's origin, is inside it and on none of its sides. The size is a power of two, so
/// that is where neither a coordinate nor the one before it has any of the higher bits, which negative numbers have
/// too. An x that borrows from y fails the test by itself.
constexpr bool is_clear_of_sides(std::uint64_t point, std::int32_t size) {
  return ((point | (point - as_word(Point{1, 1}))) & as_word(Point{-size, -size})) == 0;
}

/// Writes the pieces from `last` on through the corners from `to`, while those stay clear of the sides of the chunk at
/// `origin`. Moves on `last`, `to` and `out`.
void follow_inside(Point origin, std::int32_t size, Local& last, const Point*& to, const Point* end, ChunkEdge*& out) {
  for (; to != end; ++to) {
    const std::uint64_t point = as_word(*to) - as_word(origin);
    if (!is_clear_of_sides(point, size)) return;
    const auto corner = static_cast<Local>(point << 16U | point >> 32U);
    *out++ = piece_between(std::exchange(last, corner), corner);
  }
}

/// Where an edge reaches `line` in x. Its ends lie on either side, less than 2^15 apart, and have y from 0 to 2^14, so
/// the weighted mean of their y fits 32 bits. It is rounded as in `GridLines::way`.
std::int32_t y_at(Point from, Point to, std::int32_t line) {
  return static_cast<std::int32_t>(
      value_between<std::uint32_t>(from.y, to.y, std::abs(line - from.x), std::abs(to.x - line)));
}

/// No fewer than the pieces that the grid lines cut a shape into. It is not empty.
std::int64_t count_pieces(const Shape& shape, int shift) {
  const auto lines = [shift](Point from, Point to) {
    return std::abs((from.x >> shift) - (to.x >> shift)) + std::abs((from.y >> shift) - (to.y >> shift));
  };
  const ShapeData& data = *ShapeAccess::data(shape);
  auto pieces = static_cast<std::int64_t>(data.points.size());
  if (data.convex) return pieces + 2 * std::int64_t{lines(data.bounds.min, data.bounds.max)};
  for_each_edge(shape, [&](Point from, Point to) { pieces += lines(from, to); });
  return pieces;
}

/// Undoes the key y * 2^32 + x. A negative x has borrowed from the high half, so it is taken off before the shift.
constexpr ChunkId id_of(std::int64_t key) {
  const auto x = static_cast<std::int32_t>(key);
  return {x, static_cast<std::int32_t>((key - x) >> 32)};
}

}  // namespace

void BrushSplitter::add_piece(Point from, Point to) {
  const std::int32_t size = 1 << shift_;
  if (from.y == to.y && (from.x == to.x || (from.y & (size - 1)) == 0)) return;
  // A piece along a vertical grid line goes to the chunk before it, where only its winding counts.
  const Point chunk{(std::max(from.x, to.x) - 1) >> shift_, (std::max(from.y, to.y) - 1) >> shift_};
  const Point origin{chunk.x * size, chunk.y * size};
  const Local a = to_local(from - origin);
  const Local b = to_local(to - origin);
  enter(chunk);
  Visit& visit = visits_.back();
  visit.winding += (to.y == origin.y ? 1U : 0U) - (from.y == origin.y ? 1U : 0U);
  pieces_[piece_count_] = piece_between(a, b);
  // The piece is kept, by being counted, unless it runs along the chunk's high-x side.
  piece_count_ += std::min(from.x, to.x) - origin.x != size ? 1 : 0;
  visit.end = piece_count_;
}

void BrushSplitter::split_edge(Point from, Point to) {
  const std::int32_t size = 1 << shift_;
  GridLines columns(from.x, to.x, size);
  GridLines rows(from.y, to.y, size);
  Point last = from;
  while (columns.any() || rows.any()) {
    const bool column = !rows.any() || (columns.any() && columns.next * rows.length <= rows.next * columns.length);
    GridLines& first = column ? columns : rows;
    const Point way = first.way(column ? rows : columns);
    const Point at = from + (column ? way : Point{way.y, way.x});
    add_piece(std::exchange(last, at), at);
    first.next += size;
  }
  add_piece(last, to);
}

void BrushSplitter::enter(Point chunk) {
  const std::int64_t key = order_key(Point{chunk.y, chunk.x});
  if (visits_.empty() || visits_.back().chunk != key) visits_.push_reserved({key, piece_count_, piece_count_});
}

/// What `split_edge` does, but quicker, for the edges from `from` on while they end clear of the grid lines and cross
/// no more than one. Returns the first corner that it has not reached.
const Point* BrushSplitter::split_short_edges(Point from, const Point* to, const Point* end) {
  const std::int32_t size = 1 << shift_;
  // The size is a power of two, so `& -size` rounds down to a multiple of it.
  Point origin{from.x & -size, from.y & -size};
  if (!is_clear_of_sides(as_word(from - origin), size)) return to;
  enter(Point{origin.x >> shift_, origin.y >> shift_});
  for (Local last = to_local(from - origin);;) {
    Visit& visit = visits_.back();
    ChunkEdge* out = pieces_.data() + piece_count_;
    const Point* const first_corner = to;
    follow_inside(origin, size, last, to, end, out);
    visit.end = piece_count_ += static_cast<std::uint32_t>(to - first_corner);
    if (to == end) return to;

    const Point p = *to - origin;
    const Point step{p.x >> shift_, p.y >> shift_};  // In chunks.
    const Point move{step.x * size, step.y * size};
    if (std::abs(step.x) + std::abs(step.y) != 1 || !is_clear_of_sides(as_word(p - move), size)) return to;
    const Point start = to_point(last);
    const std::int32_t line = std::max(move.x + move.y, 0);
    const Point at = step.y == 0 ? Point{line, y_at(start, p, line)}
                                 : Point{y_at(Point{start.y, start.x}, Point{p.y, p.x}, line), line};
    *out = piece_between(last, to_local(at));
    visit.end = ++piece_count_;
    // A crossing of a row's line is on the low-y side of the chunk above it.
    visit.winding += static_cast<std::uint32_t>(step.y < 0);
    visits_.push_reserved({visit.chunk + order_key(Point{step.y, step.x}), piece_count_, piece_count_,
                           0U - static_cast<std::uint32_t>(step.y > 0)});
    origin += move;
    last = to_local(at - move);
  }
}

void BrushSplitter::split_ring(std::span<const Point> ring) {
  const Point* const end = ring.data() + ring.size();
  for (const Point* to = ring.data(); to != end;) {
    const auto from = [&] { return to == ring.data() ? ring.back() : to[-1]; };
    to = split_short_edges(from(), to, end);
    if (to == end) break;
    split_edge(from(), *to);
    ++to;
  }
}

/// Counts the chunks that the outline enters, an edge at a time, so that a long thin brush is refused before all its
/// pieces are kept. Chunks are known by a hash, so the count may fall a little short, but is never too high.
Status BrushSplitter::refuse_early(const Shape& shape, std::int32_t most_chunks) {
  const std::size_t bits = std::bit_ceil(64 * static_cast<std::size_t>(most_chunks));
  const Point size = shape.bounds().max - shape.bounds().min;
  const auto longest = static_cast<std::size_t>(size.x >> shift_) + static_cast<std::size_t>(size.y >> shift_) + 3;
  Array<std::uint8_t> seen(pieces_.allocator());
  if (!seen.resize(bits / 8) || !pieces_.resize_for_overwrite(longest) || !visits_.reserve(longest))
    return out_of_memory;
  std::int64_t chunks = 0;
  for_each_edge(shape, [&](Point from, Point to) {
    if (chunks > most_chunks) return;
    piece_count_ = 0;
    visits_.clear();
    split_edge(from, to);
    for (const Visit& visit : visits_) {
      if (visit.first == visit.end) continue;
      const auto bit = static_cast<std::size_t>(mix(visit.chunk) & (bits - 1));
      chunks += (seen[bit / 8] >> bit % 8 & 1) == 0 ? 1 : 0;
      seen[bit / 8] |= static_cast<std::uint8_t>(1 << bit % 8);
    }
  });
  return chunks > most_chunks ? too_many_chunks : Status();
}

/// A ring ends in the chunk where it started. Most brushes are one ring that visits no other chunk twice, so making one
/// visit of those two mostly leaves `group` nothing to copy.
void BrushSplitter::close_first_visit() {
  if (visits_.size() < 2) return;
  Visit& first = visits_[0];
  const Visit last = visits_.back();
  if (first.chunk != last.chunk || first.end > spare_pieces) return;
  std::copy_n(pieces_.data(), first.end, pieces_.data() + piece_count_);
  piece_count_ += first.end;
  first = {first.chunk, last.first, piece_count_, first.winding + last.winding};
  visits_.pop_back();
}

Status BrushSplitter::group(std::int32_t most_chunks) {
  // The very first visit comes last in its chunk, so that a ring's start does not break a chain of pieces.
  // Its `first` is 0, which less 1 wraps round to the greatest.
  sort_compactly(visits_.begin(), visits_.end(), [](const Visit& v, const Visit& w) {
    return v.chunk != w.chunk ? v.chunk < w.chunk : v.first - 1 < w.first - 1;
  });
  spans_.clear();
  if (!grouped_.resize_for_overwrite(piece_count_) || !spans_.reserve(2 * visits_.size())) return out_of_memory;

  const auto pieces_of = [this](const Visit& visit) {
    return std::span<const ChunkEdge>(pieces_.data() + visit.first, visit.end - visit.first);
  };
  ChunkEdge* out = grouped_.data();
  std::int64_t chunks = 0;
  // At the base of the next chunk in the row. The rings close, so it is back at 0 when the row ends.
  std::uint8_t winding = 0;
  for (std::size_t i = 0; i < visits_.size();) {
    const std::int64_t key = visits_[i].chunk;
    const std::uint8_t base = winding;
    std::span<const ChunkEdge> pieces = pieces_of(visits_[i]);
    winding = static_cast<std::uint8_t>(winding + visits_[i++].winding);
    if (i < visits_.size() && visits_[i].chunk == key) {
      const ChunkEdge* first = out;
      out = std::copy(pieces.begin(), pieces.end(), out);
      for (; i < visits_.size() && visits_[i].chunk == key; ++i) {
        pieces = pieces_of(visits_[i]);
        out = std::copy(pieces.begin(), pieces.end(), out);
        winding = static_cast<std::uint8_t>(winding + visits_[i].winding);
      }
      pieces = {first, out};
    }
    const ChunkId id = id_of(key);
    if (!pieces.empty() || base != 0) {
      spans_.push_reserved({id, 1, {base, pieces}});
      ++chunks;
    }
    if (winding != 0 && visits_[i].chunk - key > 1) {
      spans_.push_reserved({{id.x + 1, id.y}, static_cast<std::int32_t>(visits_[i].chunk - key - 1), {winding, {}}});
      chunks += spans_.back().count;
    }
  }
  return chunks > most_chunks ? too_many_chunks : Status();
}

Result<std::span<const BrushSpan>> BrushSplitter::split(const Shape& shape, int shift, std::int32_t most_chunks) {
  const ShapeData* const data = ShapeAccess::data(shape);
  if (!data) return std::span<const BrushSpan>();
  shift_ = shift;
  // The shift gives the area in chunks. That shows a brush to be too large long before its pieces would, which can take
  // seconds and a gigabyte.
  if (data->twice_area >> (2 * shift + 1) > most_chunks) return too_many_chunks;
  const std::int64_t pieces = count_pieces(shape, shift);
  if (pieces > most_split_pieces)
    return Error{ErrorCode::too_large, "the chunk borders cut the shape into more than 2^25 pieces"};
  if (pieces > most_chunks) KARST_TRY(refuse_early(shape, most_chunks));
  piece_count_ = 0;
  visits_.clear();
  if (!pieces_.resize_for_overwrite(static_cast<std::size_t>(pieces) + spare_pieces) ||
      !visits_.reserve(static_cast<std::size_t>(pieces))) {
    return out_of_memory;
  }
  KARST_TRY(run_tuned([&] {
    for (const Ring& ring : data->rings) split_ring(data->points.subspan(ring.first, ring.count));
    close_first_visit();
    return group(most_chunks);
  }));
  assert(std::is_sorted(spans_.begin(), spans_.end(),
                        [](const BrushSpan& s, const BrushSpan& t) { return s.first < t.first; }));
  return std::span<const BrushSpan>(spans_);
}

}  // namespace karst::detail
