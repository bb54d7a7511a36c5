// Names as designers type them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace karst::io {

/// Without the white space around it.
std::string_view trimmed(std::string_view text);
/// The same, with its ASCII letters in lower case.
std::string folded_name(std::string_view name);

/// Whether a layer's name says that it holds the collision: "Collisions" and "wall colliders" do, "no collision" not.
bool is_named_for_collision(std::string_view name);

/// `"a", "b" and "c"`, cut short if there are many.
std::string listed_names(const std::vector<std::string>& names);

}  // namespace karst::io
