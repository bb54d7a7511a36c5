// Each of these registers a class with the engine.
#pragma once

namespace karst::godot {

void bind_shape();
void bind_material();
void bind_snapshot();
void bind_rope();
void bind_terrain();
void bind_character();

}  // namespace karst::godot
