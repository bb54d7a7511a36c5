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

class LockstepSearch {
 public:
  struct Found {
    Island island;
    /// `charged()` before the step that found it, or -1 if that step was free.
    std::int64_t when = 0;
    std::uint32_t side = 0;
    /// Whether it is known to have had an anchor before the change.
    bool was_held = false;
    /// A part of the old chunks that it comes from, if there is one.
    std::optional<PartPlace> source;
    std::uint32_t part_count = 0;
  };

  /// It keeps a reference to the change.
  LockstepSearch(const Change& change, PartDetail detail, Allocator* allocator);

  /// Takes the free steps, and then others for as long as fewer than `limit` have been charged.
  /// When memory runs out it returns false, and cannot go on.
  [[nodiscard]] bool advance(std::int64_t limit);

  [[nodiscard]] bool finished() const { return stage_ == Stage::finished; }
  /// What `Found::when` would be for the last step.
  [[nodiscard]] std::int64_t last_step() const { return when_; }
  /// The steps in the changed chunks, up to an allowance, are free. All others count against the budget.
  [[nodiscard]] std::int64_t free_steps() const { return free_steps_; }
  [[nodiscard]] std::int64_t charged() const { return steps() - free_steps_; }
  /// In the order in which they were found.
  [[nodiscard]] std::span<const Found> found() const { return found_; }
  [[nodiscard]] bool append_parts(const Found& found, Array<PartPlace>& out);
  /// Appends the island's chunks in or beside which another ground differs from the one that is searched, in no order
  /// and with repeats. Costs the island or the edits between the two grounds, whichever is less.
  [[nodiscard]] bool append_disturbed(const Found& found, const ChunkMap& other, Array<ChunkId>& out);
  /// Once it has finished: whether it spared pieces for being joined to other ground, which need an anchor after all.
  [[nodiscard]] bool spared_too_much() const { return rejoining_ && rejoining_->had_anchor(); }

 private:
  /// Each changed chunk passes through the first three in turn, so that a crowded one can be shared among calls.
  enum class Stage : std::uint8_t {
    label,
    label_before,
    pair_parts,
    join_families,
    join_sides,
    take_turns,
    look_for_lost_anchor,
    finished
  };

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
    bool anchored = false;
    /// Twice the area of its largest side so far, and of the largest that has ended.
    std::int64_t largest = 0;
    std::int64_t largest_ended = 0;
    /// One of its parts in `before_`.
    std::uint32_t old_part = no_index;
  };

  [[nodiscard]] std::int64_t steps() const {
    return visits_ + graph_.labelling_steps() + before_.labelling_steps() + match_.steps() +
           (rejoining_ ? rejoining_->labelling_steps() : 0);
  }
  [[nodiscard]] bool step();
  [[nodiscard]] bool find_next_step();

  [[nodiscard]] bool label(std::size_t index);
  [[nodiscard]] bool label_before(std::size_t index);
  [[nodiscard]] bool inherit_once_paired(std::size_t index);
  [[nodiscard]] bool group_by_chunks(const PartGraph::Cell& cell);
  [[nodiscard]] bool join_family(std::uint32_t old_part);
  [[nodiscard]] bool join_side(std::uint32_t part);
  [[nodiscard]] bool start_turns();
  [[nodiscard]] bool take_turn(std::uint32_t side);
  [[nodiscard]] bool look_for_lost_anchor();
  void spare_as_joined(std::uint32_t side);
  [[nodiscard]] bool spared_a_piece();

  [[nodiscard]] bool loses_every_free_side(const Family& family) const;
  [[nodiscard]] bool has_part_in(std::uint32_t side, ChunkId chunk);
  [[nodiscard]] bool searching(std::uint32_t side);
  [[nodiscard]] bool end_side(std::uint32_t side);
  [[nodiscard]] bool report(std::uint32_t side);
  [[nodiscard]] bool report_sure_falls();
  [[nodiscard]] bool report_all_but_survivors();

  [[nodiscard]] std::uint32_t add_family(Family family);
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
  Array<SearchSide> sides_;
  Array<Family> families_;
  /// By changed chunk, if the old chunks are not known.
  Array<std::uint32_t> chunk_families_;
  PagedArray<PartLinks> links_;
  Array<std::uint32_t> linked_;
  /// The sides of this round. Those that go on to the next are gathered at its start.
  Array<std::uint32_t> turns_;
  std::size_t kept_turns_ = 0;
  /// Sides that have ended, but may yet be the largest of a family that was afloat.
  Array<std::uint32_t> undecided_;
  Array<Found> found_;
  /// Only under `Falling::unless_joined`.
  std::optional<Rejoining> rejoining_;

  Stage stage_ = Stage::label;
  /// The chunk, part or turn that the stage takes next.
  std::uint32_t next_ = 0;
  std::int64_t visits_ = 0;
  std::int64_t free_steps_ = 0;
  std::int64_t when_ = -1;
};

}  // namespace karst::detail
