// A scene's `probes`: reading them and answering them. All of it throws `Failure`.
#pragma once

#include <vector>

#include "karst/io/run.hpp"
#include "scene_values.hpp"

namespace karst::io {

Scene::Probe read_probe(Json json, ShapeReader& shapes);

/// From the scene's terrain as it is now.
std::vector<Outcome::Answer> answer_probes(const Scene& scene);

}  // namespace karst::io
