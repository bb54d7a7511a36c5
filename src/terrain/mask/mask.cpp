// A mask becomes one planar subdivision, so that neighbouring materials are traced from the same edges.
#include "karst/mask.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "core/errors.hpp"
#include "geometry/shapes/rings.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "terrain/mask/border_fitter.hpp"
#include "terrain/mask/sides.hpp"
#include "terrain/state.hpp"

namespace karst {
namespace {

using namespace detail;

/// At this size the fitter's clearance is still more than rounding to units can close.
constexpr Length least_pixel_size = units(units_per_pixel / 2);

/// The mask with its stride filled in.
Result<Mask> checked(Mask mask) {
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  KARST_TRY(check_sides(mask.width, mask.height, "the mask's width or height is not from 0 to 1048576"));
  const auto width = static_cast<std::size_t>(mask.width);
  if (mask.stride == 0) mask.stride = width;
  if (mask.stride < width) return Error{invalid, "the mask's stride is less than its width"};
  if (mask.pixel_size < least_pixel_size) return Error{invalid, "the mask's pixel size is less than 1/2 px"};
  if (!in_range(mask.position) ||
      !in_range(saturated_sum(mask.position, {mask.pixel_size * mask.width, mask.pixel_size * mask.height}))) {
    return detail::out_of_range(mask.position, "a corner of the mask is out of range");
  }
  if (mask.width == 0 || mask.height == 0) return Mask();
  if (mask.pixels.size() < width ||
      (mask.pixels.size() - width) / mask.stride < static_cast<std::size_t>(mask.height - 1)) {
    return Error{invalid, "the mask has fewer pixels than its height and stride need"};
  }
  return mask;
}

class Subdivision final : public BorderSink {
 public:
  Subdivision(const Mask& mask, const PixelGrid& grid, Array<Edge>& edges)
      : mask_(mask), grid_(grid), fitter_(grid, edges.allocator()), waypoints_(edges.allocator()), edges_(edges) {}

  bool take(Border& border) override {
    mark_exact_parts(grid_, border);
    if (!list_waypoints(border, waypoints_)) return false;
    const Waypoint* start = nullptr;
    for (const Waypoint& waypoint : waypoints_) {
      if (!waypoint.fixed) continue;
      if (start && !add_stretch({start, &waypoint + 1}, border)) return false;
      start = &waypoint;
    }
    return true;
  }

 private:
  bool add_stretch(Stretch stretch, const Border& border) {
    if (!fitter_.fit(stretch)) return false;
    Point from = to_world(fitter_.points()[0]);
    for (const Point fine : fitter_.points().subspan(1)) {
      const Point to = to_world(fine);
      if (!edges_.push_back(directed_edge(std::exchange(from, to), to, border.left, border.right))) return false;
    }
    return true;
  }

  /// Half a unit rounds towards the middle of its pixel, as it does in a mirror image.
  [[nodiscard]] Point to_world(Point fine) const {
    assert(fine.x >= 0 && fine.y >= 0);
    const auto scaled = [this](std::int64_t v) {
      constexpr std::int64_t half = fine_per_pixel / 2;
      const std::int64_t bias = v % fine_per_pixel < half ? half : half - 1;
      return static_cast<std::int32_t>((v * mask_.pixel_size.units() + bias) / fine_per_pixel);
    };
    return mask_.position + Point{scaled(fine.x), scaled(fine.y)};
  }

