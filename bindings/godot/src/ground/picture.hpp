// Ground from a texture.
#pragma once

#include "engine/binding.hpp"
#include "karst/terrain.hpp"

namespace karst::godot {

/// Traces a Texture2D into the default material of `terrain`, if that is not null. `air` is the colour that is no
/// ground, or transparent to let the picture decide. Gives the texture to draw that ground with, or nil if the picture
/// is a mask of greys.
Result<Variant> place_picture(Terrain* terrain, const Variant& texture, Length pixel_size, Color air);

}  // namespace karst::godot
