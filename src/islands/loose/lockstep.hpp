// The search for loose ground, as a machine that can stop after any step.
//
// Each part of a changed chunk starts a *side*. Sides take one step each in turn, merge when they meet, and stop at an
// anchor. A side that runs out of parts has *ended*, and is a whole island with no anchor.
//
// Sides that were one piece of ground before the change form a *family*. If that piece was anchored, away from the
// change, one of its sides still is; if it was afloat, its largest side stays. Either way, once the last open side is
// larger than all that have ended, they fall and it stays, so it need not be searched further. No outcome therefore
// depends on the order of the steps, or on where the chunks lie.
#pragma once

#include "islands/loose/change.hpp"
#include "islands/loose/part_match.hpp"
#include "islands/loose/rejoining.hpp"

namespace karst::detail {

/// The steps in the changed chunks of a report are free up to this many, which is enough for a blast 1,000 px across.
inline constexpr std::int64_t most_free_steps = 2048;

class LockstepSearch {
 public:
  struct Found {
    Island island;
    /// `steps()` before the step that found it. No two have the same.
    std::int64_t when = 0;
    std::uint32_t side = 0;
    /// Whether it is known to have had an anchor before the change.
    bool was_held = false;
    /// A part of the old chunks that it comes from, if that ground went on beyond them.
    std::optional<PartPlace> source;
    std::uint32_t part_count = 0;
  };

  /// It keeps a reference to the change.
  LockstepSearch(const Change& change, PartDetail detail, Allocator* allocator);

  /// Takes steps for as long as it has counted fewer than `limit`, and found fewer than `most_found` islands.
  /// When memory runs out it returns false, and cannot go on.
  [[nodiscard]] bool advance(std::int64_t limit, std::size_t most_found = SIZE_MAX);
  /// The same until it leaves the changed chunks, or has counted `most_free_steps`. `free_steps` then holds.
  [[nodiscard]] bool take_free_steps();

  [[nodiscard]] bool finished() const { return stage_ == Stage::finished; }
  /// What `Found::when` would be for the last step.
  [[nodiscard]] std::int64_t last_step() const { return when_; }
  [[nodiscard]] std::int64_t free_steps() const { return free_steps_; }
  /// All work so far.
  [[nodiscard]] std::int64_t steps() const {
    return glances_ / glances_per_step + graph_.labelling_steps() + before_.labelling_steps() + match_.steps() +
           (rejoining_ ? rejoining_->labelling_steps() : 0);
  }
  /// In the order in which they were found.
  [[nodiscard]] const PagedArray<Found>& found() const { return found_; }
  /// How many were found before a step.
  [[nodiscard]] std::size_t found_before(std::int64_t step) const;
  [[nodiscard]] bool append_parts(const Found& found, Array<PartPlace>& out);
  /// Appends the island's chunks in or beside which another ground differs from the one that is searched, in no order
  /// and with repeats. Costs the island or the edits between the two grounds, whichever is less.
  [[nodiscard]] bool append_disturbed(const Found& found, const ChunkMap& other, Array<ChunkId>& out);
  /// Once it has finished: whether it spared pieces for being joined to other ground, which need an anchor after all.
  [[nodiscard]] bool spared_too_much() const { return rejoining_ && rejoining_->had_anchor(); }

 private:
  /// Each changed chunk passes through the first three in turn. Each round of turns comes after a judging of the sides
  /// that have ended.
  enum class Stage : std::uint8_t {
    label,
    label_before,
    pair_parts,
    join_families,
    join_sides,
    start_turns,
    judge,
    take_turns,
    choose_survivors,
    look_for_lost_anchor,
    finished
  };

  /// A glance is a look at one side, part or pair that follows no link.
  static constexpr std::int64_t glances_per_step = 16;

  /// A list through one of the members of `PartLinks`.
  struct PartList {
    std::uint32_t head = no_index;
    std::uint32_t tail = no_index;
  };
  struct PartLinks {
    std::uint32_t next_waiting = no_index;
    std::uint32_t next_member = no_index;
  };

  struct SearchSide {
    std::uint32_t parent = 0;  ///< For union-find. The rest holds only in a root.
    std::uint32_t family = 0;
    PartList waiting;
    PartList members;
    Island island;  ///< Its key may be incomplete.
    /// Whether it counts as anchored under `Falling::unless_joined`. This stays with the side when it is merged.
    bool joined = false;

