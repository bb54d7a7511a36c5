// Hertel and Mehlhorn, 1983: remove each diagonal of a triangulation whose two pieces make a convex one.
// The longest diagonals go first, which leaves the pieces stout.
#include <algorithm>
#include <tuple>

#include "core/disjoint_sets.hpp"
#include "core/errors.hpp"
#include "core/sort.hpp"
#include "geometry/shapes/rings.hpp"
#include "karst/triangulate.hpp"

namespace karst {
namespace {

using namespace detail;

/// A side of a piece. Side i starts at the vertex that index i names.
struct HalfEdge {
  Point from;
  std::uint32_t previous = 0;
  std::uint32_t next = 0;
  bool gone = false;
};

/// A triangle, as a member of the set that makes up its piece.
struct Member {
  std::uint32_t parent = 0;
  int corners = 3;  ///< Of the whole piece, at its root. Straight vertices do not count.
};

struct Diagonal {
  std::int64_t squared_length = 0;
  std::uint32_t side = 0;
  std::uint32_t twin = 0;
};

Status check_triangles(std::span<const Point> vertices, std::span<const std::uint32_t> indices) {
  if (indices.size() % 3 != 0) return Error{ErrorCode::invalid_argument, "the indices are not a multiple of three"};
  if (indices.size() > std::size_t{INT32_MAX}) return Error{ErrorCode::too_large, "there are 2^31 indices or more"};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto place = static_cast<std::int64_t>(i);
    if (indices[i] >= vertices.size()) return Error{ErrorCode::invalid_argument, "an index names no vertex", place};
    if (!in_range(vertices[indices[i]])) return Error{ErrorCode::out_of_range, "a vertex is out of range", place};
    if (i % 3 == 2 && orient(vertices[indices[i - 2]], vertices[indices[i - 1]], vertices[indices[i]]) <= 0) {
      return Error{ErrorCode::invalid_argument, "a triangle's area is not positive", place - 2};
    }
  }
  return {};
}

class Merger {
 public:
  explicit Merger(Allocator* allocator) : sides_(allocator), members_(allocator), diagonals_(allocator) {}

  bool load(std::span<const Point> vertices, std::span<const std::uint32_t> indices) {
    if (!sides_.reserve(indices.size()) || !members_.reserve(indices.size() / 3)) return false;
    for (std::uint32_t first = 0; first < indices.size(); first += 3) {
      members_.push_reserved({first / 3});
      for (std::uint32_t k = 0; k < 3; ++k) {
        sides_.push_reserved({vertices[indices[first + k]], first + (k + 2) % 3, first + (k + 1) % 3});
      }
    }
    return find_diagonals();
  }

  void merge(int most_corners) {
    for (const Diagonal& diagonal : diagonals_) {
      const int at_start = corners_left(diagonal.side, diagonal.twin);
      const int at_end = corners_left(diagonal.twin, diagonal.side);
      if (at_start == reflex || at_end == reflex) continue;
      const std::uint32_t piece = root(diagonal.side / 3);
      const std::uint32_t other = root(diagonal.twin / 3);
      const int corners = members_[piece].corners + members_[other].corners - 4 + at_start + at_end;
      if (corners > most_corners) continue;
      bypass(diagonal.side, diagonal.twin);
      bypass(diagonal.twin, diagonal.side);
      members_[other].parent = piece;
      members_[piece].corners = corners;
    }
  }

  bool collect(ConvexPieces& pieces) {
    for (std::uint32_t first = 0; first < sides_.size(); ++first) {
      if (sides_[first].gone) continue;
      for (std::uint32_t i = first; !sides_[i].gone; i = sides_[i].next) {
        HalfEdge& side = sides_[i];
        side.gone = true;
        if (orient(sides_[side.previous].from, side.from, end_of(i)) > 0 && !pieces.points.push_back(side.from)) {
          return false;
        }
      }
      if (!pieces.ends.push_back(static_cast<std::uint32_t>(pieces.points.size()))) return false;
    }
    return true;
  }

 private:
  static constexpr int reflex = -1;

