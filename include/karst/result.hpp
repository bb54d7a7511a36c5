// How calls fail. The library never throws and never aborts on a caller's data, and a failed call changes nothing.
#pragma once

#include <cstdint>
#include <utility>

#include "karst/detail/temporary.hpp"
#include "karst/units.hpp"

namespace karst {

enum class ErrorCode : std::uint8_t {
  none,
  out_of_memory,
  invalid_argument,
  out_of_range,  ///< A coordinate reaches `coordinate_limit`.
  too_large,     ///< The call exceeds a stated limit.
  unknown_material,
  stale_handle,
  no_room,        ///< A shape does not fit where it is to go.
  damaged_data,   ///< Saved bytes are cut off, altered or not karst's.
  newer_version,  ///< Saved bytes come from a later release.
  wrong_base,     ///< A delta belongs to another state.
};

struct Error {
  ErrorCode code = ErrorCode::none;
  /// Names the argument and the cause. It is a string literal, valid for good.
  const char* message = "";
  /// Where the input is a list, the index of the element or byte at fault; otherwise -1.
  std::int64_t index = -1;

  friend constexpr bool is_failure(const Error& error) { return error.code != ErrorCode::none; }
  /// What a failed value keeps of an error. Every type of error has this function.
  friend constexpr Error first_cause(const Error& error) { return error; }
};

/// A failed `Result` calls `mark_failed` on its value, if its type has that function. A point is moved beyond the
/// coordinate limit, to a place that stands for the error. A call that is given that place fails with that error.
void mark_failed(Point& point, const Error& cause);

namespace detail {
/// The ids of colliders, fighters and islands keep their numbers from here up for errors.
inline constexpr std::uint32_t first_failed_id = 0xf0000000;
/// The one of those numbers that stands for an error.
std::uint32_t failed_id(const Error& cause);

/// The part of a result that does not depend on its value.
template <class E>
class ResultBase {
 public:
  [[nodiscard]] bool ok() const { return !is_failure(error_); }
  explicit operator bool() const { return ok(); }
  [[nodiscard]] const E& error() const& { return error_; }
  [[nodiscard]] E error() const&& { return error_; }

 protected:
  ResultBase() = default;
  explicit ResultBase(E error) : error_(std::move(error)) {}

 private:
  E error_;
};
}  // namespace detail

/// A value, or the reason why there is none: see `ok()` and `error()`. A failed result holds an empty `T`, so reading
/// it is safe, but a call that would act on that value fails too: see `Fallible`.
///
/// A range-for over `*call()`, `(*call()).member` or `call()->rings()` keeps what it needs alive. One over
/// `call()->member` could not, so that spelling does not compile for a struct that holds lists.
template <class T = void, class E = Error>
class [[nodiscard]] Result : public detail::ResultBase<E> {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(E error) : detail::ResultBase<E>(std::move(error)) {
    if constexpr (requires(T & value, const Error& cause) { mark_failed(value, cause); }) {
      if (!this->ok()) mark_failed(value_, first_cause(this->error()));
    }
  }

  T& operator*() & { return value_; }
  const T& operator*() const& { return value_; }
  T operator*() && { return std::move(value_); }

  T* operator->() & { return &value_; }
  const T* operator->() const& { return &value_; }
  auto operator->() && {
    if constexpr (detail::HasRings<T> || detail::HasCorners<T>) {
      return detail::Temporary<T>{value_};
    } else {
      return &value_;
    }
  }
  // clang-format off
  void operator->() && requires detail::HoldsLists<T> = delete;  // Name the result first, or write (*call()).member.
  // clang-format on

 private:
  T value_{};
};

template <class E>
class [[nodiscard]] Result<void, E> : public detail::ResultBase<E> {
 public:
  Result() = default;
  Result(E error) : detail::ResultBase<E>(std::move(error)) {}
};

/// Success, or the reason for a failure.
using Status = Result<void>;

/// The base of every value that a call makes and another acts on: a shape, a terrain, a snapshot, a list and so on.
/// If the call that was to make it failed, it reads as empty and keeps the error, through copies and moves. Any call
/// that is given it and returns a `Result` then fails with that error. So `save(*load(damaged))` gives no bytes, and
/// says what was wrong with the first ones.
class Fallible {
 public:
  /// The error of the call that failed to make this value, or success.
  [[nodiscard]] Status status() const {
    if (code_ == ErrorCode::none) return {};
    return Error{code_, message_, std::int64_t{index_plus_one_} - 1};
  }

  friend constexpr void mark_failed(Fallible& value, const Error& cause) {
    value.message_ = cause.message;
    value.index_plus_one_ = cause.index < UINT32_MAX ? static_cast<std::uint32_t>(cause.index + 1) : 0;
    value.code_ = cause.code;
  }

 protected:
  constexpr void swap_status(Fallible& other) noexcept { std::swap(*this, other); }

 private:
  // An `Error` in two words, since every shape and list carries one.
  const char* message_ = nullptr;
  std::uint32_t index_plus_one_ = 0;
  ErrorCode code_ = ErrorCode::none;
};

}  // namespace karst
