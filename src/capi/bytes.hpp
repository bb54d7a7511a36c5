// Saved bytes on their way to a C caller, and the options for reading them.
#pragma once

#include "capi/ownership.hpp"
#include "karst/c/saves.h"
#include "karst/save.hpp"

namespace karst::capi {

inline LoadOptions read_load_options(const karst_load_options* options) {
  return options ? LoadOptions{.max_chunks = options->max_chunks} : LoadOptions{};
}

/// Ends a C function with bytes for `karst_free`.
inline karst_status give_bytes(const Result<Array<std::uint8_t>>& bytes, Allocator* allocator, std::uint8_t** out,
                               std::size_t* out_size) {
  return give_array(bytes, allocator, out, out_size, [](std::uint8_t byte) { return byte; });
}

}  // namespace karst::capi
