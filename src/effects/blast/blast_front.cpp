#include "effects/blast/blast_front.hpp"

#include <algorithm>
#include <array>

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "effects/bearings.hpp"
#include "effects/blast/blast_costs.hpp"
#include "effects/roots.hpp"
#include "effects/star.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "karst/blast.hpp"
#include "karst/brush.hpp"
#include "query/terrain_solid.hpp"

namespace karst::detail {
namespace {

/// Sampling may stray this many units from the front, and thinning as many again. With rounding that is under 1/2 px.
constexpr std::int64_t front_tolerance = 48;

/// A ray that meets a shield ends halfway through it, counting at most this many units of its thickness. A brush that
/// ended on the shield's face would be rounded away from it here and there, and leave a film of soil.
constexpr std::int32_t shield_depth = 4 * units_per_pixel;

/// An edge at which the cost changes.
struct CostWall {
  Wall wall;
  std::int64_t from_key;
  std::int64_t to_key;
  BlastCost beyond;
};

/// A direction at which the cost at the centre changes, because an edge leaves the centre that way.
struct CostSpoke {
  Bearing bearing;
  BlastCost ahead;
};

/// A direction from the centre, with its length worked out.
struct BlastRay {
  static constexpr int unit_bits = 28;

  /// The direction is widened so that its rounded length is precise.
  explicit BlastRay(Point way) : direction(widened(way, 24)), length(quick_length(direction)) {
    const std::int64_t inverse = (std::int64_t{1} << (2 * unit_bits)) / length;
    unit = Point{static_cast<std::int32_t>(direction.x * inverse >> unit_bits),
                 static_cast<std::int32_t>(direction.y * inverse >> unit_bits)};
  }

  /// The ray halfway to another, which is at most a quarter turn away.
  [[nodiscard]] BlastRay halfway_to(const BlastRay& other) const {
    return BlastRay(Point{(unit.x + other.unit.x) >> 5, (unit.y + other.unit.y) >> 5});
  }
  /// Distances have `blast_distance_bits`. The ray meets the wall.
  [[nodiscard]] std::int64_t distance_to(const Wall& wall) const {
    return mul_div(cross(wall.a, wall.b), length << blast_distance_bits, cross(direction, wall.b - wall.a));
  }
  [[nodiscard]] FinePoint at(std::int64_t distance) const {
    const auto scaled = [distance](std::int32_t v) {
      return static_cast<std::int64_t>(wide_product(v, distance) >>
                                       (unit_bits + blast_distance_bits - FinePoint::bits));
    };
    return {scaled(unit.x), scaled(unit.y)};
  }

  Point direction;
  std::int64_t length;
  Point unit;  ///< With length 2^unit_bits.
};

/// Where one ray ends.
struct FrontSample {
  BlastRay ray;
  std::int64_t distance = 0;
  Point point;
  /// The walls before and after the stretch in which it ends, or null.
  const CostWall* entered = nullptr;
  const CostWall* next = nullptr;
  bool in_shield = false;

  [[nodiscard]] bool ends_like(const FrontSample& other) const {
    return entered == other.entered && next == other.next && in_shield == other.in_shield;
  }
};

/// A segment, and the points that are within `front_tolerance` of it.
class FrontChord {
 public:
  FrontChord(Point from, Point to) : from_(from), along_(to - from) {
    // Both are at most the length, and the greater is within 8% of it. 181 / 256 is just under the root of 1/2.
    const std::int64_t x = std::abs(along_.x);
    const std::int64_t y = std::abs(along_.y);
    slack_ = front_tolerance * std::max({x, y, (x + y) * 181 / 256});
  }

  [[nodiscard]] bool is_near(Point point) const {
    const Point offset = point - from_;
    const std::int64_t way = dot(offset, along_);
    if (way <= 0) return is_short(offset);
    if (way >= dot(along_, along_)) return is_short(offset - along_);
    return std::abs(cross(along_, offset)) <= slack_;
  }

 private:
  static bool is_short(Point gap) { return dot(gap, gap) <= front_tolerance * front_tolerance; }

