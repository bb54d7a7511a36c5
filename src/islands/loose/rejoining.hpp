// What a search for the remains of `LoosePieces` asks about the past, in case an edit has joined them to other ground.
//
// Such a piece shares that ground's fate, so that mending a cut in floating land does not bring all of it down. But one
// that had an anchor needs one again. The search that found it mostly had no need to learn which it was.
#pragma once

#include "islands/loose/change.hpp"
#include "islands/loose/part_match.hpp"

namespace karst::detail {

class Rejoining {
 public:
  /// It keeps a reference to the change.
  Rejoining(const Change& change, Allocator* allocator);

  enum class Answer : std::uint8_t { no, yes, ask_again };
  /// Whether a part of the ground that is searched holds any that was there when the pieces were found, and was none of
  /// theirs. It is not in one of the change's chunks.
  Result<Answer> holds_other_ground(PartPlace part);

  /// Visits one more part of what the pieces were cut from, and says whether to go on.
  Result<bool> look_for_anchor();
  [[nodiscard]] bool had_anchor() const { return had_anchor_; }

  [[nodiscard]] std::int64_t labelling_steps() const {
    return earlier_.steps() + later_.steps() + match_.steps() + source_.labelling_steps();
  }

 private:
  const Change& change_;
  ChunkParts earlier_;
  ChunkParts later_;
  PartMatch match_;
  /// The chunk that those three are about, and whether the match has started.
  std::optional<ChunkId> chunk_;
  bool is_matched_ = false;

  PartGraph source_;
  /// The parts of `source_` that have been reached, and how many of them have been visited.
  Array<std::uint32_t> reached_;
  std::size_t visited_ = 0;
  Array<std::uint32_t> linked_;
  bool had_anchor_ = false;
};

}  // namespace karst::detail
