#include "karst/triangulate.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "geometry/triangulate/monotone.hpp"

namespace karst {

Result<Triangles> triangulate(ShapeArg shape, Allocator* allocator) {
  KARST_TRY(shape.status());
  Array<detail::Edge> edges(allocator);
  if (!edges.reserve(shape->points().size())) return detail::out_of_memory;
  detail::for_each_edge(*shape,
                        [&](Point from, Point to) { edges.push_reserved(detail::directed_edge(from, to, 1, 0)); });
  std::sort(edges.begin(), edges.end(), detail::SweepOrder());

  detail::Triangulator triangulator(allocator);
  if (!triangulator.run(edges)) return detail::out_of_memory;
  return Triangles{std::move(triangulator.vertices), std::move(triangulator.indices)};
}

}  // namespace karst
