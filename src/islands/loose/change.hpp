// What a search for loose ground starts from: the chunks that changed, as they were, and what it may take for granted.
#pragma once

#include <span>

#include "islands/part_graph.hpp"
#include "terrain/edit_record.hpp"

namespace karst::detail {

/// Which of the islands that a change touched, and that have no anchor now, are loose.
enum class Falling : std::uint8_t {
  /// Those that had one. Of what is left of ground that was afloat, the largest piece stays.
  usual,
  /// The same, but no piece stays of ground that was cut in two: a later edit may have taken its anchor.
  every_piece,
  /// All of them.
  all,
};

struct ReplacedChunk {
  ChunkId id;
  const Chunk* before;
};

struct Change {
  explicit Change(Allocator* allocator) : chunks(allocator), marked(allocator) {}

  /// In order. The caller keeps the old chunks alive.
  Array<ReplacedChunk> chunks;
  /// False for a report that a caller put together. Then all ground in the chunks counts as touched.
  bool knows_before = true;
  /// Only for such a report: whether its areas show that anchoring material was lost.
  bool lost_anchor = false;
  /// Ground that differs only beyond this box was not touched.
  Box reach;
  bool may_add = false;
  /// Whether ground that is new and joins nothing is loose. If not, it comes from some later edit.
  bool new_ground_falls = false;
  Falling falling = Falling::usual;
  /// If there are any, these parts of the old chunks are the touched ones, whatever has changed. In order.
  Array<PartPlace> marked;
};

/// Whether a report comes with the chunks that it replaced, and they fit this terrain.
bool has_record(const State& state, const EditReport& report);

/// Whether some other edit has removed ground since the first of the reports, in a level that has anchors. The ground
/// as it is then does not tell what was afloat from what that edit has set free.
bool may_have_lost_anchors(const State& state, std::span<const EditReport> reports, std::span<const Shape> anchors);

/// The one change that reports make together, oldest first. Either all have records, or none.
[[nodiscard]] bool describe_change(const State& state, std::span<const EditReport> reports,
                                   std::span<const Shape> anchors, bool was_anchored, Change& out);

/// A quick test that most craters pass: the reports only remove ground, clear of all anchors, and what they touched is
/// still connected within their chunks. If so, it gives the steps that it took; if it cannot tell, -1.
Result<std::int64_t> prove_nothing_loose(const State& state, std::span<const EditReport> reports,
                                         std::span<const Shape> anchors);

}  // namespace karst::detail
