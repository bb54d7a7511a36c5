// Tests on boxes with a side in each vector lane, which take no branch.
#pragma once

#include <bit>

#include "core/lanes.hpp"
#include "karst/units.hpp"

namespace karst::detail {

inline Lanes lanes_of(const Box& box) { return std::bit_cast<Lanes>(box); }

/// Complements the two `max` lanes, which reverses their order, so that in every lane greater means farther in.
/// Then a box holds another if none of its lanes is greater.
inline Lanes inward(Lanes box) { return box ^ from_pairs(0, -1); }

/// For `meets`: a box meets another if no lane of the other's `inward` is greater.
inline Lanes outward(const Box& box) { return load_pairs(&box.max, &box.min) ^ from_pairs(0, -1); }

/// 1 or 0. An empty box meets none that is in range.
inline std::size_t meets(Lanes inward_box, Lanes outward_box) {
  return sign_bits(greater32(inward_box, outward_box)) == 0 ? 1 : 0;
}

/// Whether they meet in more than their sides.
inline bool reaches_into(Lanes inward_box, Lanes outward_box) {
  return sign_bits(greater32(outward_box, inward_box)) == 0xfU;
}

/// Marks the sides on which a box reaches beyond another. An empty one never does.
inline Lanes beyond(Lanes inner, Lanes outer) { return greater32(inward(outer), inward(inner)); }

/// The least box around both. `a ^ ((a ^ b) & mask)` takes b's lane where the mask is set, and a's elsewhere.
inline Box joined(Lanes a, Lanes b) { return std::bit_cast<Box>(a ^ ((a ^ b) & inward(greater32(a, b)))); }

/// What both hold. Its sides have crossed if that is nothing.
inline Box common(Lanes a, Lanes b) { return std::bit_cast<Box>(a ^ ((a ^ b) & inward(greater32(b, a)))); }

}  // namespace karst::detail