  Point from_;
  Point along_;
  std::int64_t slack_;
};

/// The front as far as `reach` from the centre. All coordinates are relative to the centre.
class BlastFront {
 public:
  BlastFront(Length radius, std::int32_t reach, Allocator* allocator)
      : budget_(blast_budget(radius)),
        reach_(reach),
        compass_(reach + shield_depth + (1 << max_chunk_shift)),
        walls_(allocator),
        spokes_(allocator),
        crossed_(allocator),
        samples_(allocator) {}

  [[nodiscard]] bool gather(const TerrainView& terrain, const BlastCosts& costs, Point centre);
  /// Whether all that was gathered costs the same.
  [[nodiscard]] bool uniform() const { return walls_.empty() && spokes_.empty(); }
  [[nodiscard]] BlastCost centre_cost() const { return centre_cost_; }
  [[nodiscard]] bool sweep();
  /// Whether a ray had budget left at the end of the reach.
  [[nodiscard]] bool cut_short() const { return cut_short_; }
  Result<Shape> shape(Point centre);

 private:
  bool add_edge(Point a, Point b, BlastCost left, BlastCost right);
  void begin_crossing(const CostWall& wall);
  FrontSample sample(const BlastRay& ray);
  bool add_samples_between(const FrontSample& first, const FrontSample& last);
  [[nodiscard]] bool can_join(std::size_t first, std::size_t last) const;
  void thin();

