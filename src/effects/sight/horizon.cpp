#include "effects/sight/horizon.hpp"

#include <algorithm>

#include "core/sort.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "terrain/boundary.hpp"

namespace karst::detail {
namespace {

class HorizonSearch {
 public:
  HorizonSearch(const State& state, const MaterialSet& solid, const Outlook& outlook, Array<SeenWall>& seen)
      : state_(state),
        solid_(solid),
        outlook_(outlook),
        radius_squared_(std::int64_t{outlook.radius} * outlook.radius),
        seen_(seen),
        open_(seen.allocator()),
        still_open_(seen.allocator()),
        facing_(seen.allocator()),
        crossed_(seen.allocator()) {}

  bool run() {
    constexpr std::size_t usual = 64;
    return open_.reserve(usual) && still_open_.reserve(usual) && facing_.reserve(usual) && crossed_.reserve(usual) &&
           open_.assign(outlook_.wedges) &&
           search(state_.chunks_meeting(grown({outlook_.eye, outlook_.eye}, outlook_.radius)));
  }

 private:
  /// Whether any direction between two keys, of which the second is the greater, is open.
  [[nodiscard]] bool is_open(std::int64_t from, std::int64_t to) const {
    const BearingRange* first =
        std::partition_point(open_.begin(), open_.end(), [from](const BearingRange& r) { return r.to.key <= from; });
    return first != open_.end() && first->from.key < to;
  }

  [[nodiscard]] bool may_be_seen(const ChunkRange& range) const {
    const Point low = state_.origin(range.min) - outlook_.eye;
    const Point high = state_.origin({range.max.x + 1, range.max.y + 1}) - outlook_.eye;
    const Point nearest{std::clamp(0, low.x, high.x), std::clamp(0, low.y, high.y)};
    if (nearest == Point{}) return true;
    if (dot(nearest, nearest) >= radius_squared_) return false;

    // The corners at the two ends of the box's silhouette.
    const auto corner = [&](int side) {
      const int x_side = side * sign(nearest.y);
      const int y_side = -side * sign(nearest.x);
      return Point{x_side == 0 ? nearest.x : (x_side > 0 ? low.x : high.x),
                   y_side == 0 ? nearest.y : (y_side > 0 ? low.y : high.y)};
    };
    const std::int64_t from = outlook_.compass.key(corner(-1));
    const std::int64_t to = outlook_.compass.key(corner(1));
    return from < to ? is_open(from, to) : is_open(from, outlook_.compass.full_turn()) || is_open(0, to);
  }

  /// Halves the range. Nothing in the half that is farther from the eye can hide anything in the other.
  bool search(const ChunkRange& range) {
    if (range.min == range.max) {
      const Chunk* chunk = state_.tree.slot(range.min).chunk;
      return !chunk || !may_be_seen(range) || add_chunk(range.min, *chunk);
    }
    const std::int32_t width = range.max.x - range.min.x;
    const std::int32_t height = range.max.y - range.min.y;
    if (width > 1 || height > 1) {
      const auto stop = [](ChunkId, const Slot&) { return false; };
      if (!may_be_seen(range) || state_.tree.for_each(range, stop)) return true;
    }
    ChunkRange low = range;
    ChunkRange high = range;
    std::int32_t ChunkId::*axis = width > height ? &ChunkId::x : &ChunkId::y;
    low.max.*axis = range.min.*axis + std::max(width, height) / 2;
    high.min.*axis = low.max.*axis + 1;
    const bool low_is_nearer = state_.chunk_at(outlook_.eye).*axis <= low.max.*axis;
    return search(low_is_nearer ? low : high) && search(low_is_nearer ? high : low);
  }

