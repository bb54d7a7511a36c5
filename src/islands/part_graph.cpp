#include "islands/part_graph.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/hash.hpp"
#include "core/sort.hpp"

namespace karst::detail {
namespace {

/// A block is 8 by 8 chunks.
constexpr int block_shift = 3;
/// Trying the bounds of this many anchors is a step.
constexpr std::size_t anchors_per_step = 48;
/// So is adding this many edges to their parts' keys, or setting up this many parts.
constexpr std::size_t keyed_edges_per_step = 16;
constexpr std::uint32_t new_parts_per_step = 4;
/// Or listing this many links of a part.
constexpr std::size_t links_per_step = 8;
/// A chunk with more edges would take too long to label again for a key that was put off.
constexpr std::size_t most_edges_to_put_off = 1024;

/// A difference between the two ends, so that the pieces of a straight edge sum to the same as the whole.
std::uint64_t edge_key(const Edge& edge, Point origin) {
  const Point along = edge.b - edge.a;
  // Two slopes within a chunk differ by at least 2^-28, so 32 bits after the point tell any two apart.
  const std::int64_t slope = along.x == 0 ? INT64_MAX : along.y == 0 ? 0 : along.y * (std::int64_t{1} << 32) / along.x;
  const std::uint64_t line = hash_next(mix(pack(edge.tag.left, edge.tag.right)), static_cast<std::uint64_t>(slope));
  const auto at = [&](Point p) { return hash_next(line, pack(origin.x + p.x, origin.y + p.y)); };
  return at(edge.b) - at(edge.a);
}

bool is_in_world(ChunkId id, int shift) {
  const std::int32_t limit = coordinate_limit >> shift;
  return std::min(id.x, id.y) >= -limit && std::max(id.x, id.y) < limit;
}

}  // namespace

bool is_possible(const PartPlace& place, int shift) {
  // A part has at least half a square unit.
  return is_in_world(place.chunk, shift) && place.number >> (2 * shift + 1) == 0;
}

bool sort_places(Array<PartPlace>& places) {
  // Each becomes one key, of its row, its column and its number, counted from the least and in as few bits as they
  // need. Smaller chunks are more, but hold fewer parts.
  if (places.empty()) return true;
  Box chunks;
  std::uint32_t numbers = 0;
  for (const PartPlace& place : places) {
    chunks.include(Point{place.chunk.x, place.chunk.y});
    numbers |= place.number;
  }
  const auto bits_of = [](auto most) { return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(most))); };
  const int x_shift = bits_of(numbers);
  const int y_shift = x_shift + bits_of(chunks.max.x - chunks.min.x);
  const int bits = y_shift + bits_of(chunks.max.y - chunks.min.y);
  assert(bits < 64);

  Array<std::uint64_t> keys(places.allocator());
  Array<std::uint64_t> spare(places.allocator());
  if (!keys.reserve(places.size())) return false;
  for (const PartPlace& place : places) {
    keys.push_reserved(static_cast<std::uint64_t>(place.chunk.y - chunks.min.y) << y_shift |
                       static_cast<std::uint64_t>(place.chunk.x - chunks.min.x) << x_shift | place.number);
  }
  if (!radix_sort(keys, spare, 0, bits)) return false;
  const auto field = [](std::uint64_t key, int low, int high) {
    return static_cast<std::int32_t>(key % (std::uint64_t{1} << high) >> low);
  };
  std::transform(keys.begin(), keys.end(), places.begin(), [&](std::uint64_t key) {
    return PartPlace{{chunks.min.x + field(key, x_shift, y_shift), chunks.min.y + field(key, y_shift, bits)},
                     static_cast<std::uint32_t>(field(key, 0, x_shift))};
  });
  return true;
}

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
  const auto beyond = [&ground](ChunkId id) { return !is_in_world(id, ground.shift); };
  ChunkId* const end = std::remove_if(out.begin(), out.end(), beyond);
  sort_compactly(out.begin(), end);
  out.truncate(static_cast<std::size_t>(std::unique(out.begin(), end) - out.begin()));
  return true;
}

