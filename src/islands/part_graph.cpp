#include "islands/part_graph.hpp"

#include <algorithm>
#include <tuple>

#include "core/hash.hpp"
#include "core/sort.hpp"

namespace karst::detail {
namespace {

/// Passing over this many corners of an anchor takes about as long as visiting a part.
constexpr std::size_t anchor_corners_per_step = 128;

/// A difference between the two ends, so that the pieces of a straight edge sum to the same as the whole.
std::uint64_t edge_key(const Edge& edge, Point origin) {
  const Point along = edge.b - edge.a;
  // Two slopes within a chunk differ by at least 2^-28, so 32 bits after the point tell any two apart.
  const std::int64_t slope = along.x == 0 ? INT64_MAX : along.y * (std::int64_t{1} << 32) / along.x;
  const std::uint64_t line = hash_next(mix(pack(edge.tag.left, edge.tag.right)), static_cast<std::uint64_t>(slope));
  const auto at = [&](Point p) { return hash_next(line, pack(origin.x + p.x, origin.y + p.y)); };
  return at(edge.b) - at(edge.a);
}

}  // namespace

void include(Island& island, const Part& part) {
  include(island, Island{part.twice_area, part.bounds, part.anchored, {part.chunk, part.key, part.key}});
}

void include(Island& island, const Island& more) {
  if (island.twice_area == 0 ||
      std::tie(more.key.chunk, more.key.first) < std::tie(island.key.chunk, island.key.first)) {
    island.key.chunk = more.key.chunk;
    island.key.first = more.key.first;
  }
  island.key.whole += more.key.whole;
  island.twice_area += more.twice_area;
  island.bounds.include(more.bounds.min);
  island.bounds.include(more.bounds.max);
  island.anchored = island.anchored || more.anchored;
}

void sort_largest_first(Array<Island>& islands) {
  sort_compactly(islands.begin(), islands.end(), [](const Island& a, const Island& b) {
    return std::tie(b.twice_area, a.bounds.min, a.bounds.max, a.key) <
           std::tie(a.twice_area, b.bounds.min, b.bounds.max, b.key);
  });
}

bool chunks_in_world(const ChunkMap& ground, std::span<const ChunkId> chunks, Array<ChunkId>& out) {
  if (!out.assign(chunks)) return false;
  const std::int32_t limit = coordinate_limit >> ground.shift;
  const auto beyond = [limit](ChunkId id) { return std::min(id.x, id.y) < -limit || std::max(id.x, id.y) >= limit; };
  ChunkId* const end = std::remove_if(out.begin(), out.end(), beyond);
  sort_compactly(out.begin(), end);
  out.truncate(static_cast<std::size_t>(std::unique(out.begin(), end) - out.begin()));
  return true;
}

PartGraph::PartGraph(const ChunkMap& ground, const GraphSettings& settings, Allocator* allocator)
    : ground_(ground),
      settings_(settings),
      cells_(allocator),
      table_(allocator),
      parts_(allocator),
      contacts_(allocator),
      labels_(allocator),
      anchor_contact_(allocator),
      touching_(allocator),
      linked_(allocator) {}

Result<PartGraph::Cell> PartGraph::cell(ChunkId id) {
  const std::uint32_t entry = table_.empty() ? no_index : table_entry(id);
  return entry != no_index ? Result<Cell>(cells_[entry]) : add_cell(id, ground_.tree.find(id));
}

bool PartGraph::give_key(std::uint32_t part) {
  Part& own = parts_[part];
  if (!labels_.label(ground_.tree.find(own.chunk), ground_.chunk_size())) return false;
  for (std::size_t i = 0; i < labels_.edges().size(); ++i) {
    if (labels_.part_of(i) == own.number) own.key += edge_key(labels_.edge(i), ground_.origin(own.chunk));
  }
  own.awaits_key = false;
  return true;
}

Result<PartGraph::Cell> PartGraph::add_cell(ChunkId id, const Chunk& chunk) {
  if (2 * cells_.size() >= table_.size() && !grow_table()) return out_of_memory;
  Cell cell{id};
  if (!labels_.label(chunk, ground_.chunk_size()) || !add_parts(cell) || !add_contacts(cell) || !mark_anchored(cell) ||
      !cells_.push_back(cell))
    return out_of_memory;
  assert(table_entry(id) == no_index);
  table_entry(id) = static_cast<std::uint32_t>(cells_.size() - 1);
  labelling_steps_ += chunk.edge_count / edges_per_step;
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
    if (!beyond || !append_facing(mine, *beyond, out)) return false;
  }
  return true;
}

bool PartGraph::labelled_neighbours(std::uint32_t part, Array<std::uint32_t>& out, bool& leads_on) {
  out.clear();
  leads_on = false;
  for (std::uint32_t index = parts_[part].first_contact; index != no_index; index = contacts_[index].next) {
    const ChunkId beyond = neighbour(parts_[part].chunk, contacts_[index].side);
    const std::uint32_t entry = table_entry(beyond);
    if (entry == no_index) {
      leads_on = leads_on || ground_.tree.slot(beyond).chunk;
    } else if (!append_facing(contacts_[index], cells_[entry], out)) {
      return false;
    }
  }
  return true;
}

