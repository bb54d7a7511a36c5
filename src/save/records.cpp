#include "save/records.hpp"

#include "save/edge_codec.hpp"

namespace karst::detail {
namespace {

// The head of a record: its kind, whether it starts elsewhere than after the last one, and its count.
constexpr unsigned kind_mask = 3;
constexpr unsigned jump_follows = 4;
constexpr unsigned count_shift = 3;

/// It would be the head of a run of no chunks.
constexpr std::uint8_t end_of_records = 0;
/// The longest run that is written. Three bytes hold it, so a save never has more chunks than its size allows.
constexpr std::size_t longest_run = 256;
static_assert(longest_run <= 3 * chunks_per_saved_byte);

constexpr const char* outside_world = "a chunk lies beyond the coordinate limit";

void write_head(ByteWriter& out, const Record& record, ChunkId& cursor) {
  const bool jumps = record.first != cursor;
  out.varint(static_cast<std::uint64_t>(record.count) << count_shift | (jumps ? jump_follows : 0) |
             static_cast<unsigned>(record.kind));
  if (jumps) {
    out.signed_varint(record.first.x - cursor.x);
    out.signed_varint(record.first.y - cursor.y);
  }
  cursor = {record.first.x + record.chunks(), record.first.y};
}

/// The record that starts with the first of the ids.
Record record_for(const State& state, std::span<const ChunkId> ids, SaveKind kind, const ChunkTree* ground) {
  const Chunk& chunk = state.tree.find(ids[0]);
  if (!chunk.uniform()) {
    if (kind == SaveKind::digest || (ground && same_ground(chunk, ground->find(ids[0]))))
      return {RecordKind::hash, ids[0]};
    return {chunk.soft ? RecordKind::layered : RecordKind::plain, ids[0], static_cast<std::int32_t>(chunk.edge_count)};
  }
  std::size_t count = 1;
  while (count < std::min(ids.size(), longest_run) && ids[count] == neighbour(ids[count - 1], high_x) &&
         &state.tree.find(ids[count]) == &chunk)
    ++count;
  return {RecordKind::run, ids[0], static_cast<std::int32_t>(count)};
}

}  // namespace

void write_records(ByteWriter& out, const State& state, std::span<const ChunkId> ids, SaveKind kind,
                   const ChunkTree* ground) {
  EdgeCodec codec(state.chunk_size(), state.allocator);
  ChunkId cursor;
  while (!ids.empty()) {
    const Record record = record_for(state, ids, kind, ground);
    const Chunk& chunk = state.tree.find(record.first);
    ids = ids.subspan(static_cast<std::size_t>(record.chunks()));
    write_head(out, record, cursor);
    if (record.kind == RecordKind::hash) {
      if (!ground) out.fixed(chunk.hash, 8);
      continue;
    }
    out.byte(chunk.base);
    codec.write(out, chunk.edges());
    if (record.kind != RecordKind::layered) continue;
    for (const Chunk* layer : {chunk.soft, chunk.hard}) {
      out.varint(layer->edge_count);
      out.byte(layer->base);
      codec.write(out, layer->edges());
    }
  }
}

void end_records(ByteWriter& out) { out.byte(end_of_records); }

void skip_end_of_records(ByteReader& in) {
  [[maybe_unused]] const std::uint8_t end = in.byte();
  assert(end == end_of_records);
}

bool RecordReader::next(Record& record) {
  if (in_.left() == 0 || (in_.version() > 1 && in_.peek() == end_of_records)) return false;
  record.at = in_.position();
  const auto head = static_cast<std::uint32_t>(in_.varint(INT32_MAX, "a record's count is out of range"));
  record.kind = static_cast<RecordKind>(head & kind_mask);
  record.count = static_cast<std::int32_t>(head >> count_shift);
  record.first = cursor_;
  if ((head & jump_follows) != 0) {
    record.first.x += in_.signed_varint(2 * reach_, outside_world);
    record.first.y += in_.signed_varint(2 * reach_, outside_world);
  }
  if ((record.count == 0) != (record.kind == RecordKind::hash)) in_.refuse("a record has a wrong count", record.at);
  if (started_ && record.first < cursor_) in_.refuse("chunks are repeated or out of order", record.at);
  started_ = true;
  cursor_ = {record.first.x + record.chunks(), record.first.y};
  if (std::min(record.first.x, record.first.y) < -reach_ || cursor_.x > reach_ || cursor_.y >= reach_)
    in_.refuse(outside_world, record.at);
  return in_.ok();
}

}  // namespace karst::detail
