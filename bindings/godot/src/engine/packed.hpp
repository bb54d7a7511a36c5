// Godot's packed arrays, outside a Variant.
#pragma once

#include <algorithm>
#include <functional>

#include "engine/types.hpp"

namespace karst::godot {

/// It has the engine's own layout. Keep one to fill it again without allocating: the engine copies on write, so what it
/// was given before stays as it was.
template <class T>
class Packed {
 public:
  Packed() = default;
  Packed(const Packed&) = delete;
  Packed& operator=(const Packed&) = delete;
  ~Packed() { functions_of(packed_type<T>).destroy(this); }

  /// Takes `convert(element)` for each element.
  template <class Range, class Convert = std::identity>
  void assign(const Range& range, Convert convert = {}) {
    const auto count = static_cast<std::int64_t>(std::size(range));
    const std::array<GDExtensionConstTypePtr, 1> arguments{&count};
    std::int64_t error = 0;
    functions_of(packed_type<T>).resize(this, arguments.data(), &error, 1);
    if (count > 0 && error == 0) std::transform(range.begin(), range.end(), first_element<T>(this), convert);
  }

 private:
  std::array<void*, 2> words_{};  // All zeros is an empty array.
};

}  // namespace karst::godot
