#include "artwork.hpp"

#include <algorithm>

#include "files/failure.hpp"
#include "karst/io/run.hpp"
#include "karst/mask.hpp"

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

/// The steps with each blast as a dig of all that it removed or scorched. That depends on the real ground at the time.
std::vector<Scene::Step> with_blasts_as_digs(const Scene& scene) {
  std::vector<Scene::Step> steps = scene.steps;
  const auto is_blast = [](const Scene::Step& step) { return std::holds_alternative<Scene::Blast>(step.action); };
  if (std::none_of(steps.begin(), steps.end(), is_blast)) return steps;

  Scene real;
  real.terrain = Where{}.take(Terrain::create(scene.start));
  real.anchors = scene.anchors;
  for (Scene::Step& step : steps) {
    real.steps = {step};
    if (const auto* shot = std::get_if<Scene::Blast>(&step.action)) {
      const bool scorches = shot->options.scorch.has_value();
      const Length reach = shot->radius + (scorches ? shot->options.rim : Length());
      step.action =
          Edit{.shape = Where{}.take(blast_shape(real.terrain, shot->centre, reach)), .only = shot->options.scorches};
    }
    take(apply_steps(real, step.frame));
  }
  return steps;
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
      const Mask mask{layer.pixels, layer.image->width, layer.image->height, 0, layer.at, layer.pixel_size};
      Where{}.take(place_mask(twin.terrain, mask));
    } else {
      Where{}.take(twin.terrain.erase(layer.shape));
    }
  }
  for (Scene::Step& step : with_blasts_as_digs(scene)) {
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
