#include "karst/blast.hpp"

#include <array>

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "effects/blast/blast_costs.hpp"
#include "effects/blast/blast_front.hpp"
#include "effects/roots.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "karst/brush.hpp"
#include "query/terrain_solid.hpp"
#include "terrain/history/draft.hpp"

namespace karst {
namespace detail {
namespace {

Status check_blast(const TerrainView& terrain, Point centre, Length radius) {
  KARST_TRY(terrain.status());
  if (!in_range(centre)) return out_of_range(centre, "centre: it lies beyond the coordinate limit");
  if (radius < Length()) return Error{ErrorCode::invalid_argument, "radius: it must not be negative"};
  if (radius > max_blast_radius) return Error{ErrorCode::too_large, "radius: a blast's is at most 16,384 px"};
  return {};
}

bool has_rim(const BlastOptions& options) { return options.scorch.value_or(no_material) != no_material; }

Status check_rim(const TerrainView& terrain, Length radius, const BlastOptions& options) {
  if (options.rim < Length()) return Error{ErrorCode::invalid_argument, "rim: it must not be negative"};
  if (options.scorch.value_or(no_material) > terrain.material_count())
    return Error{ErrorCode::unknown_material, "scorch: it is not one of the terrain's materials"};
  if (options.scorch) KARST_TRY(check_view(terrain, {*options.scorch}));
  KARST_TRY(check_view(terrain, options.scorches));
  if (has_rim(options) && radius + options.rim > max_blast_radius)
    return Error{ErrorCode::too_large, "rim: with the radius, it is at most 16,384 px"};
  return {};
}

/// A crater's size is known only once it has been traced, so the circle stands in for it.
Status check_size(const State& state, Point centre, Length radius) {
  const std::int64_t chunks_across = 2 * (radius.units() >> state.shift) + 3;
  if (chunks_across * chunks_across <= state.options.max_edit_chunks) return {};
  return check_edit_size(state, *circle(centre, radius, smooth, state.allocator));
}

/// Both shapes come from the ground as it was, since the scorched material may have another hardness.
Result<EditReport> dig_and_scorch(Terrain& terrain, Point centre, Length radius, const BlastOptions& options) {
  Allocator* allocator = TerrainAccess::state(terrain).allocator;
  const Result<Shape> crater = blast_shape(terrain, centre, radius, allocator);
  if (!crater || crater->empty() || !has_rim(options) || options.rim == Length()) return terrain.dig(crater);

  const Result<Shape> scorched = blast_shape(terrain, centre, radius + options.rim, allocator);
  KARST_TRY(scorched);
  // Digging comes first, so that a rim of indestructible ground does not fill the crater.
  const std::array edits{Edit{EditKind::dig, *crater},
                         Edit{EditKind::paint, *scorched, options.scorch.value_or(no_material), options.scorches}};
  const Result<EditReport> report = terrain.apply(edits);
  return report ? report : Error{report.error().code, report.error().message};
}

/// What is spent along a line that is turned by a hair to one side of a way, so that it passes through no corner.
/// Each edge that it crosses changes the cost of all the rest, so the edges may come in any order.
class LineToll {
 public:
  /// `side` is 1 for the left of the way, or -1. The length has `blast_distance_bits`.
  LineToll(Point way, std::int64_t length, int side, BlastCost centre_cost)
      : way_(way), length_(length), side_(side), centre_cost_(centre_cost) {}

  /// The ends are relative to the centre.
  void add(Point a, Point b, BlastCost left, BlastCost right) {
    const std::int64_t turn = cross(a, b);
    if (turn == 0) {
      if (dot(a, b) > 0) return;
      if (b != Point{}) add_spoke(b, side_ > 0 ? left : right);
      if (a != Point{}) add_spoke(a, side_ > 0 ? right : left);
      return;
    }
    if (turn < 0) return add(b, a, right, left);
    const std::int64_t closing = cross(way_, b - a);
    if (is_ahead(a) || !is_ahead(b) || turn >= closing) return;
    shielded_ |= right == shield_cost;
    changes_ += wide_product(length_ - mul_div(length_, turn, closing), std::int64_t{right} - left);
  }

