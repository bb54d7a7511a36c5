// A chunked terrain over a general clipper, as a good engineer would write one: the brush is clipped to each chunk
// first, the engine is reused, and digs in empty chunks and fills in full ones are skipped.
//
// A Peer has a Paths type, point(x, y), area(paths), combine(paths, brush, dig), which updates the paths, and
// replaced(paths), for a chunk that changed without a boolean.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "harness.hpp"
#include "map_cells.hpp"
#include "painted.hpp"
#include "workloads.hpp"

namespace karst::bench {

/// Clips a polygon to a box (Sutherland and Hodgman). A concave one may keep edges that cancel along the box.
inline void clip_to_box(std::span<const Point> polygon, const Box& bounds, const Box& box, std::vector<Point>& out,
                        std::vector<Point>& spare) {
  out.assign(polygon.begin(), polygon.end());
  const auto cut = [&](std::int32_t Point::*across, std::int32_t Point::*along, std::int32_t line,
                       std::int32_t inward) {
    spare.clear();
    for (std::size_t i = 0, before = out.size() - 1; i < out.size(); before = i++) {
      const Point a = out[before];
      const Point b = out[i];
      const bool b_inside = (b.*across - line) * inward >= 0;
      if (((a.*across - line) * inward >= 0) != b_inside) {
        Point crossing;
        crossing.*across = line;
        crossing.*along = a.*along + static_cast<std::int32_t>(std::lround(
                                         1.0 * (b.*along - a.*along) * (line - a.*across) / (b.*across - a.*across)));
        spare.push_back(crossing);
      }
      if (b_inside) spare.push_back(b);
    }
    out.swap(spare);
  };
  if (bounds.min.x < box.min.x) cut(&Point::x, &Point::y, box.min.x, 1);
  if (bounds.max.x > box.max.x) cut(&Point::x, &Point::y, box.max.x, -1);
  if (bounds.min.y < box.min.y) cut(&Point::y, &Point::x, box.min.y, 1);
  if (bounds.max.y > box.max.y) cut(&Point::y, &Point::x, box.max.y, -1);
}

template <class Peer>
class ChunkedTerrain {
 public:
  /// The given ground, which lies between the origin and `map`. There is a margin of chunks around it, for brushes
  /// that reach over its edge.
  ChunkedTerrain(Point map, Length chunk_size, std::span<const MapCell> cells)
      : size_(chunk_size.units()),
        columns_(map.x / size_ + 2 * margin + 1),
        chunks_(columns_ * (map.y / size_ + 2 * margin + 1)) {
    for (const MapCell& cell : cells) {
      for (const Ring& ring : cell.ground.rings()) {
        auto& path = chunk(cell.corner.x / size_, cell.corner.y / size_).emplace_back();
        for (const Point p : cell.ground.points(ring)) path.push_back(Peer::point(p.x, p.y));
      }
    }
  }

  /// A solid rectangle from the origin to `map`.
  ChunkedTerrain(Point map, Length chunk_size) : ChunkedTerrain(map, chunk_size, {}) {
    for (std::int32_t y = 0; y < map.y; y += size_) {
      for (std::int32_t x = 0; x < map.x; x += size_) {
        const Point far{std::min(x + size_, map.x), std::min(y + size_, map.y)};
        chunk(x / size_, y / size_) = {
            {Peer::point(x, y), Peer::point(far.x, y), Peer::point(far.x, far.y), Peer::point(x, far.y)}};
      }
    }
  }

  void apply(const Edit& edit) { apply(edit.shape.points(), edit.shape.bounds(), edit.kind == EditKind::dig); }

  /// Digs or fills a ring of corners with the given bounds.
  void apply(std::span<const Point> corners, const Box& bounds, bool dig) {
    for (std::int32_t y = cell(bounds.min.y); y <= cell(bounds.max.y); ++y) {
      for (std::int32_t x = cell(bounds.min.x); x <= cell(bounds.max.x); ++x) {
        typename Peer::Paths& paths = chunk(x, y);
        if (dig ? paths.empty() : is_full(paths)) continue;
        const Box box{Point{x * size_, y * size_}, Point{(x + 1) * size_, (y + 1) * size_}};
        clip_to_box(corners, bounds, box, clipped_, spare_);
        if (clipped_.size() < 3) continue;
        brush_[0].clear();
        for (const Point p : clipped_) brush_[0].push_back(Peer::point(p.x, p.y));
        if (is_full(brush_) || paths.empty()) {
          paths = dig ? typename Peer::Paths() : brush_;
          peer_.replaced(paths);
        } else {
          peer_.combine(paths, brush_, dig);
        }
      }
    }
  }

