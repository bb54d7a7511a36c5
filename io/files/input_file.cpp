#include "input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "failure.hpp"

namespace karst::io {

namespace fs = std::filesystem;

fs::path referenced_path(const fs::path& folder, std::string name) {
  fs::path as_written = folder / from_utf8(name);
  std::replace(name.begin(), name.end(), '\\', '/');
  std::error_code ignored;
  return fs::exists(as_written, ignored) ? as_written : folder / from_utf8(name);
}

std::string read_file(const fs::path& path) {
  const Where where{to_utf8(path), ""};
  const auto check_size = [&](std::uintmax_t size) {
    if (size > max_file_bytes)
      where.fail("is larger than the limit of " + std::to_string(max_file_bytes >> 20U) + " MiB");
  };
  std::error_code code;
  const fs::file_status status = fs::status(path, code);
  if (code) where.fail("cannot be read: " + code.message());
  if (fs::is_directory(status)) where.fail("is a directory, not a file");
  if (!fs::is_regular_file(status) && !fs::is_fifo(status)) where.fail("is a device, not a file");
  const std::uintmax_t size = fs::file_size(path, code);
  if (!code) check_size(size);

  std::ifstream stream(path, std::ios::binary);
  if (!stream) where.fail("cannot be read: " + std::generic_category().message(errno));
  std::string bytes;
  // One byte more than the size finds the end of a file in one step; a pipe takes many.
  for (std::size_t step = code ? 0 : size + 1; stream; step = std::size_t{1} << 16U) {
    const std::size_t had = bytes.size();
    bytes.resize(had + step);
    stream.read(bytes.data() + had, static_cast<std::streamsize>(step));
    bytes.resize(had + static_cast<std::size_t>(stream.gcount()));
    check_size(bytes.size());
  }
  if (stream.bad()) where.fail("cannot be read: " + std::generic_category().message(errno), Blame::system);
  if (bytes.empty()) where.fail("is empty");
  return bytes;
}

}  // namespace karst::io
