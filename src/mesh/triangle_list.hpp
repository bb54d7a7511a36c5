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
  /// Must come before that many more vertices and triangles are added.
  [[nodiscard]] bool make_room(std::size_t vertices, std::size_t triangles);
  [[nodiscard]] std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(vertices_.size()); }
  void add_vertex(Point at, Point uv) {
    vertices_.push_reserved(at);
    uvs_.push_reserved(uv);
  }
  void add_triangle(MaterialId material, std::array<std::uint32_t, 3> corners) {
    triangles_.push_reserved({corners, material});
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
};

}  // namespace karst::detail
