// Textured triangles that come in any order, and leave grouped by material.
#pragma once

#include <array>

#include "karst/drawing.hpp"

namespace karst::detail {

class TriangleList {
 public:
  explicit TriangleList(Allocator* allocator)
      : vertices_(allocator), uvs_(allocator), triangles_(allocator), indices_(allocator), parts_(allocator) {}

  void clear();
  [[nodiscard]] std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(vertices_.size()); }
  /// Running out of memory in these two is reported by `finish`.
  void add_vertex(Point at, Point uv) { fits_ = fits_ && vertices_.push_back(at) && uvs_.push_back(uv); }
  void add_triangle(MaterialId material, std::array<std::uint32_t, 3> corners) {
    fits_ = fits_ && triangles_.push_back({corners, material});
  }
  /// Valid until `clear`.
  Result<TexturedMesh> finish();

 private:
  struct Triangle {
    std::array<std::uint32_t, 3> corners;
    MaterialId material;
  };

  Array<Point> vertices_;
  Array<Point> uvs_;
  Array<Triangle> triangles_;
  Array<std::uint32_t> indices_;
  Array<MeshPart> parts_;
  bool fits_ = true;
};

}  // namespace karst::detail
