// Text as editors save it, and text that is safe to write.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace karst::io {

/// A file's text as UTF-8, without its byte-order mark. RapidJSON recognises, checks and converts the encoding: UTF-8,
/// UTF-16 or UTF-32. Throws `Failure`, with the line and column, for anything else. No code page is ever guessed.
std::string decode_text(std::string_view bytes, const std::string& file);

/// The same text, with U+FFFD for each byte that is not UTF-8. A saved terrain's names may hold any bytes.
std::string valid_utf8(std::string_view text);

/// The place of the last of the first `count` bytes. Columns count characters, and a line may end in CR alone.
std::string line_and_column(std::string_view text, std::size_t count);

/// The finite number that all of the text spells, read alike in every locale.
std::optional<double> parse_number(std::string_view text);

/// "#rgb", "#rrggbb" or "#rrggbbaa", as 0xRRGGBBAA.
std::optional<std::uint32_t> parse_color(std::string_view text);

}  // namespace karst::io
