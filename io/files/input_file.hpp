// Reading whole files, and paths as UTF-8.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace karst::io {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path from_utf8(std::string_view text);

/// The bytes of a file or a pipe. Throws `Failure` for one that is missing, unreadable, empty, over
/// `max_file_bytes`, a directory or a device.
std::string read_file(const std::filesystem::path& path);

}  // namespace karst::io
