// A scene's `platforms` and `actors`. All of it throws `Failure`.
#pragma once

#include "karst/io/scene.hpp"
#include "material_table.hpp"
#include "scene_values.hpp"

namespace karst::io {

// Each reads the next entry of its list, for a scene that knows its frames.
Scene::Platform read_platform(Json json, const Scene& scene, ShapeReader& shapes);
Scene::Actor read_actor(Json json, const Scene& scene, const MaterialTable& materials);

}  // namespace karst::io