bool PartGraph::append_facing(const Contact& mine, const Cell& beyond, Array<std::uint32_t>& out) const {
  const Side facing = opposite(mine.side);
  const Contact* const first = contacts_.data() + beyond.contacts[facing];
  const Contact* const end = contacts_.data() + beyond.contacts[facing + 1];
  const Contact* theirs = std::partition_point(first, end, [&](const Contact& c) { return c.end <= mine.start; });
  for (; theirs != end && theirs->start < mine.end; ++theirs) {
    if (!out.push_back(theirs->part)) return false;
  }
  return true;
}

void PartGraph::measure(std::span<Part> parts, Point origin) const {
  constexpr std::size_t most_to_measure_in_turn = 4;
  if (parts.size() <= most_to_measure_in_turn) {
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
      const ChunkParts::Extent extent = labels_.extent_of(i);
      parts[i].bounds = {origin + extent.bounds.min, origin + extent.bounds.max};
      parts[i].twice_area = extent.twice_area;
    }
    return;
  }
  for (std::size_t i = 0; i < labels_.edges().size(); ++i) {
    const Edge edge = labels_.edge(i);
    Part& part = parts[labels_.part_of(i)];
    part.bounds.include(origin + edge.a);
    part.bounds.include(origin + edge.b);
    const int sense = (edge.tag.right == no_material ? 1 : 0) - (edge.tag.left == no_material ? 1 : 0);
    part.twice_area += sense * cross(edge.a, edge.b);
  }
}

bool PartGraph::add_parts(Cell& cell) {
  cell.first_part = static_cast<std::uint32_t>(parts_.size());
  cell.end_part = cell.first_part + labels_.count();
  if (!parts_.resize(cell.end_part)) return false;
  const std::span<Part> parts = std::span(parts_).subspan(cell.first_part);
  if (parts.empty()) return true;
  const std::span<const ChunkEdge> edges = labels_.edges();
  const Point origin = ground_.origin(cell.id);
  if (settings_.detail != PartDetail::links) measure(parts, origin);
  if (settings_.detail == PartDetail::keys) {
    const auto smaller = [](const Part& a, const Part& b) { return a.twice_area < b.twice_area; };
    std::max_element(parts.begin(), parts.end(), smaller)->awaits_key = puts_off_keys_;
    const bool needs_any = parts.size() > 1 || !puts_off_keys_;
    for (std::size_t i = 0; needs_any && i < edges.size(); ++i) {
      if (Part& part = parts[labels_.part_of(i)]; !part.awaits_key) part.key += edge_key(labels_.edge(i), origin);
    }
  }
  const bool any_holds = settings_.holding != MaterialSet();
  for (std::size_t i = 0; any_holds && i < edges.size(); ++i) {
    if (settings_.holding.contains(edges[i].tag.left) || settings_.holding.contains(edges[i].tag.right))
      parts[labels_.part_of(i)].anchored = true;
  }
  for (std::uint32_t number = 0; number < parts.size(); ++number) {
    parts[number].chunk = cell.id;
    parts[number].number = number;
    assert(parts[number].twice_area > 0 || settings_.detail == PartDetail::links);
  }
  return true;
}

bool PartGraph::add_contacts(Cell& cell) {
  if (!contacts_.reserve(contacts_.size() + labels_.edges().size() - labels_.first_run(low_x))) return false;
  for (const Side side : all_sides) {
    cell.contacts[side] = static_cast<std::uint32_t>(contacts_.size());
    for (std::uint32_t i = labels_.first_run(side); i < labels_.first_run(side + 1); ++i) {
      const ChunkEdge& edge = labels_.edges()[i];
      const std::uint32_t part = cell.first_part + labels_.part_of(i);
      contacts_.push_reserved(
          {along_run(edge.a, side), along_run(edge.b, side), part, parts_[part].first_contact, side});
      parts_[part].first_contact = static_cast<std::uint32_t>(contacts_.size() - 1);
    }
  }
  cell.contacts.back() = static_cast<std::uint32_t>(contacts_.size());
  return true;
}

bool PartGraph::mark_anchored(Cell& cell) {
  const Point origin = ground_.origin(cell.id);
  const Box square{origin, origin + Point{ground_.chunk_size(), ground_.chunk_size()}};
  for (const Shape& anchor : settings_.anchors) {
    if (!anchor.bounds().meets(square)) continue;
    labelling_steps_ += static_cast<std::int64_t>(anchor.points().size() / anchor_corners_per_step);
    if (!anchor_contact_.focus(anchor, square)) return false;
    if (anchor_contact_.cover() == AnchorContact::Cover::none) continue;
    cell.near_anchor = true;
    if (!touching_.assign(labels_.count(), 0) || !anchor_contact_.mark(labels_, touching_)) return false;
    for (std::uint32_t i = 0; i < labels_.count(); ++i) {
      if (touching_[i] != 0) parts_[cell.first_part + i].anchored = true;
    }
  }
  return true;
}

bool PartGraph::grow_table() {
  // Room for a crater's chunks from the start saves growing each list several times.
  if (table_.empty() && !(cells_.reserve(16) && parts_.reserve(32) && contacts_.reserve(96))) return false;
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
