// How a world and an arena own their data, and the immutable copies of it that their snapshots share.
#pragma once

#include "core/object.hpp"

namespace karst::detail {

template <class Data>
[[nodiscard]] bool make_on_first_use(Data*& data, Allocator* allocator) {
  if (!data) data = create<Data>(allocator, allocator);
  return data != nullptr;
}

/// `State` is made from an allocator, and has `bool copy_from(const State&)`.
template <class State>
struct Shared {
  explicit Shared(Allocator* source) : allocator(source), state(source) {}

  RefCount refs;
  Allocator* allocator;
  State state;
};

/// Null when memory runs out. `Copy` derives from `Shared<State>`.
template <class Copy, class State>
const Copy* share(const State& state, Allocator* allocator) {
  Copy* copy = create<Copy>(allocator, allocator);
  if (copy && !copy->state.copy_from(state)) destroy(allocator, std::exchange(copy, nullptr));
  return copy;
}

template <class Copy>
const Copy* retain_shared(const Copy* copy) {
  if (copy) copy->refs.retain();
  return copy;
}

template <class Copy>
void release_shared(const Copy* copy) {
  if (copy && copy->refs.release()) destroy(copy->allocator, copy);
}

}  // namespace karst::detail