  /// What is left of a budget at the end of the way.
  [[nodiscard]] std::int64_t left_of(std::int64_t budget) const {
    if (shielded_ || centre_cost_ == shield_cost) return 0;
    const Int128 spent = wide_product(length_, centre_cost_) + changes_;
    return spent >= budget ? 0 : budget - static_cast<std::int64_t>(spent);
  }

 private:
  [[nodiscard]] bool is_ahead(Point p) const { return cross(way_, p) != 0 ? cross(way_, p) > 0 : side_ < 0; }

  /// The line starts in the wedge of the first spoke that is met by turning from it towards the way, and on.
  void add_spoke(Point spoke, BlastCost facing) {
    const auto past_half_turn = [this](Point v) {
      return cross(way_, v) != 0 ? cross(way_, v) * side_ > 0 : dot(way_, v) < 0;
    };
    const bool past = past_half_turn(spoke);
    if (spoke_ != Point{} && (past == past_half_turn(spoke_) ? cross(spoke, spoke_) * side_ > 0 : past)) return;
    spoke_ = spoke;
    centre_cost_ = facing;
  }

  Point way_;
  std::int64_t length_;
  int side_;
  BlastCost centre_cost_;
  Point spoke_;
  Int128 changes_ = 0;
  bool shielded_ = false;
};

}  // namespace
}  // namespace detail

Result<Shape> blast_shape(const TerrainView& terrain, Point centre, Length radius, Allocator* allocator) {
  KARST_TRY(detail::check_blast(terrain, centre, radius));
  return radius == Length() ? Shape() : detail::trace_blast(terrain, centre, radius, allocator);
}

Result<EditReport> blast(Terrain& terrain, Point centre, Length radius, const BlastOptions& options) {
  KARST_TRY(detail::check_blast(terrain, centre, radius));
  KARST_TRY(detail::check_rim(terrain, radius, options));
  KARST_TRY(detail::check_size(detail::TerrainAccess::state(terrain), centre, radius));
  if (terrain.options().snap == units(1)) return detail::dig_and_scorch(terrain, centre, radius, options);

  detail::State unsnapped = detail::TerrainAccess::state(terrain);
  unsnapped.options.snap = units(1);
  Result<Terrain> draft = detail::create_from(unsnapped);
  KARST_TRY(draft);
  KARST_TRY(detail::dig_and_scorch(*draft, centre, radius, options));
  return detail::commit_draft(terrain, *draft, {.adds = false});
}

Result<Length> blast_strength(const TerrainView& terrain, Point centre, Length radius, Point point) {
  using namespace detail;
  KARST_TRY(check_blast(terrain, centre, radius));
  const State& state = TerrainAccess::state(terrain);
  if (point == centre) return locate(terrain, centre, state.indestructible).where == Where::inside ? Length() : radius;

  const std::int64_t farthest = max_blast_radius.units();
  if (!grown({centre, centre}, max_blast_radius.units()).contains(point)) return Length();
  const Point way = point - centre;
  if (dot(way, way) > farthest * farthest) return Length();
  const BlastCosts costs(state);
  const std::int64_t budget = blast_budget(radius);
  const std::int64_t length = wide_root(Int128{dot(way, way)} << (2 * blast_distance_bits));
  if (length * costs.range().least >= budget) return Length();

  const BlastCost centre_cost = costs(material_at(state, centre));
  std::array sides{LineToll(way, length, 1, centre_cost), LineToll(way, length, -1, centre_cost)};
  TerrainSolid(terrain).for_each_border(Region({centre, centre}, way), [&](const Edge& edge) {
    const BlastCost left = costs(edge.tag.left);
    const BlastCost right = costs(edge.tag.right);
    if (left != right)
      for (LineToll& toll : sides) toll.add(edge.a - centre, edge.b - centre, left, right);
    return true;
  });
  return units(round_div(std::max(sides[0].left_of(budget), sides[1].left_of(budget)), blast_budget(units(1))));
}

}  // namespace karst