    [[nodiscard]] bool ended() const { return !island.anchored && waiting.head == no_index; }
  };

  struct Family {
    std::uint32_t parent = 0;  ///< For union-find. The rest holds only in a root.
    std::uint32_t open_sides = 0;
    std::uint32_t ended_sides = 0;
    bool touched = false;
    /// Whether any of it was there before.
    bool old = false;
    /// Whether it had an anchor in the changed chunks, which the change may have taken.
    bool was_held = false;
    /// Whether it went on beyond them, where it may have had one.
    bool led_on = false;
    bool anchored = false;
    /// Twice the area of its largest side so far, and of the largest that has ended.
    std::int64_t largest = 0;
    std::int64_t largest_ended = 0;
    /// One of its parts in `before_`.
    std::uint32_t old_part = no_index;
    /// Of its equally large sides so far, the one that stays.
    std::uint32_t survivor = no_index;
  };

  [[nodiscard]] bool is_free() const { return in_changed_chunks_ && steps() < most_free_steps; }
  [[nodiscard]] bool step();
  [[nodiscard]] bool work_on_stage();
  void find_next_step();
  /// Lets the next step go on with the chunk or turn of this one. It passes on whether memory has lasted.
  [[nodiscard]] bool repeat_step(bool has_memory) {
    --next_;
    return has_memory;
  }

  [[nodiscard]] bool label(std::size_t index);
  [[nodiscard]] bool label_before(std::size_t index);
  [[nodiscard]] bool inherit_once_paired(std::size_t index);
  [[nodiscard]] bool group_by_chunks(const PartGraph::Cell& cell);
  [[nodiscard]] bool join_family(std::uint32_t old_part);
  [[nodiscard]] bool join_side(std::uint32_t part);
  [[nodiscard]] bool start_turn(std::uint32_t side);
  [[nodiscard]] bool take_turn(std::uint32_t side);
  [[nodiscard]] bool look_for_lost_anchor();
  void spare_as_joined(std::uint32_t side);
  [[nodiscard]] bool spared_a_piece();

  [[nodiscard]] bool loses_every_free_side(const Family& family) const;
  [[nodiscard]] bool has_part_in(std::uint32_t side, const PartGraph::Cell& cell);
  [[nodiscard]] bool searching(std::uint32_t side);
  [[nodiscard]] bool end_side(std::uint32_t side);
  void judge(std::uint32_t side);
  void choose_survivor(std::uint32_t side);
  void start_report(std::uint32_t side);
  [[nodiscard]] bool report_next_part();

  /// It becomes the last of `families_`.
  [[nodiscard]] bool add_family(Family family);
  Family& family_of(std::uint32_t side);
  void merge_families(std::uint32_t a, std::uint32_t b);
  void merge_sides(std::uint32_t keeper, std::uint32_t other);
  void note_growth(std::uint32_t side);
  void append(PartList& list, PartList more, std::uint32_t PartLinks::*next);

  const Change& change_;
  const EditRecord& record_;
  PartGraph graph_;
  /// The changed chunks as they were. The `owner` of its parts is their family.
  PartGraph before_;
  PartMatch match_;
  /// Side i starts at part i, since the changed chunks are labelled first.
  PagedArray<SearchSide> sides_;
  PagedArray<Family> families_;
  /// By changed chunk, if the old chunks are not known.
  Array<std::uint32_t> chunk_families_;
  PagedArray<PartLinks> links_;
  Array<std::uint32_t> linked_;
  /// The sides of this round.
  Array<std::uint32_t> turns_;
  /// Sides that have ended, but may yet be the largest of a family that was afloat.
  Array<std::uint32_t> undecided_;
  /// A pass over either list gathers the sides that stay in it at its start. So many are there.
  std::size_t kept_ = 0;
  /// An island that falls, while its parts are summed up, and the next of those. The stage waits for that.
  Found report_;
  std::uint32_t next_to_report_ = no_index;
  PagedArray<Found> found_;
  /// Only under `Falling::unless_joined`.
  std::optional<Rejoining> rejoining_;

  Stage stage_ = Stage::label;
  /// The chunk, part, side or turn that the stage takes next.
  std::uint32_t next_ = 0;
  bool in_changed_chunks_ = true;
  std::int64_t glances_ = 0;
  std::int64_t free_steps_ = 0;
  std::int64_t when_ = -1;
};

}  // namespace karst::detail
