#include "png_file.hpp"

#include <png.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <ostream>

#include "files/failure.hpp"
#include "files/input_file.hpp"

namespace karst::io {
namespace {

/// libpng's state for one file.
class Codec {
 public:
  enum Direction : bool { reading, writing };

  Codec(Direction direction, Where where) : direction_(direction), where_(std::move(where)) {
    const auto create = direction == reading ? png_create_read_struct : png_create_write_struct;
    png = create(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    info = png_create_info_struct(png);
    if (!info) {
      destroy();
      throw std::bad_alloc();
    }
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { destroy(); }

  /// Makes calls to libpng. It leaves them by longjmp, so `calls` must hold nothing that has a destructor.
  template <class Calls>
  void attempt(const Calls& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) {
      if (direction_ == writing) where_.fail(complaint_.data(), Blame::system);
      where_.fail(std::string("not a valid PNG: ") + complaint_.data());
    }
    calls();
  }

  /// What libpng has said of a tRNS chunk, or empty. It only warns of a damaged one, and drops it.
  [[nodiscard]] std::string transparency_fault() const { return transparency_fault_.data(); }

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  [[noreturn]] static void on_error(png_structp state, png_const_charp message) {
    auto& complaint = static_cast<Codec*>(png_get_error_ptr(state))->complaint_;
    std::snprintf(complaint.data(), complaint.size(), "%s", message);
    png_longjmp(state, 1);
  }

  static void on_warning(png_structp state, png_const_charp message) {
    auto& fault = static_cast<Codec*>(png_get_error_ptr(state))->transparency_fault_;
    if (std::string_view(message).starts_with("tRNS")) std::snprintf(fault.data(), fault.size(), "%s", message);
  }

  void destroy() {
    direction_ == reading ? png_destroy_read_struct(&png, &info, nullptr) : png_destroy_write_struct(&png, &info);
  }

  Direction direction_;
  Where where_;
  std::array<char, 200> complaint_{};
  std::array<char, 200> transparency_fault_{};
};

void read_bytes(png_structp png, png_bytep into, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > rest.size()) png_error(png, "the file is cut off");
  std::memcpy(into, rest.data(), count);
  rest.remove_prefix(count);
}

void write_bytes(png_structp png, png_bytep from, std::size_t count) {
  auto& out = *static_cast<std::ostream*>(png_get_io_ptr(png));
  out.write(reinterpret_cast<const char*>(from), static_cast<std::streamsize>(count));
}

/// Refuses what the header claims before any memory is set aside for it.
void check_claim(const Codec& codec, std::size_t file_size, const Where& where) {
  const std::int64_t width = png_get_image_width(codec.png, codec.info);
  const std::int64_t height = png_get_image_height(codec.png, codec.info);
  const std::string claim = std::to_string(width) + " x " + std::to_string(height) + " pixels";
  if (width * height > max_image_pixels) {
    where.fail("the image is too large: it has " + claim + ", and the limit is " + std::to_string(max_image_pixels) +
               " in all");
  }
  constexpr std::size_t best_deflate_ratio = 1032;
  if (png_get_rowbytes(codec.png, codec.info) * height / best_deflate_ratio > file_size) {
    where.fail("not a valid PNG: the file is cut off, with too few bytes for " + claim);
  }
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Image decode_png(std::string_view bytes, const std::string& file) {
  const Where where{file, ""};
  Codec codec(Codec::reading, where);
  png_structp png = codec.png;
  std::string_view rest = bytes;
  codec.attempt([&] {
    png_set_read_fn(png, &rest, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Skips all but pixels and transparency.
    png_read_info(png, codec.info);
  });
  check_claim(codec, bytes.size(), where);
  const bool has_transparency = (png_get_color_type(png, codec.info) & PNG_COLOR_MASK_ALPHA) != 0 ||
                                png_get_valid(png, codec.info, PNG_INFO_tRNS) != 0;

  Image image{static_cast<int>(png_get_image_width(png, codec.info)),
              static_cast<int>(png_get_image_height(png, codec.info))};
  const std::size_t stride = std::size_t{4} * image.width;
  image.rgba.reserve(stride * image.height);
  codec.attempt([&] {
    png_set_expand(png);
    png_set_strip_16(png);  // The high byte is at least 128 just when the sample is at least half.
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, codec.info);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height; ++y) {
        if (pass == 0) image.rgba.resize(stride * (y + 1));  // By rows, so that a file that ends early costs little.
        png_read_row(png, &image.rgba[stride * y], nullptr);
      }
    }
    png_read_end(png, codec.info);
  });
  // The image would pass as opaque, and be read by another rule.
  if (!has_transparency && !codec.transparency_fault().empty()) {
    where.fail("not a valid PNG: its transparency is damaged (" + codec.transparency_fault() + "); export it again");
  }
  return image;
}

Result<Image> load_png(const std::filesystem::path& path) {
  return guarded(to_utf8(path), [&] { return decode_png(read_file(path), to_utf8(path)); });
}

Status write_png(std::ostream& out, const Image& image) {
  return guarded("", [&] {
    Where{}.take(image.made.status());
    const std::size_t stride = std::size_t{4} * image.width;
    if (image.width <= 0 || image.height <= 0 || image.rgba.size() != stride * image.height) {
      Where{}.fail("an image needs a positive size, and four bytes for each pixel");
    }
    Codec codec(Codec::writing, {});
    png_structp png = codec.png;
    codec.attempt([&] {
      png_set_write_fn(png, &out, write_bytes, [](png_structp) {});
      png_set_IHDR(png, codec.info, image.width, image.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                   PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      // The defaults try every filter on every row and search hard, which takes longer than all else in a run.
      png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
      png_set_compression_level(png, 3);
      png_write_info(png, codec.info);
      for (int y = 0; y < image.height && out; ++y) png_write_row(png, &image.rgba[stride * y]);
      if (out) png_write_end(png, nullptr);
    });
  });
}

}  // namespace karst::io
