// A `LooseSearch` as bytes and as a checksum. docs/save-format.md lists the fields.
//
// The steps of a task follow from its change, so only that and its position are saved.
#include <algorithm>

#include "core/shared.hpp"
#include "islands/loose/work.hpp"
#include "save/fields.hpp"
#include "save/ground_sequence.hpp"

namespace karst {
namespace detail {
namespace {

/// What a change may have added, in one number: 0 for nothing, and otherwise one more than its origin.
constexpr std::int32_t additions_of(const EditScope& scope) {
  return scope.adds ? 1 + static_cast<std::int32_t>(scope.origin) : 0;
}

class SearchWriter {
 public:
  explicit SearchWriter(ByteWriter& out) : out_(out), grounds_(out) {}

  void write(const LooseQueue* queue) {
    write_list(queue ? queue->reports : std::span<const EditReport>(), &SearchWriter::write_report);
    write_list(queue ? queue->work.tasks : std::span<const LooseTask>(), &SearchWriter::write_task);
    if (queue && !queue->work.fills.empty()) write_fills(queue->work);
  }

 private:
  template <class T>
  void write_list(std::span<const T> list, void (SearchWriter::*write_item)(const T&)) {
    out_.varint(list.size());
    for (const T& item : list) (this->*write_item)(item);
  }
  void write_chunk(const ChunkId& id) { write_point(out_, Point{id.x, id.y}); }
  void write_area(const AreaChange& area) {
    out_.byte(area.material);
    out_.signed_varint(area.twice_area);
  }
  void write_anchor(const Shape& anchor) { write_shape(out_, anchor); }
  void write_part(const PartPlace& part) {
    write_chunk(part.chunk);
    out_.varint(part.number);
  }

  void write_report(const EditReport& report) {
    const EditRecord& record = *report.record.get();
    write_list<ChunkId>(record.changed, &SearchWriter::write_chunk);
    write_list<AreaChange>(record.areas, &SearchWriter::write_area);
    out_.flag(record.knows_before);
    if (record.has_ground) grounds_.write(record.after);
    if (!record.knows_before) return;
    write_ground_before(record);
    out_.varint(static_cast<std::uint64_t>(additions_of(record.scope)));
    for (const bool flag : {record.scope.removes, !record.scope.reach.empty()}) out_.flag(flag);
    if (record.scope.reach.empty()) return;
    write_point(out_, record.scope.reach.min);
    write_point(out_, record.scope.reach.max);
  }

  void write_ground_before(const EditRecord& record) {
    if (out_.summing()) {
      for (std::size_t i = 0; i < record.changed.size(); ++i) out_.fixed(record.before(i).hash, 8);
      return;
    }
    HeldMap before(record.after);
    before.undo(record) ? grounds_.write(*before) : out_.fail(out_of_memory);
  }

  void write_edit(const LooseTask& task) {
    const Change& change = task.change();
    write_report(change.report);
    write_list<Shape>(change.anchors, &SearchWriter::write_anchor);
    write_material_set(out_, change.holding);
  }

  void write_loose_part(const PartBeforeFill& loose) {
    out_.varint(loose.fill);
    write_part(loose.part);
  }

  void write_fills(const LooseWork& work) {
    write_list<LooseTask>(work.fills, &SearchWriter::write_edit);
    write_list<PartBeforeFill>(work.loose_parts, &SearchWriter::write_loose_part);
    for (const LooseTask& task : work.tasks) {
      out_.varint(task.turn.next_fill);
      out_.flag(task.turn.traces);
    }
  }

  void write_task(const LooseTask& task) {
    const Change& change = task.change();
    write_edit(task);
    out_.varint(static_cast<std::uint64_t>(change.falling));
    out_.signed_varint(task.position());
    const LoosePieces& pieces = change.pieces;
    write_list<PartPlace>(pieces.parts, &SearchWriter::write_part);
    if (pieces.parts.empty()) return;
    grounds_.write(*pieces.ground);
    out_.flag(pieces.source.has_value());
    if (!pieces.source) return;
    write_part(*pieces.source);
    grounds_.write(*pieces.source_ground);
  }

