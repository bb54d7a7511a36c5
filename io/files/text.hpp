// Text files as editors save them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace karst::io {

/// A file's text as UTF-8, without its byte-order mark. The bytes are UTF-8, or UTF-16 of either order; UTF-16
/// without a mark is known by its first character, which in JSON and XML is ASCII.
/// Throws `Failure`, with the line and column, for a NUL and for any other encoding: it never guesses a code page.
std::string decode_text(std::string_view bytes, const std::string& file);

/// The place of the last of the first `count` bytes. Columns count characters, and a line may end in CR alone.
std::string line_and_column(std::string_view text, std::size_t count);

}  // namespace karst::io
