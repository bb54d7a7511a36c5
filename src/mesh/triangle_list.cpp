#include "mesh/triangle_list.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace karst::detail {

void TriangleList::clear() {
  vertices_.clear();
  uvs_.clear();
  triangles_.clear();
  parts_.clear();
  fits_ = true;
}

/// A counting sort, which keeps the order within each material.
Result<TexturedMesh> TriangleList::finish() {
  if (!fits_ || !indices_.resize_for_overwrite(3 * triangles_.size())) return out_of_memory;
  std::array<std::uint32_t, 256> next{};
  for (const Triangle& triangle : triangles_) next[triangle.material] += 3;
  for (std::uint32_t id = 1, first = 0; first < indices_.size(); ++id) {
    if (next[id] != 0 && !parts_.push_back({static_cast<MaterialId>(id), first, next[id]})) return out_of_memory;
    first += std::exchange(next[id], first);
  }
  for (const Triangle& triangle : triangles_) {
    std::copy(triangle.corners.begin(), triangle.corners.end(), indices_.data() + next[triangle.material]);
    next[triangle.material] += 3;
  }
  return TexturedMesh{vertices_, uvs_, indices_, parts_};
}

}  // namespace karst::detail
