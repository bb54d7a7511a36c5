#include "physics/outline/link_reader.hpp"

#include <algorithm>
#include <array>

#include "terrain/boundary.hpp"

namespace karst::detail {
namespace {

/// Wear and error are left out: they do not move the outline.
bool same_edge(const ChunkEdge& e, const ChunkEdge& f) {
  return e.a == f.a && e.b == f.b && e.tag.left == f.tag.left && e.tag.right == f.tag.right;
}

bool precedes_in_sweep(const ChunkEdge& e, const ChunkEdge& f) {
  return e.a != f.a ? e.a < f.a : orient(to_point(e.a), to_point(e.b), to_point(f.b)) > 0;
}

/// Removes from both lists each link that is in `a` from `a_first` on and in `b` from `b_first` on. The search is
/// quadratic, but links along a seam are few.
void cancel_equal_links(Array<Link>& a, std::size_t a_first, Array<Link>& b, std::size_t b_first) {
  for (std::size_t i = a.size(); i-- > a_first;) {
    Link* const twin = std::find(b.begin() + b_first, b.end(), a[i]);
    if (twin == b.end()) continue;
    *twin = b.back();
    b.pop_back();
    a[i] = a.back();
    a.pop_back();
  }
}

}  // namespace

LinkReader::LinkReader(const GroundColliderOptions& options, Allocator* allocator)
    : loops_(options.kind == GroundColliderKind::loops), solid_(options.only), removed_(allocator), added_(allocator) {
  solid_.erase(no_material);
}

inline void LinkReader::add_link(Point from, Point to, ChunkId chunk, MaterialId left, MaterialId right,
                                 Array<Link>& out) const {
  const bool open = !solid_.contains(right);
  if (solid_.contains(left) && (open || loops_)) out.push_reserved({from, to, chunk, left, open});
}

/// Needs room for two links.
inline void LinkReader::add_edge(const ChunkEdge& edge, Point origin, ChunkId id, Array<Link>& out) const {
  const Edge placed = edge.at(origin);
  const bool solid_right = solid_.contains(edge.tag.right);
  if (solid_.contains(edge.tag.left) != solid_right) {
    // Which side the ground is on cannot be predicted, so it picks from arrays instead of branching.
    const std::array ends{placed.a, placed.b};
    const std::array materials{edge.tag.left, edge.tag.right};
    const std::size_t side = solid_right ? 1 : 0;
    out.push_reserved({ends[side], ends[1 - side], id, materials[side], true});
    return;
  }
  add_link(placed.a, placed.b, id, edge.tag.left, edge.tag.right, out);
  add_link(placed.b, placed.a, id, edge.tag.right, edge.tag.left, out);
}

/// Adds the links of both chunks along one side of a chunk. The seam is split wherever either starts a run, so the
/// links of the two sides have the same ends, and still coincide after welding.
bool LinkReader::add_seam(const State& state, ChunkId id, Side side, std::span<const Run> mine,
                          std::span<const Run> theirs, Array<Link>& out) const {
  if (!out.reserve(out.size() + 2 * (mine.size() + theirs.size()))) return false;
  const Point origin = state.origin(id);
  const std::int32_t size = state.chunk_size();
  for_each_stretch(mine, theirs, size, [&](std::int32_t start, std::int32_t end, MaterialId inside, MaterialId beyond) {
    if (inside == beyond && !loops_) return;
    if (side == low_x || side == high_y) std::swap(start, end);  // Now the chunk is on the left.
    const Point from = origin + point_on(side, start, size);
    const Point to = origin + point_on(side, end, size);
    add_link(from, to, id, inside, beyond, out);
    add_link(to, from, neighbour(id, side), beyond, inside, out);
  });
  return true;
}

bool LinkReader::read(const State& state, ChunkId id, Array<Link>& out) const {
  out.clear();
  const Chunk& chunk = state.tree.find(id);
  for (const Side side : all_sides) {
    const std::span<const Run> facing = state.tree.find(neighbour(id, side)).runs(opposite(side));
    if (!add_seam(state, id, side, chunk.runs(side), facing, out)) return false;
  }
  const Link* own_end = std::remove_if(out.begin(), out.end(), [id](const Link& link) { return link.chunk != id; });
  out.truncate(static_cast<std::size_t>(own_end - out.begin()));
  if (!out.reserve(out.size() + 2 * chunk.edges().size())) return false;
  for (const ChunkEdge& edge : chunk.edges()) add_edge(edge, state.origin(id), id, out);
  return true;
}

bool LinkReader::compare(const State& old, const State& now, std::span<const ChunkChange> changes) {
  removed_.clear();
  added_.clear();
  for (const ChunkChange& change : changes) {
    if (!compare_edges(change, now.origin(change.id))) return false;
    for (const Side side : all_sides)
      if (!same_runs(change.old->runs(side), change.now->runs(side)) && !compare_seam(old, now, change, side))
        return false;
  }
  return true;
}

/// Both chunks list their edges in sweep order, so one merge finds those that only one of them has.
bool LinkReader::compare_edges(const ChunkChange& change, Point origin) {
  const std::span<const ChunkEdge> old = change.old->edges();
  const std::span<const ChunkEdge> now = change.now->edges();
  if (!removed_.reserve(removed_.size() + 2 * old.size()) || !added_.reserve(added_.size() + 2 * now.size()))
    return false;
  auto i = old.begin();
  auto j = now.begin();
  while (i != old.end() && j != now.end()) {
    if (same_edge(*i, *j)) {
      ++i;
      ++j;
    } else if (precedes_in_sweep(*j, *i)) {
      add_edge(*j++, origin, change.id, added_);
    } else {
      add_edge(*i++, origin, change.id, removed_);
    }
  }
  for (; i != old.end(); ++i) add_edge(*i, origin, change.id, removed_);
  for (; j != now.end(); ++j) add_edge(*j, origin, change.id, added_);
  return true;
}

bool LinkReader::compare_seam(const State& old, const State& now, const ChunkChange& change, Side side) {
  const ChunkId beyond = neighbour(change.id, side);
  const std::span<const Run> old_facing = old.tree.find(beyond).runs(opposite(side));
  const std::span<const Run> new_facing = now.tree.find(beyond).runs(opposite(side));
  // Where both chunks changed along a seam, the lower one compares it.
  if ((side == low_x || side == low_y) && !same_runs(old_facing, new_facing)) return true;

  const std::size_t first_removed = removed_.size();
  const std::size_t first_added = added_.size();
  if (!add_seam(now, change.id, side, change.old->runs(side), old_facing, removed_) ||
      !add_seam(now, change.id, side, change.now->runs(side), new_facing, added_))
    return false;
  cancel_equal_links(removed_, first_removed, added_, first_added);
  return true;
}

}  // namespace karst::detail
