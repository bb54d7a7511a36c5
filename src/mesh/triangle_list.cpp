#include "mesh/triangle_list.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/errors.hpp"

namespace karst::detail {

void TriangleList::clear() {
  vertices_.clear();
  uvs_.clear();
  triangles_.clear();
  parts_.clear();
}

bool TriangleList::make_room(std::size_t vertices, std::size_t triangles) {
  return vertices_.reserve(vertices_.size() + vertices) && uvs_.reserve(uvs_.size() + vertices) &&
         triangles_.reserve(triangles_.size() + triangles);
}

/// One pass for each material, of which a chunk has few. The order within each is kept.
Result<TexturedMesh> TriangleList::finish() {
  if (!indices_.resize_for_overwrite(3 * triangles_.size())) return out_of_memory;
  std::uint32_t* const indices = indices_.data();
  std::uint32_t count = 0;
  MaterialId material = UINT8_MAX;
  for (const Triangle& triangle : triangles_) material = std::min(material, triangle.material);
  while (count < indices_.size()) {
    const std::uint32_t first = count;
    MaterialId next = UINT8_MAX;
    for (const Triangle& triangle : triangles_) {
      if (triangle.material == material) {
        std::memcpy(indices + count, triangle.corners.data(), sizeof triangle.corners);
        count += 3;
      } else if (triangle.material > material) {
        next = std::min(next, triangle.material);
      }
    }
    if (!parts_.push_back({std::exchange(material, next), first, count - first})) return out_of_memory;
  }
  return TexturedMesh{vertices_, uvs_, indices_, parts_};
}

}  // namespace karst::detail
