// All that one search for loose ground depends on. It does not change while the search runs.
#pragma once

#include <optional>

#include "islands/part_graph.hpp"
#include "terrain/history/held_map.hpp"

namespace karst::detail {

/// Which of the islands that a change touched, and that have no anchor after it, are loose.
enum class Falling : std::uint8_t {
  /// Those that had one, and those that an edit has made. Of what is left of ground that was afloat, the largest piece
  /// stays.
  usual,
  /// All of them.
  all,
  /// All but those that have been joined to other old ground than the `LoosePieces`.
  unless_joined,
};

/// Islands that one search found, but that later edits have come near. Another looks for what is left of them.
struct LoosePieces {
  /// Where they were found, and all their parts there, in order.
  HeldMap ground;
  Array<PartPlace> parts;
  /// Set if it is not known whether they had an anchor: a part of what they were cut from, in the ground before that
  /// cut.
  std::optional<PartPlace> source;
  HeldMap source_ground;
};

struct Change {
  explicit Change(Allocator* allocator) : pieces{.parts = Array<PartPlace>(allocator)}, anchors(allocator) {}

  /// It has the ground that is searched. If it does not know the old chunks, all ground in them counts as touched.
  [[nodiscard]] const EditRecord& record() const { return *report.record.get(); }
  [[nodiscard]] bool has_anchors() const { return !anchors.empty() || holding != MaterialSet(); }

  /// If there are any, they are the ground that was touched, whatever has changed. The report has its old chunks from
  /// their ground, which may be of another allocator. So they come first, and are the last to let go of those.
  LoosePieces pieces;
  EditReport report;
  Array<Shape> anchors;
  /// The materials that anchor their islands.
  MaterialSet holding;
  Falling falling = Falling::usual;
};

/// Ground that differs only beyond this box was not touched.
Box reach_of(const EditRecord& record);

/// Whether a record's areas show that some of these materials was lost.
bool loses_any(const EditRecord& record, const MaterialSet& materials);

/// For a report that is only lists, one of the same chunks in the ground as it is now.
Result<EditReport> report_on_chunks(const ChunkMap& now, const EditReport& lists);

/// A report of the step from one ground to another, as far as it lies in some chunks, which ascend.
Result<EditReport> report_of_step(const ChunkMap& before, const ChunkMap& after, std::span<const ChunkId> chunks,
                                  std::span<const AreaChange> areas, const EditScope& scope);

}  // namespace karst::detail
