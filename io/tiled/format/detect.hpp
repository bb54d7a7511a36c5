#pragma once

#include <string>
#include <string_view>

namespace karst::io {

/// Whether the bytes are meant for `load_tiled` rather than being a scene or a picture: XML, gzip, or JSON with
/// Tiled's keys. It does not say that they are valid.
[[nodiscard]] bool is_tiled_map(std::string_view bytes, const std::string& file);

}  // namespace karst::io
