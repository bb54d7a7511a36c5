// The ground as a graph: a node for each connected part of a chunk, and a link where two share a length of a seam.
// Chunks are labelled when they are first reached, so a search pays only for what it visits.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/errors.hpp"
#include "islands/anchor_contact.hpp"
#include "islands/chunk_index.hpp"
#include "karst/islands.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// A part by its number in `ChunkParts`.
struct PartPlace {
  ChunkId chunk;
  std::uint32_t number = 0;

  friend constexpr auto operator<=>(const PartPlace&, const PartPlace&) = default;
};

/// Whether ground with chunks of 2^shift units could have such a part.
bool is_possible(const PartPlace& place, int shift);
/// For parts that are possible in one ground. Long lists take time in proportion to their length.
[[nodiscard]] bool sort_places(Array<PartPlace>& places);

struct Part : PartPlace {
  std::int64_t twice_area = 0;
  Box bounds;
  /// A hash of its outline and materials that does not depend on where straight edges are split.
  std::uint64_t key = 0;
  /// See `PartGraph::put_off_largest_keys`.
  bool awaits_key = false;
  /// Whether it meets one of the graph's anchors, or has a material that holds.
  bool anchored = false;
  std::uint32_t first_contact = no_index;
  /// The search's own: which island or side it has been given to.
  std::uint32_t owner = no_index;
};

/// Adds a part to what is known of its island.
void include(Island& island, const Part& part);
/// Adds the parts of another.
void include(Island& island, const Island& more);
void sort_largest_first(Array<Island>& islands);

/// Replaces `out` with a caller's chunks in order, without repeats and without those beyond the coordinate limit.
[[nodiscard]] bool chunks_in_world(const ChunkMap& ground, std::span<const ChunkId> chunks, Array<ChunkId>& out);

/// How much a graph works out about each part. Less is quicker.
enum class PartDetail : std::uint8_t {
  links,     ///< Neither its area nor its bounds.
  measures,  ///< Its exact area and bounds.
  keys,      ///< Its key too, without which its island cannot be detached.
};

struct GraphSettings {
  std::span<const Shape> anchors;
  /// The materials that anchor their parts.
  MaterialSet holding;
  PartDetail detail = PartDetail::keys;
};

class PartGraph {
 public:
  /// A labelled chunk. Its parts are numbered from `first_part` in the order of `ChunkParts`.
  struct Cell {
    ChunkId id;
    std::uint32_t first_part = 0;
    std::uint32_t end_part = 0;
    /// Where each side's contacts start, and where the last side's end.
    std::array<std::uint32_t, 5> contacts{};
    /// Whether an anchor shape may meet its square.
    bool near_anchor = false;
  };

  PartGraph(const ChunkMap& ground, const GraphSettings& settings) : PartGraph(ground, settings, ground.allocator) {}
  PartGraph(const ChunkMap& ground, const GraphSettings& settings, Allocator* allocator);

  Result<Cell> cell(ChunkId id);
  /// Null for a chunk that has not been labelled.
  [[nodiscard]] const Cell* labelled_cell(ChunkId id) const {
    const std::uint32_t number = index_.find(id);
    return number == no_index ? nullptr : &cells_[number];
  }
  /// A key is costly, and the largest part of a chunk seldom needs its own. While this is on, it awaits `give_key`,
  /// unless its chunk is crowded.
  void put_off_largest_keys(bool on) { puts_off_keys_ = on; }
  /// To a part that awaits it. This labels its chunk again.
  [[nodiscard]] bool give_key(std::uint32_t part);
  /// Labels a chunk that is not yet in the graph, with this in place of what the ground has there.
  /// Like `try_neighbours` it may stop part-way and give false. Then repeat the call, and label no other chunk
  /// meanwhile.
  Result<bool> try_add_cell(ChunkId id, const Chunk& chunk) {
    return add_cell(id, chunk, labelling_steps() + steps_at_once);
  }
  /// Of the chunk that was labelled last.
  [[nodiscard]] const ChunkParts& labels() const { return labels_; }
  /// The work of labelling so far, in the steps that a search's budget counts.
  [[nodiscard]] std::int64_t labelling_steps() const {
    return labelling_steps_ + labels_.steps() + anchor_contact_.steps();
  }
  /// Labelling a chunk adds parts, and moves the others.
  Part& operator[](std::uint32_t part) { return parts_[part]; }
  [[nodiscard]] std::size_t size() const { return parts_.size(); }

  [[nodiscard]] bool append_places(std::span<const std::uint32_t> parts, Array<PartPlace>& out) const;

