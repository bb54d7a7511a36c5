// File names as UTF-8. On Windows, std::filesystem would take a plain string to be in the local code page.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace karst::io {

inline std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

inline std::filesystem::path from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace karst::io
