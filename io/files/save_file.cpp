#include "save_file.hpp"

#include <ostream>
#include <utility>

#include "failure.hpp"
#include "input_file.hpp"
#include "karst/io/output.hpp"
#include "karst/io/terrain_file.hpp"
#include "karst/save.hpp"

namespace karst::io {

Terrain decode_save(std::string_view bytes, const std::string& file, const LoadOptions& options) {
  karst::Result<Terrain> saved = load(as_octets(bytes), options);
  const std::int64_t byte = saved.error().index;
  return Where{file, byte < 0 ? "" : "byte " + std::to_string(byte)}.take(std::move(saved));
}

Result<Terrain> load_terrain(const std::filesystem::path& path, const LoadOptions& options) {
  return guarded(to_utf8(path), [&] { return decode_save(read_file(path), to_utf8(path), options); });
}

Status save_terrain(const std::filesystem::path& path, const TerrainView& terrain, const LoadOptions& options) {
  return guarded(to_utf8(path), [&] {
    const Output output{path, [&](std::ostream& out) { return write_save(out, terrain, options); }};
    take(write_outputs({&output, 1}));
  });
}

Status write_save(std::ostream& out, const TerrainView& terrain, const LoadOptions& options) {
  return guarded("", [&] {
    const auto require = [](std::size_t count, std::int64_t limit, const std::string& things) {
      if (std::cmp_less_equal(count, limit)) return;
      Where{}.fail("the save would hold " + std::to_string(count) + " " + things + ", and no more than " +
                   std::to_string(limit) + " can be loaded");
    };
    if (options.max_chunks != LoadOptions::by_size)
      require(Where{}.take(terrain.chunks()).size(), options.max_chunks, "chunks");
    const Array<std::uint8_t> bytes = Where{}.take(save(terrain));
    require(bytes.size(), max_file_bytes, "bytes");
    out.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  });
}

}  // namespace karst::io
