#include "mesh/drawn_outline.hpp"

namespace karst::detail {

inline void TouchedChunks::add(const BorderEdge& border, Point origin, std::int32_t size) {
  // 0 on the low side, 2 on the high one, and 1 between them.
  const auto zone = [size](std::int32_t v) { return v == 0 ? 0U : 1U + (v == size ? 1U : 0U); };
  for (const Point end : {border.from - origin, border.to - origin}) {
    if (!on_side(to_local(end), size)) continue;
    const unsigned x = zone(end.x);
    const unsigned y = zone(end.y);
    touched_[y][x] = touched_[1][x] = touched_[y][1] = true;
  }
}

TouchedChunks::TouchedChunks(const State& state, ChunkId id) : id_(id) {
  for_each_border<Borders::at_sides>(
      state, id, [&](const BorderEdge& border) { add(border, state.origin(id), state.chunk_size()); });
}

TouchedChunks::TouchedChunks(const State& state, ChunkId id, std::span<const BorderEdge> borders) : id_(id) {
  for (const BorderEdge& border : borders) add(border, state.origin(id), state.chunk_size());
}

bool DrawnOutline::find(const State& state, ChunkId id) {
  borders.clear();
  edges.clear();
  border_of.clear();
  open_.clear();
  if (state.tree.find(id).empty()) return true;
  const Point origin = state.origin(id);
  bool fits = true;
  for_each_border(state, id, [&](const BorderEdge& border) {
    fits = fits && borders.push_back(border);
    if (border.outside == no_material)
      fits = fits && open_.push_back({to_local(border.from - origin), to_local(border.to - origin)});
  });
  return fits && finder_.find(state, id, open_, &sources_) && split_borders(origin);
}

bool DrawnOutline::split_borders(Point origin) {
  const std::size_t most = borders.size() + 2 * finder_.dug.size();
  if (!edges.reserve(most) || !border_of.reserve(most)) return false;
  std::uint32_t open_index = 0;
  std::size_t next_dug = 0;
  for (std::uint32_t i = 0; i < borders.size(); ++i) {
    const BorderEdge& border = borders[i];
    Point reached = border.from;
    const auto add_until = [&](Point end, bool dug) {
      if (end == reached) return;
      edges.push_reserved({std::exchange(reached, end), end, border.material, border.outside, dug});
      border_of.push_reserved(i);
    };
    if (border.outside == no_material) {
      for (; next_dug < sources_.size() && sources_[next_dug] == open_index; ++next_dug) {
        add_until(origin + to_point(finder_.dug[next_dug].from), false);
        add_until(origin + to_point(finder_.dug[next_dug].to), true);
      }
      ++open_index;
    }
    add_until(border.to, false);
  }
  return true;
}

}  // namespace karst::detail
