// Help with misspelt names.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace karst::io {

/// `unknown WHAT "name"; did you mean "nearest"?`, followed by the known names if none of them is close.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known);

/// `"a", "b" or "c"`, cut short if there are many.
std::string alternatives(std::span<const std::string_view> names);

}  // namespace karst::io