  ByteWriter& out_;
  GroundWriter grounds_;
};

class SearchReader {
 public:
  SearchReader(ByteReader& in, const LoadOptions& options, Allocator* allocator)
      : in_(in), allocator_(allocator), grounds_(in, options, allocator) {}

  void read(LooseQueue& queue) {
    queue.reports = read_list<EditReport>([this] { return read_report(false); });
    queue.work.tasks = read_list<LooseTask>([this] { return read_task(); });
    if (in_.ok() && !queue.work.tasks.empty() && in_.left() > 0) read_fills(queue.work);
  }

 private:
  template <class T, class Read>
  Array<T> read_list(Read read_item) {
    Array<T> list(allocator_);
    for (std::size_t left = in_.count(1); left > 0 && in_.ok(); --left) {
      if (!list.push_back(read_item())) in_.fail(out_of_memory);
    }
    return list;
  }
  template <class T>
  T take(Result<T> result) {
    if (!result) in_.fail(result.error());
    return *std::move(result);
  }
  ChunkId read_chunk() {
    const Point place = read_any_point(in_);
    return {place.x, place.y};
  }
  AreaChange read_area() { return {in_.byte(), in_.signed_varint(INT64_MIN, INT64_MAX, "an area is out of range")}; }
  PartPlace read_part() { return {read_chunk(), in_.varint32()}; }

  HeldMap read_ground_like(const ChunkMap& other) {
    const std::size_t at = in_.position();
    HeldMap ground = grounds_.read();
    if (ground->shift != other.shift) in_.refuse("the grounds of one search have different chunk sizes", at);
    return ground;
  }

  EditScope read_scope() {
    const std::size_t at = in_.position();
    const auto additions = in_.varint(additions_of({.origin = Origin::later_state}), "the kind of a change is unknown");
    EditScope scope{Box(), additions > 0, in_.flag(),
                    additions > 0 ? static_cast<Origin>(additions - 1) : Origin::edit};
    if (!in_.flag()) return scope;
    scope.reach = {read_point(in_, 2 * coordinate_limit), read_point(in_, 2 * coordinate_limit)};
    if (scope.reach.min.x > scope.reach.max.x || scope.reach.min.y > scope.reach.max.y)
      in_.refuse("the bounds of an edit are empty", at);
    return scope;
  }

  /// A report that is only lists gets its ground when its task starts.
  EditReport read_report(bool has_started) {
    const std::size_t at = in_.position();
    const Array<ChunkId> chunks = read_list<ChunkId>([this] { return read_chunk(); });
    const Array<AreaChange> areas = read_list<AreaChange>([this] { return read_area(); });
    const bool knows_before = in_.flag();
    if (!knows_before && !has_started) return take(own_lists({chunks, areas}, allocator_));

    const HeldMap after = grounds_.read();
    Array<ChunkId> tidy(allocator_);
    if (!chunks_in_world(*after, chunks, tidy)) in_.fail(out_of_memory);
    if (!std::equal(chunks.begin(), chunks.end(), tidy.begin(), tidy.end()))
      in_.refuse("the chunks of an edit are out of order, or beyond the coordinate limit", at);
    if (!in_.ok()) return {};
    if (!knows_before) return take(report_on_chunks(*after, {chunks, areas}));
    const HeldMap before = read_ground_like(*after);
    const EditScope scope = read_scope();
    return in_.ok() ? take(report_of_step(*before, *after, chunks, areas, scope)) : EditReport{};
  }

