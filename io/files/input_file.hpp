// Reading whole files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "karst/io/paths.hpp"

namespace karst::io {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

/// The path that one file gives for another. It may have been written on Windows, with backslashes.
std::filesystem::path referenced_path(const std::filesystem::path& folder, std::string name);

/// The bytes of a file or a pipe. Throws `Failure` for one that is missing, unreadable, empty, over
/// `max_file_bytes`, a directory or a device.
std::string read_file(const std::filesystem::path& path);

}  // namespace karst::io