  [[nodiscard]] double area() const {
    double sum = 0;
    for (const typename Peer::Paths& paths : chunks_) sum += Peer::area(paths);
    return square_pixels(2 * sum);
  }

  Peer& peer() { return peer_; }
  /// Every chunk's paths. They keep their addresses.
  std::span<const typename Peer::Paths> chunks() const { return chunks_; }

 private:
  static constexpr std::int32_t margin = 2;

  [[nodiscard]] std::int32_t cell(std::int32_t v) const { return (v + margin * size_) / size_ - margin; }
  typename Peer::Paths& chunk(std::int32_t x, std::int32_t y) { return chunks_[(y + margin) * columns_ + x + margin]; }
  [[nodiscard]] bool is_full(const typename Peer::Paths& paths) const {
    return paths.size() == 1 && paths[0].size() == 4 && Peer::area(paths) == 1.0 * size_ * size_;
  }

  std::int32_t size_;
  std::int32_t columns_;
  std::vector<typename Peer::Paths> chunks_;
  std::vector<Point> clipped_;
  std::vector<Point> spare_;
  typename Peer::Paths brush_ = typename Peer::Paths(1);
  Peer peer_;
};

template <class Peer>
void time_chunked(benchmark::State& state, const Workload& workload, Length chunk_size) {
  double area = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    area = 0;
    for (std::size_t map = 0; map < workload.maps(); ++map) {
      ChunkedTerrain<Peer> terrain(workload.size, chunk_size);
      state.ResumeTiming();
      for (const Edit& edit : workload.edits_on(map)) terrain.apply(edit);
      state.PauseTiming();
      area += terrain.area();
    }
    state.ResumeTiming();
  }
  count_items(state, static_cast<double>(workload.edits.size()));
  compare_outcome(state, workload.name, area, area_tolerance);
}

/// The painted map in a peer's chunks.
template <class Peer>
ChunkedTerrain<Peer> chunked_painted_map(Length chunk_size) {
  return {painted_map().bounds().max, chunk_size, painted_cells(chunk_size)};
}

template <class Peer>
void time_chunked(benchmark::State& state, const Shelling& shelling, Length chunk_size) {
  double dug = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    {
      ChunkedTerrain<Peer> terrain = chunked_painted_map<Peer>(chunk_size);
      const double before = terrain.area();
      state.ResumeTiming();
      for (const Blast& blast : shelling.blasts) terrain.apply(blast.corners, blast.brush.bounds(), true);
      state.PauseTiming();
      dug = before - terrain.area();
    }
    state.ResumeTiming();
  }
  count_items(state, static_cast<double>(shelling.blasts.size()));
  compare_dug_area(state, shelling.name, dug);
}

/// Adds WORKLOAD/STACK/CHUNK_SIZE for each editing workload: with chunks of 32, 64 and 128 px on the plain maps, and
/// of 32 and 64 px on the painted one. `bullets` also gets 8 px, which suits it alone.
template <class Peer>
bool add_chunked_rows(const std::string& stack) {
  for (const auto& named :
       {std::pair("finger/", &finger), std::pair("artillery/", &artillery), std::pair("churn/", &churn)}) {
    for (const int size : {32, 64, 128}) {
      add_row(named.first + stack + "/" + std::to_string(size),
              [=](benchmark::State& state) { time_chunked<Peer>(state, named.second(), px(size)); });
    }
  }
  const auto add_painted = [&](const std::string& workload, const Shelling& (*shelling)(), int size) {
    add_painted_row(workload + "/" + stack + "/" + std::to_string(size),
                    [=](benchmark::State& state) { time_chunked<Peer>(state, shelling(), px(size)); });
  };
  for (const int size : {32, 64}) {
    add_painted("craters", craters, size);
    add_painted("jagged", jagged, size);
  }
  for (const int size : {8, 32, 64}) add_painted("bullets", bullets, size);
  return true;
}

}  // namespace karst::bench
