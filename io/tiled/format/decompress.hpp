// Decompression that stops at a limit, and takes memory only as the data delivers bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace karst::io::tiled {

struct Unpacked {
  std::string bytes;
  /// Empty on success. Otherwise it ends a sentence about the data, such as "is cut off".
  std::string fault;
};

/// Takes both zlib and gzip.
Unpacked inflate(std::string_view packed, std::size_t limit);
Unpacked unzstd(std::string_view packed, std::size_t limit);

}  // namespace karst::io::tiled
