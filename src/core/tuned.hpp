// Runs the same source in the newer instructions of an x86 processor that has them. Its lanes stay four wide, but they
// take fewer copies and shuffles, and bit counts are single instructions.
#pragma once

#include "core/avx2.hpp"

namespace karst::detail {

#if defined(KARST_AVX2) && defined(__OPTIMIZE__) && defined(NDEBUG)

/// `flatten` compiles all that the work calls into this function, and so for its target.
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto run_in_avx2(Work& work) {
  return work();
}

template <class Work>
auto run_tuned(Work work) {
  return has_avx2() && __builtin_cpu_supports("bmi2") != 0 ? run_in_avx2(work) : work();
}

#else

template <class Work>
auto run_tuned(Work work) {
  return work();
}

#endif

}  // namespace karst::detail
