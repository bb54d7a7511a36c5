#include "islands/grid_oracle.hpp"

#include <algorithm>
#include <tuple>

#include "support/ground.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

std::vector<GridIsland> sorted(std::vector<GridIsland> islands) {
  const auto key = [](const GridIsland& i) { return std::tie(i.twice_area, i.bounds.min, i.bounds.max, i.anchored); };
  std::sort(islands.begin(), islands.end(), [&](const GridIsland& a, const GridIsland& b) { return key(a) < key(b); });
  return islands;
}

std::int64_t turn(Point a, Point b, Point c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// Whether some side of one convex ring keeps the other off, but for single points.
bool kept_off(std::span<const Point> ring, std::span<const Point> other) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[i];
    const Point b = ring[(i + 1) % ring.size()];
    if (std::any_of(other.begin(), other.end(), [&](Point p) { return turn(a, b, p) > 0; })) continue;
    std::vector<Point> on_line;
    std::copy_if(other.begin(), other.end(), std::back_inserter(on_line), [&](Point p) { return turn(a, b, p) == 0; });
    std::sort(on_line.begin(), on_line.end());
    return on_line.size() < 2 || on_line.back() <= std::min(a, b) || on_line.front() >= std::max(a, b);
  }
  return false;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const GridIsland& island) {
  return out << island.twice_area << " in " << island.bounds << (island.anchored ? " anchored" : "");
}

std::vector<GridIsland> described(std::span<const Island> islands) {
  std::vector<GridIsland> result;
  for (const Island& island : islands) result.push_back({island.twice_area, island.bounds, island.anchored});
  return sorted(result);
}

std::vector<Shape> island_shapes(const TerrainView& terrain) {
  const Shape outline = must(terrain.outline());
  std::vector<std::vector<Path>> polygons_of;
  for (const Ring& ring : outline.rings()) {
    if (!ring.is_hole()) polygons_of.emplace_back();
    polygons_of.back().push_back(outline.points(ring));
  }
  std::vector<Shape> shapes;
  shapes.reserve(polygons_of.size());
  for (const std::vector<Path>& rings : polygons_of) shapes.push_back(must(polygons(rings)));
  return shapes;
}

GridGround::GridGround(int chunk_shift, int cell_size)
    : terrain(soil_clay_bedrock(chunk_shift)), cell_size_(cell_size), cells_(side * side, no_material) {}

Shape GridGround::random_rect(Random& random, int largest) const {
  const int x = random.between(0, side - 1);
  const int y = random.between(0, side - 1);
  const int width = random.between(1, std::min(largest, side - x));
  const int height = random.between(1, std::min(largest, side - y));
  return *rect(cell_box(y * side + x).min, Point{width * cell_size_, height * cell_size_});
}

EditReport GridGround::edit(Random& random, EditKind kind, MaterialId material, int largest) {
  const Shape shape = random_rect(random, largest);
  for (int cell = 0; cell < side * side; ++cell) {
    if (!shape.bounds().contains(cell_box(cell).min) || !shape.bounds().contains(cell_box(cell).max)) continue;
    MaterialId& now = cells_[cell];
    if (kind == EditKind::erase || (kind == EditKind::dig && now != bedrock)) now = no_material;
    if (kind == EditKind::place || (kind == EditKind::fill && now == no_material)) now = material;
  }
  return must(terrain.apply(Edit{kind, shape, material}));
}

void GridGround::drop_loose_cells() {
  flood([this](const GridIsland& island, const std::vector<int>& cells) {
    if (island.anchored) return;
    for (const int cell : cells) cells_[cell] = no_material;
  });
}

std::vector<GridIsland> GridGround::islands() const {
  std::vector<GridIsland> result;
  flood([&](const GridIsland& island, const std::vector<int>&) { result.push_back(island); });
  return sorted(result);
}

Moments GridGround::moments_about(Point centre, const MaterialSet& only) const {
  const std::int64_t area = std::int64_t{cell_size_} * cell_size_;
  std::int64_t count = 0;
  std::int64_t six_x = 0;
  std::int64_t six_y = 0;
  std::int64_t twelve_inertia = 0;
  for (int cell = 0; cell < side * side; ++cell) {
    if (cells_[cell] == no_material || !only.contains(cells_[cell])) continue;
    const Point twice_middle = cell_box(cell).min + cell_box(cell).max - centre - centre;
    const std::int64_t x = twice_middle.x;
    const std::int64_t y = twice_middle.y;
    ++count;
    six_x += 3 * area * x;
    six_y += 3 * area * y;
    twelve_inertia += area * (2 * area + 3 * (x * x + y * y));
  }
  const auto wide = [](std::int64_t v) { return WideInteger{v < 0 ? -1 : 0, static_cast<std::uint64_t>(v)}; };
  return {2 * area * count, centre, wide(six_x), wide(six_y), wide(twelve_inertia)};
}

Box GridGround::cell_box(int cell) const {
  const Point corner{(cell % side - side / 2) * cell_size_, (cell / side - side / 2) * cell_size_};
  return {corner, corner + Point{cell_size_, cell_size_}};
}

bool GridGround::anchored(int cell) const {
  const Box box = cell_box(cell);
  const std::vector<Point> square{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}};
  return cells_[cell] == bedrock || std::any_of(anchors.begin(), anchors.end(), [&](const Shape& anchor) {
           return !anchor.empty() && !kept_off(square, anchor.points()) && !kept_off(anchor.points(), square);
         });
}

void GridGround::flood(const std::function<void(const GridIsland&, const std::vector<int>&)>& visit) const {
  std::vector<bool> seen(cells_.size());
  for (int seed = 0; seed < side * side; ++seed) {
    std::vector<int> cells;
    const auto reach = [&](int x, int y) {
      if (std::min(x, y) < 0 || std::max(x, y) >= side) return;
      if (cells_[y * side + x] == no_material || seen[y * side + x]) return;
      seen[y * side + x] = true;
      cells.push_back(y * side + x);
    };
    GridIsland island;
    reach(seed % side, seed / side);
    for (std::size_t next = 0; next < cells.size();) {
      const int cell = cells[next++];
      island.twice_area += std::int64_t{2} * cell_size_ * cell_size_;
      island.bounds.include(cell_box(cell).min);
      island.bounds.include(cell_box(cell).max);
      island.anchored = island.anchored || anchored(cell);
      for (const int step : {-1, 1}) {
        reach(cell % side + step, cell / side);
        reach(cell % side, cell / side + step);
      }
    }
    if (!cells.empty()) visit(island, cells);
  }
}

}  // namespace karst::test
