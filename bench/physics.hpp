// The `physics` workload: `craters`, each followed by the engine's colliders.
//
// A game steps between edits. That is not timed, but it must happen: it empties the broad phase's list of new proxies,
// which Box2D searches for each proxy that it destroys.
//
// An Engine has a `world`, an `Adapter` and step(). For the peer it has a `Loops` type that holds one chunk's, with
// clear(loops) and add(loops, points).
#pragma once

#include <memory>

#include "chunked_peer.hpp"
#include "clipper6.hpp"
#include "in_metres.hpp"

namespace karst::bench {

template <class Engine>
void step_untimed(benchmark::State& state, Engine& engine) {
  state.PauseTiming();
  engine.step();
  state.ResumeTiming();
}

template <class Engine>
void time_adapter(benchmark::State& state) {
  std::unique_ptr<Engine> engine;
  typename Engine::Adapter adapter;
  MeshBuilder meshes;
  const auto prepare = [&](const Terrain& terrain) {
    adapter = {};
    engine = std::make_unique<Engine>();
    adapter = must(Engine::Adapter::create(engine->world));
    must(adapter.sync(terrain));
    engine->step();
  };
  const auto play = [&](Terrain& terrain, const Blast& blast) {
    mesh_changes(terrain, must(terrain.dig(blast.brush)), meshes);
    must(adapter.sync(terrain));
    step_untimed(state, *engine);
  };
  time_shelling(state, "craters", craters(), play, prepare);
}

/// Clipper 6, noting the chunks that a brush has changed and not merely come near.
struct NotingClipper6 {
  using Paths = Clipper6::Paths;
  static constexpr auto point = Clipper6::point;
  static constexpr auto area = Clipper6::area;

  void replaced(const Paths& paths) { changed.push_back(&paths); }
  void combine(Paths& paths, const Paths& brush, bool dig) {
    const double before = area(paths);
    clipper.combine(paths, brush, dig);
    if (area(paths) != before) replaced(paths);
  }

  Clipper6 clipper;
  std::vector<const Paths*> changed;
};

/// Each chunk is a static body with a loop for each of its paths. Nothing is welded, woken or checked for burial.
template <class Engine>
class LoopsByChunk {
 public:
  explicit LoopsByChunk(Length chunk_size)
      : terrain(chunked_painted_map<NotingClipper6>(chunk_size)), loops_(terrain.chunks().size()) {
    for (const Clipper6::Paths& paths : terrain.chunks()) replace(paths);
    engine.step();
  }

  void dig(const Blast& blast) {
    terrain.peer().changed.clear();
    terrain.apply(blast.corners, blast.brush.bounds(), true);
    for (const Clipper6::Paths* paths : terrain.peer().changed) replace(*paths);
  }

  ChunkedTerrain<NotingClipper6> terrain;
  Engine engine;

 private:
  using Vector = typename Engine::Vector;

  void replace(const Clipper6::Paths& paths) {
    typename Engine::Loops& loops = loops_[static_cast<std::size_t>(&paths - terrain.chunks().data())];
    engine.clear(loops);
    for (const ClipperLib::Path& path : paths) {
      points_.clear();
      for (const ClipperLib::IntPoint& p : path) extend_loop(points_, in_metres<Vector>({units(p.X), units(p.Y)}));
      if (points_.size() >= 3) engine.add(loops, points_);
    }
  }

  std::vector<typename Engine::Loops> loops_;
  std::vector<Vector> points_;
};

template <class Engine>
void time_loops(benchmark::State& state, Length chunk_size) {
  std::unique_ptr<LoopsByChunk<Engine>> peer;
  double before = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    peer.reset();
    peer = std::make_unique<LoopsByChunk<Engine>>(chunk_size);
    before = peer->terrain.area();
    state.ResumeTiming();
    for (const Blast& blast : craters().blasts) {
      peer->dig(blast);
      step_untimed(state, peer->engine);
    }
  }
  count_items(state, static_cast<double>(craters().blasts.size()));
  compare_dug_area(state, "craters", before - peer->terrain.area());
}

template <class Engine>
bool add_physics_rows(const std::string& workload) {
  for (const int size : {32, 64}) {
    add_painted_row(workload + "/clipper6_chunked/" + std::to_string(size),
                    [size](benchmark::State& state) { time_loops<Engine>(state, px(size)); });
  }
  return add_painted_row(workload + "/karst", time_adapter<Engine>);
}

}  // namespace karst::bench
