// The keys of an actor that set its `CharacterOptions`. All of it throws `Failure`.
#pragma once

#include "karst/character.hpp"
#include "scene_values.hpp"

namespace karst::io {

std::vector<std::string_view> option_keys();
/// The `preset`, or else `defaults`, changed by the other keys.
CharacterOptions read_options(Json actor, const CharacterOptions& defaults);

/// A size or a distance that a hull may have.
Length read_reach(Json value);
/// Px a frame, of either sign and up to `most`. It is not rounded to units, since accelerations are small.
Speed read_speed(Json value, Speed most);
/// The same up to `max_speed`, but not negative.
Speed read_rate(Json value);

}  // namespace karst::io
