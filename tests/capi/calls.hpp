// A good call of every C function that returns a status, which can be made with one argument spoilt.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "capi/stage.hpp"

namespace karst::test {

struct Fault {
  enum class Kind { none, null, number, broken_callback };

  Kind kind = Kind::none;
  int argument = 0;
  int number = 0;
};

struct Call {
  std::string_view name;
  /// Empty if that argument cannot have that fault.
  std::optional<karst_status> (*make)(Stage& stage, const Fault& fault);
};

std::span<const Call> all_calls();

}  // namespace karst::test
