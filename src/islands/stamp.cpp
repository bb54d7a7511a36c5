// Filling a body into the ground, moved by a hair if that is what it takes to join the two.
#include <array>
#include <optional>

#include "core/rounding.hpp"
#include "islands/detach.hpp"
#include "islands/loose/lockstep.hpp"
#include "query/spatial/boxes.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/provenance/carry.hpp"

namespace karst {
namespace detail {
namespace {

constexpr Length max_stamp_reach = 16_px;

/// The least gap between a body and the ground, and the direction, of length `trig_one`, that closes it.
struct Gap {
  Length width;
  Point direction;
};

/// Two outlines are nearest at a corner of one of them.
Result<std::optional<Gap>> find_gap(const TerrainView& ground, std::span<const Edit> body, Length reach) {
  std::optional<Gap> least;
  Status status;
  const auto consider = [&](const Result<Nearest>& found, bool found_ground) {
    if (!found) status = found.error();
    if (!found->found || found->distance >= (least ? least->width : reach)) return;
    least = Gap{found->inside ? Length() : found->distance, found_ground ? -found->normal.unit : found->normal.unit};
  };
  for (const Edit& part : body) {
    if (part.shape.empty()) continue;
    for (const Point corner : part.shape.points()) consider(nearest(ground, corner, reach), true);
    TerrainSolid(ground).for_each_edge_in(grown(part.shape.bounds(), reach.units()), [&](const SurfaceEdge& edge) {
      consider(nearest(part.shape, edge.from, reach), false);
      return true;
    });
  }
  KARST_TRY(status);
  return least;
}

/// Whether the pose is the one at which `detach` would have taken the body out.
bool is_home(const TerrainView& body, const Pose& pose, const State& ground) {
  if (pose != Pose{ground.origin(ground.chunk_at(pose.position))}) return false;
  const Box bounds = body.bounds();
  return home_chunk(moved(bounds, pose.position), ground.chunk_size()) == ground.chunk_at(pose.position);
}

/// The ground with the body filled in at one pose.
struct Placement {
  Terrain draft;
  Pose pose;
  EditScope scope = EditScope::none();
  /// Twice the area of the islands that are all new.
  std::int64_t unjoined = 0;
};

class Stamper {
 public:
  Stamper(const Terrain& ground, const TerrainView& body)
      : ground_(ground), state_(TerrainAccess::state(ground)), body_(body), posed_(state_.allocator) {}

  Result<Placement> run(const Pose& pose, Length reach) {
    KARST_TRY(pose_outlines(pose));
    Result<Placement> given = place(pose, {});
    if (!given || reach == Length() || posed_.empty() || is_home(body_, pose, state_)) return given;
    KARST_TRY(measure_unjoined(*given));
    if (joined(*given)) return given;
    const Result<std::optional<Gap>> gap = find_gap(ground_, posed_, reach);
    KARST_TRY(gap);
    return *gap ? close_gap(*std::move(given), **gap) : std::move(given);
  }

 private:
  /// Outlines of materials share their vertices where they meet, so they still meet once those are rounded.
  Status pose_outlines(const Pose& pose) {
    for (int id = 1; id <= body_.material_count(); ++id) {
      if (body_.twice_area(static_cast<MaterialId>(id)) >> (2 * state_.shift + 1) > state_.options.max_edit_chunks)
        return Error{ErrorCode::too_large, "body: it covers more chunks than max_edit_chunks allows"};
    }
    for (int id = 1; id <= body_.material_count(); ++id) {
      const auto material = static_cast<MaterialId>(id);
      if (body_.twice_area(material) == 0) continue;
      const Result<Shape> outline = transform(body_.outline(material), pose, state_.allocator);
      KARST_TRY(outline);
      KARST_TRY(check_edit_size(state_, *outline));
      if (!posed_.push_back({EditKind::fill, *outline, material})) return out_of_memory;
    }
    return {};
  }

  /// Rounding commutes with translation, so the posed outlines can simply be shifted.
  Result<Placement> place(const Pose& pose, Point shift) {
    Result<Terrain> draft = create_draft(ground_);
    KARST_TRY(draft);
    Placement placement{*std::move(draft), {pose.position + shift, pose.angle, pose.mirrored}};
    filled_.clear();
    for (const Edit& part : posed_) {
      const Result<Shape> shape = shift == Point{} ? part.shape : transform(part.shape, {shift}, state_.allocator);
      const Result<EditReport> filled = edit_verbatim(placement.draft, EditKind::fill, shape, part.material);
      KARST_TRY(filled);
      if (!filled_.append(filled->changed)) return out_of_memory;
      placement.scope.include(EditScope::of(EditKind::fill, *shape));
    }
    sort_unique(filled_);
    return placement;
  }

  /// For the placement that was made last. With no anchors, a search finds just the new ground that joins nothing.
  Status measure_unjoined(Placement& placement) const {
    if (filled_.empty()) return {};
    Change change(state_.allocator);
    change.report = *report_of_step(state_, TerrainAccess::state(placement.draft), filled_, {}, placement.scope);
    KARST_TRY(change.report.status());
    LockstepSearch search(change, PartDetail::measures, state_.allocator);
    if (!search.advance(INT64_MAX)) return out_of_memory;
    for (std::size_t i = 0; i < search.found().size(); ++i) placement.unjoined += search.found()[i].island.twice_area;
    return {};
  }

  /// A body of several islands counts as joined if most of it is.
  [[nodiscard]] bool joined(const Placement& placement) const { return 2 * placement.unjoined <= body_.twice_area(); }

  /// Rounding can undo a shallow overlap of a sharp corner, and two corners can slide past each other. So it tries ever
  /// deeper, and to either side. If nothing joins them, the body stays where it was given.
  Result<Placement> close_gap(Placement given, const Gap& gap) {
    for (const std::int32_t depth : {4, 16, 64}) {
      const auto part = [&](std::int64_t unit, std::int64_t length) {
        return static_cast<std::int32_t>(round_div<std::int64_t>(unit * length, trig_one));
      };
      const std::int32_t length = gap.width.units() + depth;
      const Point ahead{part(gap.direction.x, length), part(gap.direction.y, length)};
      const Point aside{part(-gap.direction.y, depth), part(gap.direction.x, depth)};
      for (const Point shift : {ahead, ahead + aside, ahead - aside}) {
        Result<Placement> moved_in = place(given.pose, shift);
        if (moved_in.error().code == ErrorCode::out_of_memory) return out_of_memory;
        if (!moved_in) continue;  // The move took it past a limit.
        KARST_TRY(measure_unjoined(*moved_in));
        if (joined(*moved_in)) return moved_in;
      }
    }
    return given;
  }

  const Terrain& ground_;
  const State& state_;
  const TerrainView& body_;
  Array<Edit> posed_;
  /// The chunks that the last placement changed.
  Array<ChunkId> filled_{state_.allocator};
};

}  // namespace
}  // namespace detail

Result<EditReport> stamp(Terrain& ground, const TerrainView& body, const Pose& pose, const StampOptions& options) {
  KARST_TRY(ground.status());
  KARST_TRY(body.status());
  if (options.reach < Length() || options.reach > detail::max_stamp_reach)
    return Error{ErrorCode::invalid_argument, "options.reach must be from 0 to 16 px"};
  Result<detail::Placement> placement = detail::Stamper(ground, body).run(pose, options.reach);
  KARST_TRY(placement);
  KARST_TRY(detail::stamp_provenance(placement->draft, ground, body, placement->pose));
  return detail::commit_draft(ground, placement->draft, placement->scope);
}

}  // namespace karst
