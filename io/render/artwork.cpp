#include "artwork.hpp"

#include <algorithm>

#include "files/failure.hpp"
#include "karst/io/run.hpp"
#include "png/image_mask.hpp"

namespace karst::io {
namespace {

Terrain empty_twin(const TerrainView& terrain) {
  Terrain twin = Where{}.take(Terrain::create(terrain.options()));
  Where{}.take(twin.set_material(default_material, terrain.material(default_material)));
  for (int id = 2; id <= terrain.material_count(); ++id) {
    Where{}.take(twin.add_material(terrain.material(static_cast<MaterialId>(id))));
  }
  return twin;
}

}  // namespace

// Replays the scene on a terrain that holds the artwork alone, where whatever would change it removes it.
Shape remaining_artwork(const Scene& scene) {
  const auto has_image = [](const Scene::Layer& layer) { return layer.image != nullptr; };
  if (std::none_of(scene.layers.begin(), scene.layers.end(), has_image)) return {};

  Scene twin;
  twin.terrain = empty_twin(scene.terrain);
  for (const Scene::Layer& layer : scene.layers) {
    if (layer.image) {
      Where{}.take(
          place_mask(twin.terrain, as_mask(solid_pixels(*layer.image, layer.material), *layer.image, layer.at)));
    } else {
      Where{}.take(twin.terrain.erase(layer.shape));
    }
  }
  for (Scene::Step step : scene.steps) {
    step.frame = 0;
    if (Edit* edit = std::get_if<Edit>(&step.action)) {
      if (edit->kind == EditKind::fill) continue;
      if (edit->kind == EditKind::paint) edit->kind = EditKind::dig;
      if (edit->kind == EditKind::place) edit->kind = EditKind::erase;
    }
    twin.steps.push_back(std::move(step));
  }
  take(apply_steps(twin, 0));
  return Where{}.take(twin.terrain.outline());
}

}  // namespace karst::io
