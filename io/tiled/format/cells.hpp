// The encodings of a tile layer's cells. Each call fails at `owner` unless there are exactly `count` of them.
#pragma once

#include "tiled/format/element.hpp"

namespace karst::io::tiled {

enum class Encoding : std::uint8_t { plain, base64, zlib, gzip, zstd };

/// What an element's "encoding" and "compression" say. CSV is `plain`.
Encoding read_encoding(const Element& element);

std::vector<Gid> decode_cells(std::string_view text, Encoding encoding, std::size_t count, const Element& owner);

void check_cell_count(std::size_t found, std::size_t count, const Element& owner);

}  // namespace karst::io::tiled
