// How a C function checks its arguments and reports a failure.
#pragma once

#include <cstdint>
#include <span>

#include "core/errors.hpp"
#include "karst/c/base.h"
#include "karst/result.hpp"

namespace karst::capi {

/// Keeps the error for `karst_last_error`, and returns its code.
karst_status fail(const Error& error);
/// The same for an `invalid_argument`.
karst_status refuse(const char* message);

inline karst_status finish(const Status& status) { return status ? KARST_OK : fail(status.error()); }

constexpr Error invalid(const char* message) { return {ErrorCode::invalid_argument, message}; }

using detail::at_index;

/// Whether an enumeration that counts from 0 to `last` has the value.
constexpr bool is_constant(std::int32_t value, std::int32_t last) { return value >= 0 && value <= last; }

}  // namespace karst::capi

#define KARST_REFUSE_UNLESS(condition, message)              \
  do {                                                       \
    if (!(condition)) return ::karst::capi::refuse(message); \
  } while (false)

// Each of these returns from the C function, with a message that names the argument.
#define KARST_NEED(pointer) KARST_REFUSE_UNLESS(pointer, #pointer ": must not be null")
#define KARST_NEED_ARRAY(pointer, count) KARST_REFUSE_UNLESS((pointer) || (count) == 0, #pointer ": must not be null")
#define KARST_NEED_CONSTANT(value, last) \
  KARST_REFUSE_UNLESS(::karst::capi::is_constant(value, last), #value ": not one of its constants")

/// Returns from the C function if a Result has failed.
#define KARST_CHECK(result)                                                                                      \
  do {                                                                                                           \
    if (const auto& karst_checked = (result); !karst_checked) return ::karst::capi::fail(karst_checked.error()); \
  } while (false)

/// Declares `name` as a Result that has succeeded.
#define KARST_GET(name, result)                                  \
  auto name = (result); /* NOLINT(bugprone-macro-parentheses) */ \
  KARST_CHECK(name)
