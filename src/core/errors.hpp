// Passing failures up. A function that can only run out of memory returns bool; any other returns a Result.
#pragma once

#include <concepts>
#include <cstddef>

#include "karst/result.hpp"

namespace karst::detail {

inline constexpr Error out_of_memory{ErrorCode::out_of_memory, "out of memory"};

/// The error with which to refuse points that are out of range: that of the failed call which gave one of them, if
/// there is one, and otherwise `refusal`.
Error first_cause_or(const Error& refusal, Point point, Point other = {});

/// The same for one point, where the refusal is an `out_of_range`.
inline Error out_of_range(Point point, const char* message) {
  return first_cause_or({ErrorCode::out_of_range, message}, point);
}

/// The error of one element of a list.
constexpr Error at_index(Error error, std::integral auto index) {
  error.index = static_cast<std::int64_t>(index);
  return error;
}

/// The status of a list of `Fallible` values: the error of the first that has one, with its index.
template <class List>
Status status_of_each(const List& values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const Status made = values[i].status(); !made) return at_index(made.error(), i);
  }
  return {};
}

}  // namespace karst::detail

/// Returns the error of a failed Result from the calling function.
#define KARST_TRY(result)                                                             \
  do {                                                                                \
    if (const auto& karst_tried = (result); !karst_tried) return karst_tried.error(); \
  } while (false)
