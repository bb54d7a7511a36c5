// How karst::io reports failure. Its calls do not throw.
#pragma once

#include <cstdint>
#include <string>

#include "karst/result.hpp"

namespace karst::io {

/// Who can put a failure right.
enum class Blame : std::uint8_t {
  input,   ///< A file or an argument is missing, malformed or over a stated limit.
  system,  ///< Memory or the disk ran out, or the operating system refused.
};

/// One that says nothing, as the default one, is no failure.
struct Error {
  /// The path as the caller gave it, in UTF-8. Empty if no file is involved.
  std::string file;
  /// Such as "edits[12].dig.radius" or "line 3, column 7". Empty if the whole file is meant.
  std::string place;
  std::string cause;
  Blame blame = Blame::input;
  /// The library's own error, where one was the cause.
  karst::Error library_error{};

  /// "file: place: cause", on one line, without the parts that are empty.
  [[nodiscard]] std::string message() const;

  friend bool is_failure(const Error& error) {
    return !error.cause.empty() || !error.place.empty() || !error.file.empty() || error.blame != Blame::input;
  }
  /// What a failed value keeps. It can hold no text but a literal, so it loses the file and the place.
  friend karst::Error first_cause(const Error& error) {
    if (is_failure(error.library_error)) return error.library_error;
    return {ErrorCode::invalid_argument, "the value comes from a file that could not be read"};
  }
};

/// The core's result, with an error that can name a file.
template <class T = void>
using Result = karst::Result<T, Error>;

/// Success, or the reason for a failure.
using Status = Result<void>;

}  // namespace karst::io