PartGraph::PartGraph(const ChunkMap& ground, const GraphSettings& settings, Allocator* allocator)
    : ground_(ground),
      settings_(settings),
      cells_(allocator),
      index_(allocator),
      parts_(allocator),
      contacts_(allocator),
      labels_(allocator),
      block_index_(allocator),
      blocks_(allocator),
      nearby_anchors_(allocator),
      anchor_contact_(allocator),
      touching_(allocator),
      linked_(allocator) {}

Result<PartGraph::Cell> PartGraph::cell(ChunkId id) {
  if (const Cell* const known = labelled_cell(id)) return *known;
  KARST_TRY(add_cell(id, ground_.tree.find(id), INT64_MAX));
  return cell_;
}

bool PartGraph::give_key(std::uint32_t part) {
  assert(stage_ == Stage::none);
  Part& own = parts_[part];
  labelled_uniform_ = nullptr;
  if (!labels_.label(ground_.tree.find(own.chunk), ground_.chunk_size())) return false;
  for (std::size_t i = 0; i < labels_.edges().size(); ++i) {
    if (labels_.part_of(i) == own.number) own.key += edge_key(labels_.edge(i), ground_.origin(own.chunk));
  }
  labelling_steps_ += static_cast<std::int64_t>(labels_.edges().size() / keyed_edges_per_step);
  own.awaits_key = false;
  return true;
}

Result<bool> PartGraph::add_cell(ChunkId id, const Chunk& chunk, std::int64_t limit) {
  assert(!labelled_cell(id) && (stage_ == Stage::none || cell_.id == id));
  do {
    if (!(stage_ == Stage::none ? start_cell(id, chunk) : advance_cell())) return out_of_memory;
  } while (stage_ != Stage::none && labelling_steps() <= limit);
  return stage_ == Stage::none;
}

bool PartGraph::start_cell(ChunkId id, const Chunk& chunk) {
  // Room for a crater's chunks from the start saves growing each list several times.
  if (cells_.size() == 0 && !(cells_.reserve(16) && parts_.reserve(32) && contacts_.reserve(96))) return false;
  const Result<AnchorRange> nearby = tries_all_anchors() ? AnchorRange{0, settings_.anchors.size()} : anchors_near(id);
  if (!nearby) return false;
  labelling_steps_ += static_cast<std::int64_t>((nearby->end - nearby->first) / anchors_per_step);
  stage_ = Stage::labels;
  cell_ = {id};
  next_to_key_ = 0;
  untried_ = *nearby;
  // All full chunks of one material are one object, so most of a large piece is labelled only once.
  if (std::exchange(labelled_uniform_, chunk.uniform() ? &chunk : nullptr) == &chunk) return true;
  return labels_.start(chunk, ground_.chunk_size());
}

bool PartGraph::advance_cell() {
  if (stage_ == Stage::labels) return labels_.finished() ? add_parts() && add_contacts() : labels_.advance();
  if (stage_ == Stage::keys) {
    give_more_keys();
    return true;
  }
  return stage_ == Stage::next_anchor ? focus_on_next_anchor() : mark_more();
}

bool PartGraph::append_places(std::span<const std::uint32_t> parts, Array<PartPlace>& out) const {
  return std::all_of(parts.begin(), parts.end(), [&](std::uint32_t part) { return out.push_back(parts_[part]); });
}

Result<bool> PartGraph::list_neighbours(std::uint32_t part, Array<std::uint32_t>& out, std::int64_t limit) {
  out.clear();
  for (std::uint32_t index = parts_[part].first_contact; index != no_index; index = contacts_[index].next) {
    const Contact mine = contacts_[index];
    const ChunkId id = neighbour(parts_[part].chunk, mine.side);
    const Cell* beyond = labelled_cell(id);
    if (!beyond) {
      const Result<bool> added = add_cell(id, ground_.tree.find(id), limit);
      if (!*added) return added;
      beyond = &cell_;
    }
    if (!append_facing(mine, *beyond, out)) return out_of_memory;
  }
  return true;
}