  [[nodiscard]] Point end_of(std::uint32_t side) const { return sides_[sides_[side].next].from; }

  /// Pairs the sides by position, so that a mesh may repeat its vertices.
  bool find_diagonals() {
    using Key = std::tuple<std::int64_t, std::int64_t, std::uint32_t>;
    Array<Key> keys(sides_.allocator());
    if (!keys.reserve(sides_.size()) || !diagonals_.reserve(sides_.size() / 2)) return false;
    for (std::uint32_t i = 0; i < sides_.size(); ++i) {
      const std::int64_t a = order_key(sides_[i].from);
      const std::int64_t b = order_key(end_of(i));
      keys.push_reserved({std::min(a, b), std::max(a, b), i});
    }
    detail::sort_compactly(keys.begin(), keys.end());
    for (std::size_t i = 1; i < keys.size(); ++i) {
      const std::uint32_t side = std::get<2>(keys[i - 1]);
      const std::uint32_t twin = std::get<2>(keys[i]);
      if (sides_[side].from != end_of(twin) || sides_[twin].from != end_of(side)) continue;
      const Point along = end_of(side) - sides_[side].from;
      diagonals_.push_reserved({dot(along, along), side, twin});
      ++i;
    }
    detail::sort_compactly(diagonals_.begin(), diagonals_.end(), [](const Diagonal& d, const Diagonal& e) {
      return d.squared_length != e.squared_length ? d.squared_length > e.squared_length : d.side < e.side;
    });
    return true;
  }

  /// Without the diagonal, what is at the start of `side`: one corner, none, or a `reflex` one.
  [[nodiscard]] int corners_left(std::uint32_t side, std::uint32_t twin) const {
    const Point before = sides_[sides_[side].previous].from;
    const Point corner = sides_[side].from;
    const Point after = end_of(sides_[twin].next);
    const int turn = sign(orient(before, corner, after));
    return turn == 0 && dot(corner - before, after - corner) < 0 ? reflex : turn;
  }

  void bypass(std::uint32_t side, std::uint32_t twin) {
    sides_[sides_[side].previous].next = sides_[twin].next;
    sides_[sides_[twin].next].previous = sides_[side].previous;
    sides_[side].gone = true;
  }

  std::uint32_t root(std::uint32_t member) { return root_of(members_, member); }

  Array<HalfEdge> sides_;
  Array<Member> members_;
  Array<Diagonal> diagonals_;
};

Status check_corners(int corners) {
  if (corners >= 3 && corners <= max_convex_corners) return {};
  return Error{ErrorCode::invalid_argument, "the number of corners is not from 3 to 8"};
}

}  // namespace

Result<ConvexPieces> convex_pieces(ListView<Point> vertices, std::span<const std::uint32_t> indices, int corners,
                                   Allocator* allocator) {
  KARST_TRY(vertices.status());
  KARST_TRY(check_corners(corners));
  KARST_TRY(check_triangles(vertices, indices));
  Merger merger(allocator);
  if (!merger.load(vertices, indices)) return out_of_memory;
  merger.merge(corners);
  ConvexPieces pieces{Array<Point>(allocator), Array<std::uint32_t>(allocator)};
  if (!merger.collect(pieces)) return out_of_memory;
  return pieces;
}

Result<ConvexPieces> convex_pieces(ShapeArg shape, int corners, Allocator* allocator) {
  KARST_TRY(shape.status());
  KARST_TRY(check_corners(corners));
  if (shape->is_convex() && shape->points().size() <= static_cast<std::size_t>(corners) &&
      strictly_convex(shape->points())) {
    ConvexPieces whole{Array<Point>(allocator), Array<std::uint32_t>(allocator)};
    if (!whole.points.assign(shape->points()) || !whole.ends.push_back(shape->rings()[0].count)) return out_of_memory;
    return whole;
  }
  const Result<Triangles> triangles = triangulate(shape, allocator);
  KARST_TRY(triangles);
  return convex_pieces(triangles->vertices, triangles->indices, corners, allocator);
}

}  // namespace karst
