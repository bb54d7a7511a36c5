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

/// The error with which to refuse an id that names nothing: that of the failed call which gave it, if there is one, and
/// otherwise a `stale_handle`. `number` is the part of the id that holds a `failed_id`.
Error stale(std::uint32_t number, const char* message);

/// For an id that may name nothing, but must not be a failed call's.
inline Status status_of_id(std::uint32_t number) {
  return number < first_failed_id ? Status() : stale(number, "id: it comes from a call that failed");
}

/// A slot whose id has reached this generation is never used again, so a stale id stays stale.
inline constexpr std::uint32_t last_generation = first_failed_id - 1;

/// Why `no_material` is refused, where no terrain is at hand to say which failure it came from.
inline constexpr const char* material_is_none =
    "material: it is no_material (0), as when add_material has failed: for a 256th material, an overlong name, a "
    "hardness out of range or lack of memory";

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
