// A scene's `edits`.
#pragma once

#include <string>

#include "karst/io/scene.hpp"
#include "material_table.hpp"
#include "scene_values.hpp"

namespace karst::io {

/// Fills in the steps of a scene that knows its frames. Throws `Failure`.
void read_steps(Scene& scene, Json root, const MaterialTable& materials, ShapeReader& shapes);

/// Does what the step says to the scene's terrain. Throws `Failure`.
void take_step(Scene& scene, const Scene::Step& step);

/// Such as "edits[12].dig".
std::string place_of(const Scene::Step& step);

/// Fails with the error of an edit, and puts the limit on its size in a designer's terms.
[[noreturn]] void fail_edit(const Where& where, const karst::Error& error, const TerrainView& terrain);

}  // namespace karst::io
