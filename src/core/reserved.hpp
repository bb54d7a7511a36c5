// The second half of a change that must not fail once its memory has been reserved.
#pragma once

#include "karst/memory.hpp"

namespace karst::detail {

template <class T>
void assign_reserved(Array<T>& to, const Array<T>& from) {
  assert(to.capacity() >= from.size());
  static_cast<void>(to.assign(from));
}

}  // namespace karst::detail
