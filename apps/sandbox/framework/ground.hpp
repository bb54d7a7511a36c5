// A game's terrain, with its looks and the time that its edits take.
#pragma once

#include "framework/terrain_renderer.hpp"
#include "karst/ground_colliders.hpp"
#include "karst/terrain.hpp"

namespace karst::sandbox {

/// Medians of the last 32 edits that changed something, in microseconds.
struct EditTimes {
  int edits = 0;
  double edit = 0;
  double meshes = 0;
};

class Ground {
 public:
  explicit Ground(Terrain terrain = {}) : terrain_(std::make_shared<Terrain>(std::move(terrain))) {}
  explicit Ground(std::shared_ptr<Terrain> terrain) : terrain_(std::move(terrain)) {}

  /// For building the level, for queries, and for `snapshot` and `restore`. Drawing follows any change.
  Terrain& operator*() const { return *terrain_; }
  Terrain* operator->() const { return terrain_.get(); }
  /// For `World::add`.
  [[nodiscard]] std::shared_ptr<const TerrainView> shared() const { return terrain_; }

  MaterialId add_material(const Material& material, Look look);
  Skins& skins() { return skins_; }

  /// Shows the back wall where ground has been, darkened towards a colour. Call it before anything is drawn.
  void show_back_wall(Color dark) { renderer_.show_back_wall(fade(dark, 0.74F)); }

  /// An edit made in play, which is timed together with the meshes that it puts out of date.
  Result<EditReport> apply(const Edit& edit);
  /// The same for any call that edits the terrain.
  Result<EditReport> timed(const std::function<Result<EditReport>(Terrain&)>& edit);
  [[nodiscard]] EditTimes times() const;

  /// With all three overlays.
  void draw(Canvas& canvas);

 private:
  void draw_colliders(Canvas& canvas);

  std::shared_ptr<Terrain> terrain_;
  Skins skins_;
  TerrainRenderer renderer_;
  int edits_ = 0;
  std::vector<double> edit_times_;
  std::vector<double> mesh_times_;
  ColliderTracker tracker_;
  std::map<ChunkId, std::vector<std::vector<Vec>>> chains_;
};

}  // namespace karst::sandbox