  /// Replaces `out` with the parts that are linked to one. Some may be listed twice.
  [[nodiscard]] bool neighbours(std::uint32_t part, Array<std::uint32_t>& out) {
    return list_neighbours(part, out, INT64_MAX).ok();
  }
  /// The same, unless it stops while labelling a costly chunk. It then gives false, and is to be called again.
  Result<bool> try_neighbours(std::uint32_t part, Array<std::uint32_t>& out) {
    return list_neighbours(part, out, labelling_steps() + steps_at_once);
  }
  /// The same within the chunks that are labelled. `leads_on` says whether it lies along another that has ground.
  [[nodiscard]] bool labelled_neighbours(std::uint32_t part, Array<std::uint32_t>& out, bool& leads_on);

  /// Gives `owner` to an unowned part and those connected to it, and lists them in `members`, for as long as
  /// go_on(island so far) holds and no other owner's part is met. `whole` says whether it reached them all.
  struct Flood {
    Island island;
    bool whole = false;
  };
  template <class GoOn>
  Result<Flood> flood(std::uint32_t seed, std::uint32_t owner, Array<std::uint32_t>& members, GoOn&& go_on);

 private:
  /// A stretch of a chunk's side that a part lies along.
  struct Contact {
    std::int32_t start;
    std::int32_t end;
    std::uint32_t part;
    std::uint32_t next;  ///< Of the same part.
    Side side;
  };

  /// A stretch of `nearby_anchors_`.
  struct AnchorRange {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// What the chunk that is being added needs next.
  enum class Stage : std::uint8_t { none, labels, keys, next_anchor, marks };

  /// These stop once `labelling_steps` is beyond a limit, and say whether they are done.
  Result<bool> list_neighbours(std::uint32_t part, Array<std::uint32_t>& out, std::int64_t limit);
  Result<bool> add_cell(ChunkId id, const Chunk& chunk, std::int64_t limit);

  [[nodiscard]] bool append_facing(const Contact& mine, const Cell& beyond, Array<std::uint32_t>& out);
  [[nodiscard]] bool start_cell(ChunkId id, const Chunk& chunk);
  [[nodiscard]] bool advance_cell();
  [[nodiscard]] bool add_parts();
  [[nodiscard]] bool add_contacts();
  void measure();
  void put_off_largest_key();
  void give_more_keys();
  /// With so few, a chunk need not look up those near it.
  [[nodiscard]] bool tries_all_anchors() const { return settings_.anchors.size() <= 8; }
  Result<AnchorRange> anchors_near(ChunkId id);
  [[nodiscard]] bool focus_on_next_anchor();
  [[nodiscard]] bool mark_more();
  [[nodiscard]] bool finish_cell();

  const ChunkMap& ground_;
  GraphSettings settings_;
  bool puts_off_keys_ = false;
  std::int64_t labelling_steps_ = 0;
  PagedArray<Cell> cells_;
  ChunkIndex index_;  ///< Into `cells_`.
  PagedArray<Part> parts_;
  PagedArray<Contact> contacts_;
  ChunkParts labels_;
  /// What `labels_` describes, if that is a uniform chunk.
  const Chunk* labelled_uniform_ = nullptr;
  /// The cell that is being added, the first of its edges that is in no key yet, and the anchors that it has yet to
  /// try.
  Stage stage_ = Stage::none;
  Cell cell_;
  std::size_t next_to_key_ = 0;
  AnchorRange untried_;
  /// The anchors that meet each square block of chunks which has been reached, so that a chunk need not try them all.
  ChunkIndex block_index_;  ///< Into `blocks_`.
  Array<AnchorRange> blocks_;
  PagedArray<const Shape*> nearby_anchors_;
  AnchorContact anchor_contact_;
  Array<std::uint8_t> touching_;
  Array<std::uint32_t> linked_;
};

template <class GoOn>
Result<PartGraph::Flood> PartGraph::flood(std::uint32_t seed, std::uint32_t owner, Array<std::uint32_t>& members,
                                          GoOn&& go_on) {
  Flood result;
  members.clear();
  if (!members.push_back(seed)) return out_of_memory;
  parts_[seed].owner = owner;
  for (std::size_t i = 0; i < members.size(); ++i) {
    include(result.island, parts_[members[i]]);
    if (!go_on(result.island)) return result;
    if (!neighbours(members[i], linked_)) return out_of_memory;
    for (const std::uint32_t next : linked_) {
      if (parts_[next].owner == owner) continue;
      if (parts_[next].owner != no_index) return result;
      parts_[next].owner = owner;
      if (!members.push_back(next)) return out_of_memory;
    }
  }
  result.whole = true;
  return result;
}

}  // namespace karst::detail