  bool add_chunk(ChunkId id, const Chunk& chunk) {
    facing_.clear();
    bool fits = true;
    for_each_boundary_edge(state_, id, chunk, [&](const Edge& edge) {
      const Point a = edge.a - outlook_.eye;
      const Point b = edge.b - outlook_.eye;
      const std::int64_t turn = cross(a, b);
      // 1 if the solid is on the right alone, and -1 if on the left alone. It faces the eye if that is on the other
      // side.
      const int solid_side = int{solid_.contains(edge.tag.right)} - int{solid_.contains(edge.tag.left)};
      if (turn * solid_side > 0) fits = fits && add_wall(turn > 0 ? Wall{a, b} : Wall{b, a});
    });
    return fits && (facing_.empty() || cover());
  }

  bool add_wall(const Wall& wall) {
    if (plainly_beyond(wall, radius_squared_)) return true;
    const auto add = [&](Bearing from, Bearing to) {
      return !is_open(from.key, to.key) || facing_.push_back({{from, to}, wall});
    };
    const Bearing from = outlook_.compass.bearing(wall.a);
    const Bearing to = outlook_.compass.bearing(wall.b);
    if (from.key < to.key) return add(from, to);
    return add(from, {outlook_.compass.full_turn(), outlook_.zero}) && add({0, outlook_.zero}, to);
  }

  /// Finds the nearest of one chunk's walls in each open direction, and closes those directions.
  bool cover() {
    sort_compactly(facing_.begin(), facing_.end(), [](const SeenWall& p, const SeenWall& q) {
      return p.range.from.key != q.range.from.key ? p.range.from.key < q.range.from.key : hides(p.wall, q.wall);
    });
    // Each wall starts at most two new ranges.
    const std::size_t most = open_.size() + 2 * facing_.size();
    still_open_.clear();
    crossed_.clear();
    if (!still_open_.reserve(most) || !seen_.reserve(seen_.size() + most) || !crossed_.reserve(facing_.size()))
      return false;
    const SeenWall* next = facing_.begin();
    for (const BearingRange& range : open_) cover_range(range, next);
    open_.swap(still_open_);
    return true;
  }

  /// Turns a ray through an open range. `next` is the first wall that it has yet to reach.
  void cover_range(const BearingRange& range, const SeenWall*& next) {
    const SeenWall* previous = nullptr;
    for (Bearing at = range.from; at.key < range.to.key;) {
      for (; next != facing_.end() && next->range.from.key <= at.key; ++next) crossed_.push_reserved(next);
      const SeenWall* nearest = nearest_crossed(at.key);
      Bearing stop = range.to;
      if (next != facing_.end() && next->range.from.key < stop.key) stop = next->range.from;
      if (nearest && nearest->range.to.key < stop.key) stop = nearest->range.to;

      if (!nearest) {
        still_open_.push_reserved({at, stop});
      } else if (nearest == previous) {
        seen_.back().range.to = stop;
      } else {
        seen_.push_reserved({{at, stop}, nearest->wall});
      }
      previous = nearest;
      at = stop;
    }
  }

  /// Forgets the walls that have ended by a key, and gives the nearest of the others, or null.
  const SeenWall* nearest_crossed(std::int64_t key) {
    const SeenWall* nearest = nullptr;
    std::size_t kept = 0;
    for (const SeenWall* wall : crossed_) {
      if (wall->range.to.key <= key) continue;
      crossed_[kept++] = wall;
      if (!nearest || hides(wall->wall, nearest->wall)) nearest = wall;
    }
    crossed_.truncate(kept);
    return nearest;
  }

  const State& state_;
  const MaterialSet& solid_;
  const Outlook& outlook_;
  std::int64_t radius_squared_;
  Array<SeenWall>& seen_;
  Array<BearingRange> open_;  ///< In order.
  Array<BearingRange> still_open_;
  Array<SeenWall> facing_;  ///< The walls of one chunk that face the eye, each with its whole range.
  Array<const SeenWall*> crossed_;
};

}  // namespace

bool find_horizon(const TerrainView& terrain, const MaterialSet& solid, const Outlook& outlook, Array<SeenWall>& seen) {
  return HorizonSearch(TerrainAccess::state(terrain), solid, outlook, seen).run();
}

}  // namespace karst::detail
