// Pictures in memory, and as PNG files. Any thread may call these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <vector>

#include "karst/io/error.hpp"

namespace karst::io {

/// The most pixels that are read or drawn, such as 16384 x 8192.
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 27U;

struct Image {
  int width = 0;
  int height = 0;
  /// Red, green, blue and alpha for each pixel, not premultiplied, in rows from the top.
  std::vector<std::uint8_t> rgba;
  /// Holds the error, if this is the value of a failed call.
  Fallible made{};

  /// A failed image has no rows. Its width is negative and stands for the error, which a view of it so keeps.
  friend void mark_failed(Image& image, const karst::Error& cause) {
    mark_failed(image.made, cause);
    image.width = static_cast<std::int32_t>(karst::detail::failed_id(cause));
  }
};

/// Reads any colour type, depth and interlacing. Samples are scaled to 8 bits, with no gamma or colour profile
/// applied. Refuses a file that is cut off or damaged, or over `max_image_pixels`.
Result<Image> load_png(const std::filesystem::path& path);

/// Refuses an image with no pixels, or whose size does not match them. Write errors are left in the stream's state.
Status write_png(std::ostream& out, const Image& image);

}  // namespace karst::io
