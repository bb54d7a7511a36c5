// A `terrain` entry whose file is a PNG. All of it throws `Failure`.
#pragma once

#include <memory>
#include <optional>

#include "karst/io/scene.hpp"
#include "material_table.hpp"

namespace karst::io {

struct PictureEntry {
  /// Nothing if the PNG was opened by itself.
  std::optional<Json> json;
  std::shared_ptr<const Image> image;
  Point at;
  MaterialId material = default_material;
};

/// Places its ground, and adds to the scene's layers and warnings.
void lay_picture(Scene& scene, const PictureEntry& entry, const MaterialTable& materials);

}  // namespace karst::io
