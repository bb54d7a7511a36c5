#include "mesh/ring_mesher.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "chunk/storage/local_lanes.hpp"
#include "mesh/pack_lanes.hpp"

namespace karst::detail {
namespace {

/// `ends` has its `from` and `to`, and `materials` is material | outside << 8.
void write_border(Lanes ends, std::uint32_t materials, BorderEdge* out) {
  static_assert(offsetof(BorderEdge, material) == sizeof ends && offsetof(BorderEdge, outside) == sizeof ends + 1);
  auto* const bytes = reinterpret_cast<std::byte*>(out);
  std::memcpy(bytes, &ends, sizeof ends);
  std::memcpy(bytes + sizeof ends, &materials, 2);
}

/// The lowest of a chunk's materials that is above this one, or `no_material`. The chunk has edges, and so each of its
/// materials lies along one.
MaterialId material_after(MaterialId material, const Chunk& chunk) {
  // Those up to this one wrap round, and so come after all that are left. The first of them is `no_material`.
  const auto steps_to = [material](MaterialId other) { return static_cast<MaterialId>(other - material - 1); };
  MaterialId steps = steps_to(no_material);
  if (chunk.materials[0] != no_material) {
    steps = std::min({steps, steps_to(chunk.materials[0]), steps_to(chunk.materials[1])});
  } else {
    for (const ChunkEdge& edge : chunk.edges())
      steps = std::min({steps, steps_to(edge.tag.left), steps_to(edge.tag.right)});
  }
  return static_cast<MaterialId>(material + 1 + steps);
}

}  // namespace

template <class L>
void RingMesher::add_inner_lanes(std::size_t first, const EdgeLanesOf<L>& edges, Point origin) {
  const L reversed = equal32(edges.tags & splat<L>(0xffU), splat<L>(no_material));
  const L swap = (edges.a ^ edges.b) & reversed;  // Xor with it exchanges the ends of those lanes.
  const L from = edges.a ^ swap;
  const L to = edges.b ^ swap;
  const L materials = edges.tags & splat<L>(0xffffU);
  store(&outline_.from[first], from);
  store(&outline_.to[first], to);
  store(&materials_[first], and_not(materials, reversed) | (shift_right32(materials, 8) & reversed));

  const auto x_of = [&](const L& p) { return add32(shift_right32(p, 16), splat<L>(origin.x)); };
  const auto y_of = [&](const L& p) { return add32(p & splat<L>(0xffffU), splat<L>(origin.y)); };
  const std::array<L, lane_count> ends = transposed<L>({x_of(from), y_of(from), x_of(to), y_of(to)});
  for (std::size_t k = 0; k < width_of<L>; ++k)
    write_border(four_of(ends[k % lane_count], k / lane_count), materials_[first + k], &borders_[first + k]);
}

void RingMesher::add_edges_of_sole(std::span<const ChunkEdge> edges) {
  outline_.count = border_count_ = edges.size();
  // Edges go four at a time, and the last four overlap those before. Fewer than four are padded.
  std::array<ChunkEdge, lane_count> few;
  if (edges.size() < lane_count) {
    if (edges.empty()) return;
    for (std::size_t k = 0; k < lane_count; ++k) few[k] = edges[std::min(k, edges.size() - 1)];
    edges = few;
  }
  const Point origin = origin_;
  for (std::size_t next = 0; next < edges.size(); next += lane_count) {
    const std::size_t i = std::min(next, edges.size() - lane_count);
    add_inner_lanes(i, load_edges_at(edges.subspan(i, lane_count), 0), origin);
  }
}

/// The sides are split at the neighbours' vertices too, so that triangles meet corner to corner across a seam.
bool RingMesher::add_sides(const Chunk& chunk, const std::array<const Chunk*, 4>& neighbours, std::int32_t size,
                           std::size_t room) {
  std::array<const Run*, 4> last_facing{};
  std::size_t count = outline_.count;
  std::size_t most = count;
  for_each_side([&](auto side) {
    const std::span<const Run> facing = neighbours[side]->runs(opposite(side));
    last_facing[side] = &facing.back();
    prefetch(last_facing[side], 1);
    most += chunk.run_counts[side] + facing.size() - 1;
  });
  if (most > room) return false;

  for_each_side([&](auto side) {
    const bool forwards = side == high_x || side == low_y;
    // Both lists are read from their ends, since the run that starts at 0 marks where to stop.
    const Run* mine = &chunk.runs(side).back();
    const Run* theirs = last_facing[side];
    for (std::int32_t end = size;;) {
      const auto stretch_from = [&](std::int32_t start) {
        return std::pair(point_on(side, forwards ? start : end, size), point_on(side, forwards ? end : start, size));
      };
      const Run run = *mine;
      std::int32_t start = run.start;
      if (std::bit_cast<std::uint32_t>(run) != std::bit_cast<std::uint32_t>(*theirs)) [[unlikely]] {
        start = std::max(run.start, theirs->start);
        if (run.material != no_material && run.material != theirs->material) {
          const auto [from, to] = stretch_from(start);
          borders_[border_count_++] = {origin_ + from, origin_ + to, static_cast<MaterialId>(run.material),
                                       static_cast<MaterialId>(theirs->material)};
        }
        // A run that starts earlier is read again.
        mine += run.start < start ? 1 : 0;
        theirs += theirs->start < start ? 1 : 0;
      }
      const auto [from, to] = stretch_from(start);
      outline_.from[count] = to_local(from);
      outline_.to[count] = to_local(to);
      materials_[count] = run.material;
      count += run.material != no_material ? 1 : 0;
      if (start == 0) break;
      end = start;
      --mine;
      --theirs;
    }
  });
  outline_.count = count;
  std::fill_n(&materials_[count], ring_block, std::uint32_t{no_material});  // Padding.
  return true;
}

template <class L>
std::size_t RingMesher::add_edges_of_several(std::span<const ChunkEdge> edges) {
  const Point origin = origin_;
  for (std::size_t i = 0; i < edges.size(); i += width_of<L>) add_inner_lanes(i, load_edges<L>(edges, i), origin);
  BorderEdge* out = &borders_[edges.size()];
  const auto has_right = [&](std::size_t i) { return greater32(load<L>(&materials_[i]), splat<L>(0xffU)); };
  for_each_lane(edges.size(), has_right, [&](std::size_t i) {
    const auto both = static_cast<std::uint16_t>(materials_[i]);
    // The rotation exchanges the two bytes.
    write_border(load_pairs(&borders_[i].to, &borders_[i].from), std::rotl(both, 8), out++);
  });
  outline_.count = edges.size();
  border_count_ = static_cast<std::size_t>(out - borders_.data());
  return border_count_ - edges.size();
}

template <class L>
void RingMesher::select(MaterialId material) {
  const L wanted = splat<L>(material);
  const std::size_t all = outline_.count;
  std::size_t count = selected_.count;
  for (std::size_t i = 0; i < all; i += width_of<L>) {
    const L materials = load<L>(&materials_[i]);
    const L on_right = equal32(shift_right32(materials, 8), wanted);
    const unsigned which = sign_bits(equal32(materials & splat<L>(0xffU), wanted) | on_right);
    const L from = load<L>(&outline_.from[i]);
    const L to = load<L>(&outline_.to[i]);
    const L swap = (from ^ to) & on_right;  // Xor with it exchanges the ends of those lanes.
    store_packed(&selected_.from[count], from ^ swap, which);
    store_packed(&selected_.to[count], to ^ swap, which);
    count += static_cast<std::size_t>(std::popcount(which));
  }
  selected_.count = count;
}

template <class L>
bool RingMesher::add_parts(const Chunk& chunk) {
  std::array<std::size_t, most_materials> vertex_ends;
  selected_.count = 0;
  for (MaterialId material = material_after(no_material, chunk); material != no_material;
       material = material_after(material, chunk)) {
    if (part_count_ == most_materials) return false;
    const std::size_t first = selected_.count;
    select<L>(material);
    if (!triangulator_.add_region(selected_, first)) return false;
    parts_[part_count_].material = material;
    vertex_ends[part_count_++] = selected_.count;
  }
  triangulate(selected_);
  std::uint32_t first = 0;
  for (std::size_t k = 0; k < part_count_; ++k) {
    const auto end =
        static_cast<std::uint32_t>(k + 1 < part_count_ ? triangulator_.indices_before(vertex_ends[k]) : index_count_);
    parts_[k].first = first;
    parts_[k].count = end - first;
    first = end;
  }
  return true;
}

void RingMesher::triangulate(const RingEdges& rings) {
  vertex_count_ = rings.count;
  index_count_ = triangulator_.triangulate(rings, origin_, vertices_.data(), indices_.data());
}

bool RingMesher::build(const State& state, ChunkId id, const Chunk& chunk) {
  if (chunk.edge_count > most_ring_edges) return false;
  const Chunk* const empty = &uniform_chunk(no_material);
  std::array<const Chunk*, 4> neighbours{};
  for_each_side([&](auto side) {
    const Chunk* const found = state.tree.slot(neighbour(id, side)).chunk;
    neighbours[side] = found ? found : empty;
    prefetch(neighbours[side], 1);
  });
  origin_ = state.origin(id);
  part_count_ = 0;
  const MaterialId sole = chunk.uniform() ? chunk.base : chunk.sole;
  if (sole == no_material) {
    return run_in_lanes(fastest_width, [&]<class L>(std::type_identity<L>) {
      const std::size_t shared = add_edges_of_several<L>(chunk.edges());
      // An edge that two materials share is in the rings of both.
      return add_sides(chunk, neighbours, state.chunk_size(), most_ring_edges - shared) && add_parts<L>(chunk);
    });
  }
  // The outline of a sole material is its rings already.
  add_edges_of_sole(chunk.edges());
  if (!add_sides(chunk, neighbours, state.chunk_size(), most_ring_edges) || !triangulator_.add_region(outline_, 0))
    return false;
  triangulate(outline_);
  parts_[part_count_++] = {sole, 0, static_cast<std::uint32_t>(index_count_)};
  return true;
}

}  // namespace karst::detail