  const Mask& mask_;
  const PixelGrid& grid_;
  BorderFitter fitter_;
  Array<Waypoint> waypoints_;
  Array<Edge>& edges_;
};

/// The edges of all borders, in sweep order.
Result<Array<Edge>> subdivide(const Mask& given, bool merged, Allocator* allocator) {
  const Result<Mask> mask = checked(given);
  KARST_TRY(mask);
  const PixelGrid grid(*mask, merged);
  Array<Edge> edges(allocator);
  Subdivision subdivision(*mask, grid, edges);
  KARST_TRY(find_borders(grid, subdivision, allocator));
  std::sort(edges.begin(), edges.end(), SweepOrder());
  if (!join_collinear(edges)) return out_of_memory;
  return edges;
}

/// Some chunks in a row or a column that all lie on the same pixels.
struct Band {
  std::int32_t first_pixel;
  std::int32_t end_pixel;
  std::int64_t chunks;
};

/// The bands along one axis of a mask that starts at `start`.
bool list_bands(std::int32_t start, std::int32_t pixels, Length pixel_size, std::int32_t chunk_size, Array<Band>& out) {
  const std::int32_t size = pixel_size.units();
  // The chunk size is a power of two, so `& (chunk_size - 1)` is how far into its chunk the mask starts.
  for (std::int32_t from = -(start & (chunk_size - 1)); from < pixels * size; from += chunk_size) {
    const Band band{std::max(from, 0) / size, std::min((from + chunk_size - 1) / size + 1, pixels), 1};
    if (!out.empty() && out.back().first_pixel == band.first_pixel && out.back().end_pixel == band.end_pixel) {
      ++out.back().chunks;
    } else if (!out.push_back(band)) {
      return false;
    }
  }
  return true;
}

MaterialSet materials_in(const PixelGrid& grid, const Band& columns, const Band& rows) {
  MaterialSet found;
  for (std::int32_t y = rows.first_pixel; y < rows.end_pixel; ++y) {
    const MaterialId* const end = grid.row(y) + columns.end_pixel;
    for (const MaterialId* pixel = grid.row(y) + columns.first_pixel; pixel != end;) {
      const MaterialId material = *pixel;
      found.insert(material);
      pixel = std::find_if(pixel, end, [material](MaterialId next) { return next != material; });
    }
  }
  return found;
}

/// Fails with `too_large` if the pixels of one material lie in more chunks than an edit may span.
Status check_chunk_span(const State& state, const Mask& mask) {
  const ChunkRange range = state.chunks_meeting(
      {mask.position, mask.position + Point{mask.pixel_size * mask.width, mask.pixel_size * mask.height}});
  if (std::int64_t{range.max.x - range.min.x + 1} * (range.max.y - range.min.y + 1) <= state.options.max_edit_chunks)
    return {};
  Array<Band> columns(state.allocator);
  Array<Band> rows(state.allocator);
  if (!list_bands(mask.position.x, mask.width, mask.pixel_size, state.chunk_size(), columns) ||
      !list_bands(mask.position.y, mask.height, mask.pixel_size, state.chunk_size(), rows))
    return out_of_memory;
  const PixelGrid grid(mask, false);
  std::array<std::int64_t, max_materials + 1> chunks{};
  for (const Band& row : rows) {
    for (const Band& column : columns) {
      const MaterialSet found = materials_in(grid, column, row);
      for (int id = 1; id <= state.material_count; ++id) {
        if (found.contains(static_cast<MaterialId>(id))) chunks[id] += row.chunks * column.chunks;
        if (chunks[id] > state.options.max_edit_chunks)
          return Error{ErrorCode::too_large,
                       "a material of the mask spans more chunks than TerrainOptions::max_edit_chunks"};
      }
    }
  }
  return {};
}

}  // namespace

Result<Shape> trace_mask(const Mask& mask, Allocator* allocator) {
  const Result<Array<Edge>> edges = subdivide(mask, true, allocator);
  KARST_TRY(edges);
  return trace_shape(*edges, default_material, allocator);
}

Result<Array<Edit>> mask_edits(const Mask& mask, Allocator* allocator) {
  Result<Array<Edge>> edges = subdivide(mask, false, allocator);
  KARST_TRY(edges);
  // Dealt out by material, so that tracing costs the same for any number of them.
  std::array<Array<Edge>, max_materials + 1> outlines;
  for (Array<Edge>& outline : outlines) outline = Array<Edge>(allocator);
  for (const Edge& edge : *edges) {
    for (const MaterialId side : {edge.tag.left, edge.tag.right}) {
      if (side != no_material && !outlines[side].push_back(edge)) return out_of_memory;
    }
  }
  *edges = {};

  Array<Edit> edits(allocator);
  for (int id = 1; id <= max_materials; ++id) {
    if (outlines[id].empty()) continue;
    const auto material = static_cast<MaterialId>(id);
    const Result<Shape> shape = trace_shape(outlines[id], material, allocator);
    KARST_TRY(shape);
    if (!edits.push_back({EditKind::place, *shape, material})) return out_of_memory;
  }
  return edits;
}

Result<EditReport> place_mask(Terrain& terrain, const Mask& mask, const TaskRunner* tasks) {
  KARST_TRY(terrain.status());
  const State& state = TerrainAccess::state(terrain);
  const Result<Mask> pixels = checked(mask);
  KARST_TRY(pixels);
  KARST_TRY(check_chunk_span(state, *pixels));
  const Result<Array<Edit>> edits = mask_edits(mask, state.allocator);
  KARST_TRY(edits);
  if (!edits->empty() && edits->back().material > terrain.material_count()) {
    return Error{ErrorCode::unknown_material, "the mask has a material that the terrain lacks"};
  }
  return apply_unsnapped(terrain, *edits, tasks);
}

}  // namespace karst