  LoosePieces read_pieces(const ChunkMap& searched) {
    const std::size_t at = in_.position();
    LoosePieces pieces{.parts = read_list<PartPlace>([this] { return read_part(); })};
    if (pieces.parts.empty()) return pieces;
    if (!std::is_sorted(pieces.parts.begin(), pieces.parts.end())) in_.refuse("parts are out of order", at);
    pieces.ground = read_ground_like(searched);
    if (!in_.flag()) return pieces;
    pieces.source = read_part();
    pieces.source_ground = read_ground_like(searched);
    if (pieces.source_ground->tree.find(pieces.source->chunk).empty()) in_.refuse("pieces come from no ground", at);
    return pieces;
  }

  Array<Shape> read_anchors() {
    return read_list<Shape>([this] { return read_shape(in_, allocator_); });
  }

  LooseTask read_fill() {
    const EditReport report = read_report(true);
    const Array<Shape> anchors = read_anchors();
    const MaterialSet holding = read_material_set(in_);
    return in_.ok() ? take(LooseTask::start(report, anchors, holding, Falling::usual)) : LooseTask();
  }

  void read_fills(LooseWork& work) {
    const std::size_t at = in_.position();
    work.fills = read_list<LooseTask>([this] { return read_fill(); });
    if (work.fills.empty()) return in_.refuse("the list of fills is empty", at);
    const auto count = static_cast<std::int32_t>(work.fills.size());
    const auto read_number = [this](std::int32_t most) {
      return static_cast<std::uint32_t>(in_.varint(most, "there is no such fill"));
    };
    work.loose_parts = read_list<PartBeforeFill>([&] {
      const std::size_t start = in_.position();
      const PartBeforeFill loose{read_number(count - 1), read_part()};
      if (in_.ok() && !is_possible(loose.part, work.fills[loose.fill].change().record().after.shift))
        in_.refuse("no ground has such a part", start);
      return loose;
    });
    for (LooseTask& task : work.tasks) task.turn = {read_number(count), in_.flag()};
  }

  LooseTask read_task() {
    const EditReport report = read_report(true);
    const Array<Shape> anchors = read_anchors();
    const MaterialSet holding = read_material_set(in_);
    const std::size_t at = in_.position();
    const Falling falling = in_.choice(Falling::unless_joined, "the rule for what falls is unknown");
    const std::int64_t position = in_.signed_varint(-1, INT64_MAX / 2, "the number of steps is out of range");
    if (!in_.ok()) return {};
    LoosePieces pieces = read_pieces(report.record.get()->after);
    if (falling == Falling::unless_joined ? pieces.parts.empty() : pieces.source.has_value())
      in_.refuse("the rule for what falls does not suit the pieces", at);
    LooseTask task = take(LooseTask::start(report, anchors, holding, falling, position));
    if (in_.ok()) task.look_for(std::move(pieces));
    return task;
  }

  ByteReader& in_;
  Allocator* allocator_;
  GroundReader grounds_;
};

}  // namespace
}  // namespace detail

std::uint64_t LooseSearch::checksum() const {
  return detail::sum_part(SaveKind::loose_search,
                          [this](detail::ByteWriter& out) { detail::SearchWriter(out).write(queue_); });
}

Result<Array<std::uint8_t>> LooseSearch::save() const {
  KARST_TRY(status());
  return detail::save_part(SaveKind::loose_search, allocator_,
                           [this](detail::ByteWriter& out) { detail::SearchWriter(out).write(queue_); });
}

Status LooseSearch::load(ListView<std::uint8_t> bytes, const LoadOptions& options) {
  KARST_TRY(status());
  KARST_TRY(bytes.status());
  LooseSearch loaded(allocator_);
  loaded.queue_ = detail::create<detail::LooseQueue>(allocator_, allocator_);
  if (!loaded.queue_) return detail::out_of_memory;
  detail::ByteReader in(SaveKind::loose_search, bytes);
  detail::SearchReader(in, options, allocator_).read(*loaded.queue_);
  KARST_TRY(in.finish());
  for (const detail::LooseTask& task : loaded.queue_->work.tasks) {
    if (!task.catch_up()) return detail::out_of_memory;
  }
  return restore(loaded);
}

}  // namespace karst
