// Sets of up to 64 things, as a word with a bit for each.
#pragma once

#include <bit>
#include <cstdint>

namespace karst::detail {

/// Calls visit(int) with each member, the lowest first. `set &= set - 1` clears the lowest bit.
template <class Visit>
void for_each_bit(std::uint64_t set, Visit&& visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

/// Whether test(int) holds for each member. It stops at the lowest for which it does not.
template <class Test>
bool all_bits(std::uint64_t set, Test&& test) {
  for (; set != 0; set &= set - 1) {
    if (!test(std::countr_zero(set))) return false;
  }
  return true;
}

}  // namespace karst::detail
