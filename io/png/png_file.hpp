// PNG files that have already been read.
#pragma once

#include <string>
#include <string_view>

#include "karst/io/image.hpp"

namespace karst::io {

/// Whether the bytes start as a PNG does, even one that a text-mode transfer has damaged.
bool is_png(std::string_view bytes);

/// As `load_png`, but throws `Failure`.
Image decode_png(std::string_view bytes, const std::string& file);

}  // namespace karst::io
