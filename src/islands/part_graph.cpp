#include "islands/part_graph.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/hash.hpp"

namespace karst::detail {
namespace {

/// A difference between the two ends, so that the pieces of a straight edge sum to the same as the whole.
std::uint64_t edge_key(const Edge& edge, Point origin) {
  const Point along = edge.b - edge.a;
  const std::int32_t steps = std::gcd(along.x, along.y);
  const std::uint64_t line =
      hash_next(mix(pack(along.x / steps, along.y / steps)), pack(edge.tag.left, edge.tag.right));
  const auto at = [&](Point p) { return hash_next(line, pack(origin.x + p.x, origin.y + p.y)); };
  return at(edge.b) - at(edge.a);
}

bool lies_along(const Edge& edge, Side side, std::int32_t size) {
  const Point corner = point_on(side, 0, size);
  return side < low_y ? edge.a.x == corner.x && edge.b.x == corner.x : edge.a.y == corner.y && edge.b.y == corner.y;
}

}  // namespace

void include(Island& island, const Part& part) {
  if (island.twice_area == 0 || std::tie(part.chunk, part.key) < std::tie(island.key.chunk, island.key.first)) {
    island.key.chunk = part.chunk;
    island.key.first = part.key;
  }
  island.key.whole += part.key;
  island.twice_area += part.twice_area;
  island.bounds.include(part.bounds.min);
  island.bounds.include(part.bounds.max);
  island.anchored = island.anchored || part.anchored;
}

void sort_largest_first(Array<Island>& islands) {
  std::sort(islands.begin(), islands.end(), [](const Island& a, const Island& b) {
    return std::tie(b.twice_area, a.bounds.min, a.bounds.max, a.key) <
           std::tie(a.twice_area, b.bounds.min, b.bounds.max, b.key);
  });
}

bool chunks_in_world(const State& state, std::span<const ChunkId> chunks, Array<ChunkId>& out) {
  if (!out.assign(chunks)) return false;
  const std::int32_t limit = coordinate_limit >> state.shift;
  const auto beyond = [limit](ChunkId id) { return std::min(id.x, id.y) < -limit || std::max(id.x, id.y) >= limit; };
  ChunkId* const end = std::remove_if(out.begin(), out.end(), beyond);
  std::sort(out.begin(), end);
  out.truncate(static_cast<std::size_t>(std::unique(out.begin(), end) - out.begin()));
  return true;
}

PartGraph::PartGraph(const State& state, std::span<const Shape> anchors)
    : state_(state),
      anchors_(anchors),
      cells_(state.allocator),
      table_(state.allocator),
      parts_(state.allocator),
      contacts_(state.allocator),
      labels_(state.allocator),
      anchor_contact_(state.allocator),
      touching_(state.allocator),
      linked_(state.allocator) {}

Result<PartGraph::Cell> PartGraph::cell(ChunkId id) {
  if (2 * cells_.size() >= table_.size() && !grow_table()) return out_of_memory;
  std::uint32_t& entry = table_entry(id);
  if (entry != no_index) return cells_[entry];
  Cell cell{id};
  if (!labels_.label(state_.tree.find(id), state_.chunk_size()) || !add_parts(cell) || !add_contacts(cell) ||
      !mark_anchored(cell) || !cells_.push_back(cell))
    return out_of_memory;
  entry = static_cast<std::uint32_t>(cells_.size() - 1);
  return cell;
}

bool PartGraph::append_places(std::span<const std::uint32_t> parts, Array<PartPlace>& out) const {
  return std::all_of(parts.begin(), parts.end(), [&](std::uint32_t part) { return out.push_back(parts_[part]); });
}

bool PartGraph::neighbours(std::uint32_t part, Array<std::uint32_t>& out) {
  out.clear();
  for (std::uint32_t index = parts_[part].first_contact; index != no_index; index = contacts_[index].next) {
    const Contact mine = contacts_[index];
    const Result<Cell> beyond = cell(neighbour(parts_[part].chunk, mine.side));
    if (!beyond) return false;
    const Side facing = opposite(mine.side);
    const Contact* const first = contacts_.data() + beyond->contacts[facing];
    const Contact* const end = contacts_.data() + beyond->contacts[facing + 1];
    const Contact* theirs = std::partition_point(first, end, [&](const Contact& c) { return c.end <= mine.start; });
    for (; theirs != end && theirs->start < mine.end; ++theirs) {
      if (!out.push_back(theirs->part)) return false;
    }
  }
  return true;
}

bool PartGraph::add_parts(Cell& cell) {
  cell.first_part = static_cast<std::uint32_t>(parts_.size());
  cell.end_part = cell.first_part + labels_.count();
  if (!parts_.resize(cell.end_part)) return false;
  const Point origin = state_.origin(cell.id);
  for (std::size_t i = 0; i < labels_.edges().size(); ++i) {
    const Edge& edge = labels_.edges()[i];
    Part& part = parts_[cell.first_part + labels_.part_of(i)];
    part.chunk = cell.id;
    part.number = labels_.part_of(i);
    part.key += edge_key(edge, origin);
    part.bounds.include(origin + edge.a);
    part.bounds.include(origin + edge.b);
    if (edge.tag.right == no_material) part.twice_area += cross(edge.a, edge.b);
    if (edge.tag.left == no_material) part.twice_area -= cross(edge.a, edge.b);
    if (state_.anchors.contains(edge.tag.left) || state_.anchors.contains(edge.tag.right)) part.anchored = true;
  }
  return true;
}

bool PartGraph::add_contacts(Cell& cell) {
  for (const Side side : all_sides) {
    cell.contacts[side] = static_cast<std::uint32_t>(contacts_.size());
    for (std::size_t i = 0; i < labels_.edges().size(); ++i) {
      const Edge& edge = labels_.edges()[i];
      if (!lies_along(edge, side, state_.chunk_size())) continue;
      const auto along = [side](Point p) { return side < low_y ? p.y : p.x; };
      const std::uint32_t part = cell.first_part + labels_.part_of(i);
      if (!contacts_.push_back({along(edge.a), along(edge.b), part, parts_[part].first_contact, side})) return false;
      parts_[part].first_contact = static_cast<std::uint32_t>(contacts_.size() - 1);
    }
  }
  cell.contacts.back() = static_cast<std::uint32_t>(contacts_.size());
  return true;
}

bool PartGraph::mark_anchored(Cell& cell) {
  const Point origin = state_.origin(cell.id);
  const Box square{origin, origin + Point{state_.chunk_size(), state_.chunk_size()}};
  if (!touching_.assign(labels_.count(), 0)) return false;
  for (const Shape& anchor : anchors_) {
    if (!anchor_contact_.focus(anchor, square) || !anchor_contact_.mark(labels_, touching_)) return false;
    if (anchor_contact_.cover() != AnchorContact::Cover::none) cell.near_anchor = true;
  }
  for (std::uint32_t i = 0; i < labels_.count(); ++i) {
    if (touching_[i] != 0) parts_[cell.first_part + i].anchored = true;
  }
  return true;
}

bool PartGraph::grow_table() {
  if (!table_.assign(std::max<std::size_t>(64, 2 * table_.size()), no_index)) return false;
  for (std::uint32_t i = 0; i < cells_.size(); ++i) table_entry(cells_[i].id) = i;
  return true;
}

std::uint32_t& PartGraph::table_entry(ChunkId id) {
  for (std::uint64_t probe = mix(pack(id.x, id.y));; ++probe) {
    std::uint32_t& entry = table_[static_cast<std::size_t>(probe & (table_.size() - 1))];
    if (entry == no_index || cells_[entry].id == id) return entry;
  }
}

}  // namespace karst::detail
