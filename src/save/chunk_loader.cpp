#include "save/chunk_loader.hpp"

#include "chunk/overlay/layers.hpp"
#include "core/errors.hpp"
#include "save/edge_codec.hpp"
#include "save/layer_check.hpp"
#include "save/records.hpp"
#include "terrain/edit/editor.hpp"

namespace karst::detail {
namespace {

class ChunkLoader {
 public:
  ChunkLoader(ByteReader& in, Terrain& terrain, const ChunkTree* ground)
      : in_(in),
        terrain_(terrain),
        ground_(ground),
        state_(TerrainAccess::state(terrain)),
        codec_(state_.chunk_size(), state_.allocator),
        check_(state_.allocator),
        visible_(state_.allocator),
        soft_(state_.allocator),
        hard_(state_.allocator),
        batch_(state_.allocator) {}

  Status load(const Record& record) {
    if (record.kind == RecordKind::hash && ground_)
      return write(as_rewrite(record.first, ground_->find(record.first)), 1);
    if (record.kind == RecordKind::hash) in_.refuse("a record holds a hash in place of ground", record.at);
    ChunkRewrite chunk{record.first, read_layer(record, record.kind == RecordKind::run ? 0 : record.count, visible_)};
    if (record.kind == RecordKind::layered) {
      const auto count = [this] { return in_.varint(INT32_MAX, "a layer's count is out of range"); };
      const Layer soft = read_layer(record, count(), soft_);
      chunk.layers = ChunkRewrite::Layers{soft, read_layer(record, count(), hard_)};
    }
    if (const char* complaint = ground_ ? wall_fault(chunk, state_) : material_fault(chunk, state_))
      in_.refuse(complaint, record.at);
    // Within a run, only the two ends can touch the coordinate limit where the other does not.
    if (record.chunks() > 1) check(chunk.visible, {record.first.x + record.count - 1, record.first.y}, record.at);
    KARST_TRY(in_.status());
    return write(chunk, record.chunks());
  }

 private:
  Layer read_layer(const Record& record, std::int32_t edge_count, Array<ChunkEdge>& edges) {
    const MaterialId base = in_.byte();
    edges.clear();
    codec_.read(in_, static_cast<std::size_t>(edge_count), edges);
    check({base, edges}, record.first, record.at);
    return {base, edges};
  }

  void check(const Layer& layer, ChunkId id, std::size_t at) { check_.check(in_, layer, id, state_.shift, at); }

  /// A long run goes in by batches, whose leaves are then shared, so that its few bytes claim little memory.
  /// A batch gives the rows beside it new revisions, which parts their leaves, so those are shared again too.
  Status write(ChunkRewrite chunk, std::int32_t count) {
    constexpr std::size_t batch_size = 256;
    for (; count > 0; --count, ++chunk.id.x) {
      if (!batch_.push_back(chunk)) return out_of_memory;
      if (count > 1 && batch_.size() < batch_size) continue;
      KARST_TRY(rewrite_chunks(terrain_, batch_));
      Editor& editor = *TerrainAccess::editor(terrain_);
      editor.recorder.drop_latest_ground(editor.stager.pool);
      for (ChunkId first{batch_[0].id.x, chunk.id.y - 1}; first.y <= chunk.id.y + 1; ++first.y)
        editor.state.tree.share_leaves(first, static_cast<std::int32_t>(batch_.size()), editor.stager.pool);
      batch_.clear();
    }
    return {};
  }

  ByteReader& in_;
  Terrain& terrain_;
  const ChunkTree* ground_;
  const State& state_;
  EdgeCodec codec_;
  LayerCheck check_;
  Array<ChunkEdge> visible_;
  Array<ChunkEdge> soft_;
  Array<ChunkEdge> hard_;
  Array<ChunkRewrite> batch_;
};

/// Fails with `too_large` if the records hold more chunks than the options allow. Damage ends the count, and is left
/// for the loader to name.
Status check_chunk_count(ByteReader in, const State& state, const LoadOptions& options) {
  RecordReader records(in, state.shift);
  EdgeCodec codec(state.chunk_size(), state.allocator);
  Array<ChunkEdge> edges(state.allocator);
  const auto skip_layer = [&](std::int32_t edge_count) {
    in.byte();
    edges.clear();
    codec.read(in, static_cast<std::size_t>(edge_count), edges);
  };
  std::int64_t chunks = 0;
  for (Record record; records.next(record);) {
    chunks += record.chunks();
    if (chunks > in.chunk_limit(options)) {
      return Error{ErrorCode::too_large, "the save holds more chunks than LoadOptions::max_chunks allows",
                   static_cast<std::int64_t>(record.at)};
    }
    if (record.kind != RecordKind::hash) skip_layer(record.kind == RecordKind::run ? 0 : record.count);
    for (int layer = 0; record.kind == RecordKind::layered && layer < 2; ++layer)
      skip_layer(in.varint(INT32_MAX, "a layer's count is out of range"));
  }
  return in.status().error().code == ErrorCode::out_of_memory ? in.status() : Status();
}

}  // namespace

Status load_chunks(ByteReader& in, Terrain& terrain, const LoadOptions& options, const ChunkTree* ground) {
  const ByteReader start = in;
  RecordReader records(in, TerrainAccess::state(terrain).shift);
  ChunkLoader loader(in, terrain, ground);
  // Counting reads the bytes twice, so it waits for a sign that they may hold too many. Under the default limit
  // that is a run with more chunks than its three or more bytes allow.
  bool counted = false;
  for (Record record; records.next(record);) {
    if (!counted && (options.max_chunks != LoadOptions::by_size || record.chunks() > 3 * chunks_per_saved_byte)) {
      KARST_TRY(check_chunk_count(start, TerrainAccess::state(terrain), options));
      counted = true;
    }
    KARST_TRY(loader.load(record));
  }
  return in.status();
}

ChunkRewrite as_rewrite(ChunkId id, const Chunk& chunk) {
  if (!chunk.soft) return {id, chunk.layer()};
  return {id, chunk.layer(), ChunkRewrite::Layers{chunk.soft->layer(), chunk.hard->layer()}};
}

MaterialSet first_ids(int count) {
  MaterialSet set;
  for (int id = 1; id <= count; ++id) set.insert(static_cast<MaterialId>(id));
  return set;
}

const char* wall_fault(const ChunkRewrite& chunk, const State& state) {
  return holds(chunk.visible, first_ids(state.material_count), false)
             ? "the back wall holds a material that is not defined"
             : nullptr;
}

const char* material_fault(const ChunkRewrite& chunk, const State& state) {
  const ChunkRewrite::Layers layers = chunk.layers.value_or(ChunkRewrite::Layers());
  for (const Layer& layer : {chunk.visible, layers.soft, layers.hard}) {
    if (holds(layer, state.used, false)) return "a chunk holds a material that is not defined, or not marked as used";
  }
  const auto has_hard = [&](const Layer& layer) { return holds(layer, state.indestructible, true); };
  const auto has_soft = [&](const Layer& layer) { return holds(layer, state.indestructible, false); };
  if (chunk.layers.has_value() != (has_hard(chunk.visible) && has_soft(chunk.visible)))
    return "a chunk must have layers exactly when it shows both destructible and indestructible ground";
  if (chunk.layers &&
      (has_hard(layers.soft) || has_soft(layers.hard) || !has_soft(layers.soft) || !has_hard(layers.hard)))
    return "a layer of a chunk is empty, or holds the other layer's kind of ground";
  return nullptr;
}

}  // namespace karst::detail
