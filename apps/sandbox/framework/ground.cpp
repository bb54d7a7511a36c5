#include "framework/ground.hpp"

#include <chrono>

#include "framework/must.hpp"

namespace karst::sandbox {
namespace {

void remember(std::vector<double>& recent, std::chrono::duration<double, std::micro> took) {
  if (recent.size() == 32) recent.erase(recent.begin());
  recent.push_back(took.count());
}

/// Unlike a mean, it is not thrown by an edit during which the system ran something else.
double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values.empty() ? 0 : values[values.size() / 2];
}

}  // namespace

MaterialId Ground::add_material(const Material& material, Look look) {
  const MaterialId id = must(terrain_->add_material(material));
  skins_.set(id, std::move(look));
  return id;
}

Result<EditReport> Ground::apply(const Edit& edit) {
  return timed([&](Terrain& terrain) { return terrain.apply(edit); });
}

Result<EditReport> Ground::timed(const std::function<Result<EditReport>(Terrain&)>& edit) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Result<EditReport> report = edit(*terrain_);
  if (report->changed.empty()) return report;
  const Clock::time_point edited = Clock::now();
  for (const ChunkId chunk : report->changed) renderer_.refresh(skins_, *terrain_, chunk);
  const Clock::time_point meshed = Clock::now();

  ++edits_;
  remember(edit_times_, edited - start);
  remember(mesh_times_, meshed - edited);
  return report;
}

EditTimes Ground::times() const { return {edits_, median(edit_times_), median(mesh_times_)}; }

void Ground::draw(Canvas& canvas) {
  skins_.trim();
  renderer_.draw(canvas, skins_, *terrain_);
  if (canvas.overlays.colliders) draw_colliders(canvas);
}

void Ground::draw_colliders(Canvas& canvas) {
  const GroundColliderOptions welded = box2d_v2_options(GroundColliderKind::chains);
  if (tracker_.options() != welded) tracker_ = must(ColliderTracker::create(welded));
  for (const ChunkColliders& change : must(tracker_.update(*terrain_))) {
    std::vector<std::vector<Vec>>& chains = chains_[change.chunk];
    chains.clear();
    for (const GroundCollider& collider : change.colliders) {
      chains.emplace_back(collider.points.begin(), collider.points.end());
      if (collider.closed) chains.back().emplace_back(collider.points.front());
    }
  }
  const float dot = 2 / canvas.camera.zoom;
  for (const ChunkId chunk : must(terrain_->chunks(canvas.camera.view()))) {
    for (const std::vector<Vec>& chain : chains_[chunk]) {
      canvas.polyline(chain, collider_color, 1.5F);
      for (const Vec end : {chain.front(), chain.back()}) canvas.circle(end, dot, 0xffffffff);
    }
  }
}

}  // namespace karst::sandbox