bool PartGraph::labelled_neighbours(std::uint32_t part, Array<std::uint32_t>& out, bool& leads_on) {
  out.clear();
  leads_on = false;
  for (std::uint32_t index = parts_[part].first_contact; index != no_index; index = contacts_[index].next) {
    const ChunkId beyond = neighbour(parts_[part].chunk, contacts_[index].side);
    const Cell* const cell = labelled_cell(beyond);
    if (!cell) {
      leads_on = leads_on || ground_.tree.slot(beyond).chunk;
    } else if (!append_facing(contacts_[index], *cell, out)) {
      return false;
    }
  }
  return true;
}

bool PartGraph::append_facing(const Contact& mine, const Cell& beyond, Array<std::uint32_t>& out) {
  const Side facing = opposite(mine.side);
  const std::uint32_t end = beyond.contacts[facing + 1];
  // A binary search for the first that ends after mine starts.
  std::uint32_t first = beyond.contacts[facing];
  for (std::uint32_t past = end; first < past;) {
    const std::uint32_t middle = first + (past - first) / 2;
    if (contacts_[middle].end <= mine.start) {
      first = middle + 1;
    } else {
      past = middle;
    }
  }
  for (std::uint32_t theirs = first; theirs < end && contacts_[theirs].start < mine.end; ++theirs) {
    if (!out.push_back(contacts_[theirs].part)) return false;
    labelling_steps_ += out.size() % links_per_step == 0 ? 1 : 0;
  }
  return true;
}

void PartGraph::measure() {
  constexpr std::size_t most_to_measure_in_turn = 4;
  const Point origin = ground_.origin(cell_.id);
  if (labels_.count() <= most_to_measure_in_turn) {
    for (std::uint32_t i = 0; i < labels_.count(); ++i) {
      const ChunkParts::Extent extent = labels_.extent_of(i);
      Part& part = parts_[cell_.first_part + i];
      part.bounds = {origin + extent.bounds.min, origin + extent.bounds.max};
      part.twice_area = extent.twice_area;
    }
    return;
  }
  for (std::size_t i = 0; i < labels_.edges().size(); ++i) {
    const Edge edge = labels_.edge(i);
    Part& part = parts_[cell_.first_part + labels_.part_of(i)];
    part.bounds.include(origin + edge.a);
    part.bounds.include(origin + edge.b);
    const int sense = (edge.tag.right == no_material ? 1 : 0) - (edge.tag.left == no_material ? 1 : 0);
    part.twice_area += sense * cross(edge.a, edge.b);
  }
}

void PartGraph::put_off_largest_key() {
  std::uint32_t largest = cell_.first_part;
  for (std::uint32_t part = largest + 1; part < cell_.end_part; ++part) {
    if (parts_[part].twice_area > parts_[largest].twice_area) largest = part;
  }
  parts_[largest].awaits_key = true;
  if (labels_.count() == 1) stage_ = Stage::next_anchor;
}

void PartGraph::give_more_keys() {
  const std::size_t first = next_to_key_;
  const std::size_t end = std::min<std::size_t>(first + steps_at_once * keyed_edges_per_step, labels_.edges().size());
  // In a chunk of usual size, the steps of labelling cover this too.
  constexpr std::size_t usual_edges = 128;
  labelling_steps_ += static_cast<std::int64_t>(end > usual_edges ? (end - first) / keyed_edges_per_step : 0);
  const Point origin = ground_.origin(cell_.id);
  for (std::size_t i = first; i < end; ++i) {
    Part& part = parts_[cell_.first_part + labels_.part_of(i)];
    if (!part.awaits_key) part.key += edge_key(labels_.edge(i), origin);
  }
  next_to_key_ = end;
  if (end == labels_.edges().size()) stage_ = Stage::next_anchor;
}

