#include "tiled/format/decompress.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <span>

namespace karst::io::tiled {
namespace {

struct Progress {
  std::size_t written = 0;
  bool finished = false;
  const char* damage = nullptr;
};

/// Calls `step`, which fills the room that it is given unless the stream ends, until it has finished.
template <class Step>
Unpacked drain(std::size_t limit, const Step& step) {
  constexpr std::size_t block = std::size_t{1} << 16U;
  std::string bytes;
  while (true) {
    const std::size_t had = bytes.size();
    // One byte beyond the limit tells data that is too long from data that just fits.
    const std::size_t room = std::min(block, limit + 1 - had);
    bytes.resize(had + room);
    const Progress progress = step(std::span(bytes).subspan(had));
    bytes.resize(had + progress.written);
    if (progress.damage) return {{}, std::string("is damaged: ") + progress.damage};
    if (bytes.size() > limit) return {{}, "unpacks to more than " + std::to_string(limit) + " bytes"};
    if (progress.finished) return {std::move(bytes), {}};
    if (progress.written < room) return {{}, "is cut off"};
  }
}

}  // namespace

Unpacked inflate(std::string_view packed, std::size_t limit) {
  constexpr int either_header = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> end_at_exit(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());

  return drain(limit, [&](std::span<char> room) {
    stream.next_out = reinterpret_cast<Bytef*>(room.data());
    stream.avail_out = static_cast<uInt>(room.size());
    const int code = ::inflate(&stream, Z_NO_FLUSH);
    if (code == Z_MEM_ERROR) throw std::bad_alloc();
    Progress progress{room.size() - stream.avail_out, code == Z_STREAM_END};
    if (code == Z_DATA_ERROR || code == Z_NEED_DICT) progress.damage = stream.msg ? stream.msg : zError(code);
    if (progress.finished && stream.avail_in > 0) progress.damage = "more bytes follow its end";
    return progress;
  });
}

Unpacked unzstd(std::string_view packed, std::size_t limit) {
  const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(), ZSTD_freeDStream);
  if (!stream) throw std::bad_alloc();
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};

  return drain(limit, [&](std::span<char> room) {
    ZSTD_outBuffer output{room.data(), room.size(), 0};
    std::size_t code = 0;
    do {  // Each call stops at the end of a frame, and there may be several.
      code = ZSTD_decompressStream(stream.get(), &output, &input);
    } while (code == 0 && input.pos < input.size && output.pos < output.size);
    return Progress{output.pos, code == 0 && input.pos == input.size,
                    ZSTD_isError(code) ? ZSTD_getErrorName(code) : nullptr};
  });
}

}  // namespace karst::io::tiled
