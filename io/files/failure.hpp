// Inside io a failure is an exception. Each public call turns it into a value with `guarded`.
#pragma once

#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>

#include "karst/io/error.hpp"
#include "karst/result.hpp"

namespace karst::io {

class Failure : public std::exception {
 public:
  explicit Failure(Error error) : error_(std::move(error)) {}

  [[nodiscard]] const Error& error() const { return error_; }
  [[nodiscard]] const char* what() const noexcept override { return error_.cause.c_str(); }

 private:
  Error error_;
};

/// A place in a file, for the failures that happen there.
struct Where {
  std::string file;
  std::string place;

  /// The line that a failure would give, for a warning.
  [[nodiscard]] std::string says(std::string cause) const { return Error{file, place, std::move(cause)}.message(); }
  [[noreturn]] void fail(std::string cause, Blame blame = Blame::input) const;
  /// Running out of memory is the system's fault, and any other error of the library the input's.
  [[noreturn]] void fail(const karst::Error& error) const;

  /// The value of a library call, which must have succeeded.
  template <class T>
  T take(karst::Result<T> result) const {
    if (!result) fail(result.error());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
  }
};

/// The value of another public call of io, which must have succeeded.
template <class T>
T take(Result<T> result) {  // NOLINT(performance-unnecessary-value-param): a value is moved out of it.
  if (!result) throw Failure(result.error());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// Text from a file, fit for a message: in double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// What `body` returns, or what it throws. A failure that names no file is given `file`.
template <class Body>
auto guarded(const std::string& file, const Body& body) -> Result<decltype(body())> {
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return {};
    } else {
      return body();
    }
  } catch (const Failure& failure) {
    Error error = failure.error();
    if (error.file.empty()) error.file = file;
    return error;
  } catch (const std::bad_alloc&) {
    return Error{file, "", "out of memory", Blame::system};
  } catch (const std::exception& other) {
    return Error{file, "", other.what(), Blame::system};
  }
}

}  // namespace karst::io
