#include "failure.hpp"

namespace karst::io {

std::string Error::message() const {
  std::string line;
  for (const std::string* part : {&file, &place, &cause}) {
    if (!line.empty() && !part->empty()) line += ": ";
    // Names come from files: a control character in one must not break the line or steer the terminal.
    for (const char c : *part) line += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? '?' : c;
  }
  return line;
}

void Where::fail(std::string cause, Blame blame) const { throw Failure({file, place, std::move(cause), blame}); }

void Where::fail(const karst::Error& error) const {
  const Blame blame = error.code == ErrorCode::out_of_memory ? Blame::system : Blame::input;
  throw Failure({file, place, error.message, blame, error});
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = 60;
  if (text.size() <= kept) return '"' + std::string(text) + '"';
  while (kept > 0 && (text[kept] & 0xc0) == 0x80) --kept;  // Not in the middle of a UTF-8 sequence.
  return '"' + std::string(text.substr(0, kept)) + "...\"";
}

}  // namespace karst::io