  std::int64_t budget_;
  std::int32_t reach_;
  Compass compass_;
  Array<CostWall> walls_;    ///< By `from_key`.
  Array<CostSpoke> spokes_;  ///< By key.
  /// What the turning ray starts in, and the walls that it crosses, nearest first.
  BlastCost centre_cost_ = air_cost;
  Array<const CostWall*> crossed_;
  Array<FrontSample> samples_;
  bool cut_short_ = false;
};

bool BlastFront::add_edge(Point a, Point b, BlastCost left, BlastCost right) {
  const std::int64_t turn = cross(a, b);
  if (turn == 0) {
    if (dot(a, b) > 0) return true;  // It points at the centre, so no ray crosses it.
    return (b == Point{} || spokes_.push_back({compass_.bearing(b), left})) &&
           (a == Point{} || spokes_.push_back({compass_.bearing(a), right}));
  }
  const Wall wall = turn > 0 ? Wall{a, b} : Wall{b, a};
  const std::int64_t farthest = reach_ + shield_depth;
  return plainly_beyond(wall, farthest * farthest) ||
         walls_.push_back({wall, compass_.key(wall.a), compass_.key(wall.b), turn > 0 ? right : left});
}

bool BlastFront::gather(const TerrainView& terrain, const BlastCosts& costs, Point centre) {
  constexpr std::size_t usual_walls = 64;
  const FixedRegion region{grown({centre, centre}, reach_ + shield_depth), centre};
  const bool fits = TerrainSolid(terrain).for_each_border(region, [&](const Edge& edge) {
    const BlastCost left = costs(edge.tag.left);
    const BlastCost right = costs(edge.tag.right);
    return left == right || (walls_.reserve(usual_walls) && add_edge(edge.a - centre, edge.b - centre, left, right));
  });
  sort_compactly(walls_.begin(), walls_.end(), [](const CostWall& p, const CostWall& q) {
    return p.from_key != q.from_key ? p.from_key < q.from_key : hides(p.wall, q.wall);
  });
  sort_compactly(spokes_.begin(), spokes_.end(),
                 [](const CostSpoke& p, const CostSpoke& q) { return p.bearing.key < q.bearing.key; });
  centre_cost_ = spokes_.empty() ? costs(material_at(TerrainAccess::state(terrain), centre)) : spokes_.back().ahead;
  return fits;
}

void BlastFront::begin_crossing(const CostWall& wall) {
  crossed_.push_reserved(&wall);
  for (std::size_t i = crossed_.size() - 1; i > 0 && hides(wall.wall, crossed_[i - 1]->wall); --i)
    std::swap(crossed_[i - 1], crossed_[i]);
}

FrontSample BlastFront::sample(const BlastRay& ray) {
  const std::int64_t farthest = std::int64_t{reach_} << blast_distance_bits;
  FrontSample end{ray};
  std::int64_t left = budget_;
  BlastCost cost = centre_cost_;
  for (std::size_t i = 0;; ++i) {
    end.next = i < crossed_.size() ? crossed_[i] : nullptr;
    const std::int64_t to_next = end.next ? ray.distance_to(end.next->wall) : INT64_MAX / 2;
    if (cost == shield_cost) {
      end.distance += std::min(to_next - end.distance, std::int64_t{shield_depth} << blast_distance_bits) / 2;
      end.in_shield = true;
      break;
    }
    const Int128 price = wide_product(std::min(to_next, farthest) - end.distance, cost);
    if (price >= left) {
      end.distance += left / cost;
      break;
    }
    if (to_next > farthest) {
      end.distance = farthest;
      cut_short_ = true;
      break;
    }
    left -= static_cast<std::int64_t>(price);
    end.distance = to_next;
    end.entered = end.next;
    cost = end.entered->beyond;
  }
  end.point = ray.at(end.distance).rounded();
  return end;
}

bool BlastFront::add_samples_between(const FrontSample& first, const FrontSample& last) {
  const std::int64_t radius = std::max(first.distance, last.distance) >> blast_distance_bits;
  const std::int64_t sine = cross(first.ray.unit, last.ray.unit) >> BlastRay::unit_bits;
  // The front may bulge between two near samples, as far as the reach.
  if (sine * reach_ >> BlastRay::unit_bits <= front_tolerance) return true;

  const FrontSample middle = sample(first.ray.halfway_to(last.ray));
  // One sample in the middle vouches for a chord only if it is short, and the front has no kink there.
  const std::int64_t width = sine * radius >> BlastRay::unit_bits;
  const bool smooth_enough = width * width <= 8 * front_tolerance * radius && middle.ends_like(first) &&
                             middle.ends_like(last) && FrontChord(first.point, last.point).is_near(middle.point);
  if (smooth_enough) return samples_.push_back(middle);
  return add_samples_between(first, middle) && samples_.push_back(middle) && add_samples_between(middle, last);
}

bool BlastFront::sweep() {
  constexpr std::size_t usual_samples = 128;
  if (!crossed_.reserve(walls_.size()) || !samples_.reserve(usual_samples + 4 * walls_.size())) return false;
  for (const CostWall& wall : walls_)
    if (wall.to_key < wall.from_key) begin_crossing(wall);

  // The ray stops at the axes too, so that no step is more than a quarter turn.
  constexpr std::array axes{Point{0, 1}, Point{-1, 0}, Point{0, -1}, Point{1, 0}};
  const std::int64_t quarter_turn = compass_.full_turn() / 4;
  const CostWall* wall = walls_.begin();
  const CostSpoke* spoke = spokes_.begin();
  BlastRay ray(axes.back());
  for (std::int64_t key = 0; key < compass_.full_turn();) {
    const auto ends_here = [key](const CostWall* crossed) { return crossed->to_key == key; };
    crossed_.truncate(
        static_cast<std::size_t>(std::remove_if(crossed_.begin(), crossed_.end(), ends_here) - crossed_.begin()));
    for (; wall != walls_.end() && wall->from_key == key; ++wall) begin_crossing(*wall);
    for (; spoke != spokes_.end() && spoke->bearing.key == key; ++spoke) centre_cost_ = spoke->ahead;

    const std::int64_t quadrant = key / quarter_turn;
    Bearing stop{(quadrant + 1) * quarter_turn, axes[static_cast<std::size_t>(quadrant)]};
    if (wall != walls_.end() && wall->from_key < stop.key) stop = {wall->from_key, wall->wall.a};
    if (spoke != spokes_.end() && spoke->bearing.key < stop.key) stop = spoke->bearing;
    for (const CostWall* crossed : crossed_)
      if (crossed->to_key > key && crossed->to_key < stop.key) stop = {crossed->to_key, crossed->wall.b};

    const FrontSample first = sample(ray);
    ray = BlastRay(stop.direction);
    const FrontSample last = sample(ray);
    const bool repeats =
        !samples_.empty() && !first.in_shield && !samples_.back().in_shield && samples_.back().point == first.point;
    if ((!repeats && !samples_.push_back(first)) || !add_samples_between(first, last) || !samples_.push_back(last))
      return false;
    key = stop.key;
  }
  return true;
}

/// Whether one chord can stand for the samples from `first` to `last`.
bool BlastFront::can_join(std::size_t first, std::size_t last) const {
  const FrontSample& from = samples_[first];
  const FrontSample& to = samples_[last];
  if (dot(from.ray.unit, to.ray.unit) <= 0) return false;
  const std::span<const FrontSample> between(&from + 1, &to);
  // Between the same two walls of a shield, any chord stays inside it.
  const auto in_same_shield = [&](const FrontSample& other) { return other.ends_like(from); };
  if (from.in_shield && in_same_shield(to)) return std::all_of(between.begin(), between.end(), in_same_shield);
  const FrontChord chord(from.point, to.point);
  return std::all_of(between.begin(), between.end(),
                     [&](const FrontSample& other) { return !other.in_shield && chord.is_near(other.point); });
}

/// Every corner of a crater is one more edge for the next blast, so a front keeps as few as it can.
void BlastFront::thin() {
  constexpr std::size_t longest_run = 32;  // It bounds the cost, which is the square of a run.
  std::size_t kept = 1;
  for (std::size_t first = 0; first + 1 < samples_.size();) {
    std::size_t last = first + 1;
    while (last + 1 < samples_.size() && last - first < longest_run && can_join(first, last + 1)) ++last;
    samples_[kept++] = samples_[last];
    first = last;
  }
  samples_.truncate(kept);
}

Result<Shape> BlastFront::shape(Point centre) {
  thin();
  Array<Point> ring(samples_.allocator());
  if (!ring.reserve(samples_.size())) return out_of_memory;
  const auto round = [](FrontSample& end, RaySide side) {
    end.point = round_beside(end.ray.at(end.distance), end.ray.direction, side);
  };
  FrontSample* before = &samples_.back();
  for (FrontSample& end : samples_) {
    if (cross(before->point, end.point) < 0) {
      round(*before, RaySide::behind);
      round(end, RaySide::ahead);
    }
    before = &end;
  }
  for (const FrontSample& end : samples_) ring.push_reserved(end.point);
  return star_shape(ring, centre);
}

/// How far a budget goes at one cost.
std::int32_t reach_at(Length radius, BlastCost cost) {
  return static_cast<std::int32_t>(
      std::min<std::int64_t>(std::int64_t{radius.units()} * air_cost / cost, max_blast_radius.units()));
}

}  // namespace

Result<Shape> trace_blast(const TerrainView& terrain, Point centre, Length radius, Allocator* allocator) {
  const BlastCosts costs(TerrainAccess::state(terrain));
  const BlastCosts::Range range = costs.range();
  if (range.least == range.most) return circle(centre, radius, smooth, allocator);

  // Ground that is softer than air carries a blast beyond its radius. Few blasts meet any, so the reach grows on
  // demand.
  const std::int32_t farthest = reach_at(radius, range.least);
  for (std::int32_t reach = radius.units();; reach = std::min(2 * reach, farthest)) {
    BlastFront front(radius, reach, allocator);
    if (!front.gather(terrain, costs, centre)) return out_of_memory;
    const bool shielded = front.centre_cost() == shield_cost;
    if (front.uniform()) {
      const std::int32_t even_reach = shielded ? 0 : reach_at(radius, front.centre_cost());
      if (even_reach <= reach) return circle(centre, units(even_reach), smooth, allocator);
      continue;
    }
    if (shielded && locate(terrain, centre, TerrainAccess::state(terrain).indestructible).where == Where::inside)
      return Shape();
    if (!front.sweep()) return out_of_memory;
    if (!front.cut_short() || reach == farthest) return front.shape(centre);
  }
}

}  // namespace karst::detail