bool PartGraph::add_parts() {
  cell_.first_part = static_cast<std::uint32_t>(parts_.size());
  cell_.end_part = cell_.first_part + labels_.count();
  for (std::uint32_t number = 0; number < labels_.count(); ++number) {
    Part part;
    part.chunk = cell_.id;
    part.number = number;
    if (!parts_.push_back(part)) return false;
  }
  labelling_steps_ += labels_.count() / new_parts_per_step;
  stage_ = settings_.detail == PartDetail::keys ? Stage::keys : Stage::next_anchor;
  if (labels_.count() == 0) return true;
  if (settings_.detail != PartDetail::links) measure();
  if (stage_ == Stage::keys && puts_off_keys_ && labels_.edges().size() <= most_edges_to_put_off) put_off_largest_key();
  for (std::uint32_t part = cell_.first_part; part < cell_.end_part; ++part)
    assert(parts_[part].twice_area > 0 || settings_.detail == PartDetail::links);
  const std::span<const ChunkEdge> edges = labels_.edges();
  const bool any_holds = settings_.holding != MaterialSet();
  for (std::size_t i = 0; any_holds && i < edges.size(); ++i) {
    if (settings_.holding.contains(edges[i].tag.left) || settings_.holding.contains(edges[i].tag.right))
      parts_[cell_.first_part + labels_.part_of(i)].anchored = true;
  }
  return true;
}

bool PartGraph::add_contacts() {
  for (const Side side : all_sides) {
    cell_.contacts[side] = static_cast<std::uint32_t>(contacts_.size());
    for (std::uint32_t i = labels_.first_run(side); i < labels_.first_run(side + 1); ++i) {
      const ChunkEdge& edge = labels_.edges()[i];
      const std::uint32_t part = cell_.first_part + labels_.part_of(i);
      const std::uint32_t next =
          std::exchange(parts_[part].first_contact, static_cast<std::uint32_t>(contacts_.size()));
      if (!contacts_.push_back({along_run(edge.a, side), along_run(edge.b, side), part, next, side})) return false;
    }
  }
  cell_.contacts.back() = static_cast<std::uint32_t>(contacts_.size());
  return true;
}

Result<PartGraph::AnchorRange> PartGraph::anchors_near(ChunkId id) {
  const ChunkId block{id.x >> block_shift, id.y >> block_shift};
  if (const std::uint32_t known = block_index_.find(block); known != no_index) return blocks_[known];
  const Point origin = ground_.origin({block.x * (1 << block_shift), block.y * (1 << block_shift)});
  const std::int32_t side = ground_.chunk_size() << block_shift;
  const Box square{origin, origin + Point{side, side}};
  const std::size_t first = nearby_anchors_.size();
  for (const Shape& anchor : settings_.anchors) {
    if (anchor.bounds().meets(square) && !nearby_anchors_.push_back(&anchor)) return out_of_memory;
  }
  labelling_steps_ += static_cast<std::int64_t>(settings_.anchors.size() / anchors_per_step);
  if (!blocks_.push_back({first, nearby_anchors_.size()}) || !block_index_.add(block)) return out_of_memory;
  return blocks_.back();
}

bool PartGraph::focus_on_next_anchor() {
  const Point origin = ground_.origin(cell_.id);
  const Box square{origin, origin + Point{ground_.chunk_size(), ground_.chunk_size()}};
  while (untried_.first < untried_.end) {
    const std::size_t next = untried_.first++;
    const Shape& anchor = tries_all_anchors() ? settings_.anchors[next] : *nearby_anchors_[next];
    if (!anchor.bounds().meets(square)) continue;
    if (!anchor_contact_.focus(anchor, square)) return false;
    if (anchor_contact_.cover() == AnchorContact::Cover::none) return true;
    stage_ = Stage::marks;
    return std::exchange(cell_.near_anchor, true) || touching_.assign(labels_.count(), 0);
  }
  return finish_cell();
}

bool PartGraph::mark_more() {
  if (!anchor_contact_.mark_more(labels_, touching_)) return false;
  if (anchor_contact_.finished()) stage_ = Stage::next_anchor;
  const bool all_touch = std::find(touching_.begin(), touching_.end(), 0) == touching_.end();
  return !all_touch || finish_cell();
}

bool PartGraph::finish_cell() {
  for (std::uint32_t i = 0; cell_.near_anchor && i < labels_.count(); ++i) {
    if (touching_[i] != 0) parts_[cell_.first_part + i].anchored = true;
  }
  stage_ = Stage::none;
  return cells_.push_back(cell_) && index_.add(cell_.id);
}

}  // namespace karst::detail
