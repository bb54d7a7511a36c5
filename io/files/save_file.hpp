// Saved terrains that have already been read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "karst/save.hpp"

namespace karst::io {

inline std::span<const std::uint8_t> as_octets(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

/// As `load_terrain`, but throws `Failure`.
Terrain decode_save(std::string_view bytes, const std::string& file, const LoadOptions& options = {});

}  // namespace karst::io
