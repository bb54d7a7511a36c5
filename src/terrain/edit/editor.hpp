// The inside of a Terrain: its state, and the memory that edits reuse.
#pragma once

#include "terrain/edit/edit_stager.hpp"
#include "terrain/edit_record.hpp"
#include "terrain/provenance/laying.hpp"

namespace karst::detail {

struct Editor {
  /// Retains what the state points to.
  explicit Editor(const State& start);
  ~Editor();

  /// Puts the stager's staged chunks, whose ids ascend, into the state with the next revision, and reports them.
  /// If that fails it discards them.
  Result<EditReport> commit(const EditScope& scope = {});
  /// The same for chunks that were staged in any order, and with no report: it only lists them in `changed`, in no
  /// order and perhaps twice.
  [[nodiscard]] bool commit_unreported();
  /// Reports `changed`, which it uses up, as the step from one state to another.
  Result<EditReport> report_between(const State& earlier, const State& later, const EditScope& scope);
  /// Drops the state for another, which it retains. Revisions go on from the later of the two.
  void adopt(const State& other);

  State state;
  EditStager stager;
  /// For the other threads of a batch.
  Array<EditStager*> more_stagers;
  Array<ChunkId> changed;
  LayingRecorder laying;
  EditRecorder recorder;

 private:
  /// Fills `slots_`, and appends their ids to a list that has room for them.
  bool find_slots(Array<ChunkId>& ids);
  /// Puts the staged chunks into their slots, which cannot fail. A record, if there is one, takes over the chunks that
  /// were there, and is told the areas.
  void install(EditRecord* record);

  Array<Slot*> slots_;  ///< For each staged chunk, and then for each beside them.
};

/// Checks an edit's material and gives the shape that it works with: its own, or `made`, which is that snapped, and
/// grown if it is a hairline.
Result<const Shape*> prepare_brush(const State& state, const CheckedEdit& work, Shape& made);

/// Prepares, stages and commits one edit.
Result<EditReport> apply_edit(Terrain& terrain, const CheckedEdit& given);

/// Notes the material that an edit which changed something has put down.
void note_use(State& state, const CheckedEdit& work);

}  // namespace karst::detail
