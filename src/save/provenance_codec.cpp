#include "save/provenance_codec.hpp"

#include <algorithm>

#include "chunk/overlay/layers.hpp"
#include "core/errors.hpp"
#include "save/chunk_loader.hpp"
#include "save/edge_codec.hpp"
#include "save/fields.hpp"
#include "save/layer_check.hpp"
#include "save/records.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/provenance/provenance.hpp"

namespace karst::detail {
namespace {

/// Unlike other poses, a frame may lie beyond the coordinate limit.
Pose read_frame(ByteReader& in) { return {read_any_point(in), Angle{in.varint32()}, in.flag()}; }

void write_marks(ByteWriter& out, const ChunkMarks& marks, EdgeCodec& codec) {
  out.varint(marks.original.size());
  Point cursor;
  for (const OpenEdge edge : marks.original) {
    write_point(out, to_point(edge.from) - std::exchange(cursor, to_point(edge.from)));
    write_point(out, to_point(edge.to) - cursor);
  }
  out.varint(marks.frames.size());
  if (marks.frames.empty()) return;
  for (const Pose& frame : marks.frames) write_pose(out, frame);
  out.varint(marks.patches->edge_count);
  out.byte(marks.patches->base);
  codec.write(out, marks.patches->edges());
}

class MarksReader {
 public:
  MarksReader(ByteReader& in, const State& state, ChunkPool& pool)
      : in_(in),
        state_(state),
        pool_(pool),
        codec_(state.chunk_size(), state.allocator),
        check_(state.allocator),
        edges_(state.allocator) {}

  Status read_all(MarkMap& map) {
    const std::int32_t reach = coordinate_limit >> state_.shift;
    ChunkId id;
    for (std::size_t i = 0, count = in_.count(3); i < count; ++i) {
      const std::size_t at = in_.position();
      const Point step = read_point(in_, 2 * reach);
      const ChunkId previous = std::exchange(id, {id.x + step.x, id.y + step.y});
      if (i > 0 && id <= previous) in_.refuse("marks are repeated or out of order", at);
      if (std::min(id.x, id.y) < -reach || std::max(id.x, id.y) >= reach)
        in_.refuse("marks lie beyond the coordinate limit", at);
      const bool has_marks = in_.flag();
      const MarksRef marks(pool_, id);
      if (!marks || (has_marks && (!read_original(*marks) || !read_patches(*marks)))) return out_of_memory;
      KARST_TRY(in_.status());
      if (!map.put(id, has_marks ? &*marks : nullptr, pool_)) return out_of_memory;
    }
    return {};
  }

 private:
  bool read_original(ChunkMarks& marks) {
    if (!marks.original.resize(in_.count(4))) return false;
    const Box square{Point(), Point{state_.chunk_size(), state_.chunk_size()}};
    Point from;
    for (OpenEdge& edge : marks.original) {
      const std::size_t at = in_.position();
      from += read_point(in_);
      const Point to = from + read_point(in_);
      if (from == to || !square.contains(from) || !square.contains(to)) {
        in_.refuse("an original edge has no length or leaves its chunk", at);
        break;
      }
      edge = {to_local(from), to_local(to)};
    }
    return true;
  }

  bool read_patches(ChunkMarks& marks) {
    const std::size_t at = in_.position();
    const std::int32_t frames = in_.varint(max_patch_frames, "a chunk has too many texture frames");
    if (frames == 0) return true;
    if (!marks.frames.resize(static_cast<std::size_t>(frames))) return false;
    for (Pose& frame : marks.frames) frame = read_frame(in_);
    const std::size_t count = in_.count(1);
    const MaterialId base = in_.byte();
    edges_.clear();
    codec_.read(in_, count, edges_);
    const Layer layer{base, edges_};
    // Unlike ground, patches may reach the coordinate limit, so they are checked as if they lay at the origin.
    check_.check(in_, layer, {}, state_.shift, at);
    if (holds(layer, first_ids(frames), false)) in_.refuse("a patch has no texture frame", at);
    if (base == 0 && count == 0) in_.refuse("a chunk has texture frames and no patch", at);
    if (!in_.ok()) return true;
    const Chunk* const patches = pool_.make(layer, state_.chunk_size());
    if (patches) marks.patches = patches;
    return patches != nullptr;
  }

  ByteReader& in_;
  const State& state_;
  ChunkPool& pool_;
  EdgeCodec codec_;
  LayerCheck check_;
  Array<ChunkEdge> edges_;
};

/// The wall as the ground of a state, which can be written and loaded as any other.
State wall_as_ground(const State& state) {
  State wall = state;
  wall.tree = provenance_of(state).wall;
  wall.hash_sum = provenance_of(state).wall_hash;
  wall.provenance = nullptr;
  wall.indestructible = {};  // So that loading derives no layers.
  return wall;
}

Status read_wall(ByteReader& in, const State& state, Provenance& provenance, ChunkPool& pool,
                 const LoadOptions& options) {
  Result<Terrain> wall = create_from(wall_as_ground(state));
  KARST_TRY(wall);
  KARST_TRY(load_chunks(in, *wall, options, &state.tree));
  set_wall(provenance, TerrainAccess::state(*wall), pool);
  return {};
}

}  // namespace

void write_provenance(ByteWriter& out, const State& state, const State* base) {
  const Provenance& provenance = provenance_of(state);
  const Provenance as_laid{.wall = state.tree};
  const Provenance& expected = base ? provenance_of(*base) : as_laid;
  Array<ChunkId> walls(state.allocator);
  Array<ChunkId> marked(state.allocator);
  // While a level is being built its wall is its ground, which a delta need not say twice.
  const bool wall_is_ground = provenance.wall_hash == state.hash_sum;
  if ((!wall_is_ground && !list_other_ground(expected.wall, provenance.wall, walls)) ||
      !expected.marks.list_differences(provenance.marks, marked)) {
    return out.fail(out_of_memory);
  }
  const bool wall_as_expected = wall_is_ground ? !base || expected.wall_hash == provenance.wall_hash : walls.empty();
  if (wall_as_expected && marked.empty() && provenance.frame == expected.frame) return;
  sort_unique(walls);
  sort_unique(marked);

  end_records(out);
  write_pose(out, provenance.frame);
  out.flag(wall_is_ground);
  write_records(out, wall_as_ground(state), walls, SaveKind::terrain, &state.tree);
  end_records(out);
  EdgeCodec codec(state.chunk_size(), state.allocator);
  out.varint(marked.size());
  ChunkId cursor;
  for (const ChunkId id : marked) {
    write_point(out, Point{id.x - cursor.x, id.y - cursor.y});
    cursor = id;
    const ChunkMarks* const marks = provenance.marks.find(id);
    out.flag(marks != nullptr);
    if (marks) write_marks(out, *marks, codec);
  }
}

Status read_provenance(ByteReader& in, Terrain& terrain, bool is_delta, const LoadOptions& options) {
  Editor& editor = *TerrainAccess::editor(terrain);
  ChunkPool& pool = editor.stager.pool;
  Provenance* const provenance = own_provenance(editor.state, pool);
  if (!provenance) return out_of_memory;
  // Version 1 says nothing of what was dug, so all that it leads to is original.
  if (!is_delta || in.version() == 1) {
    set_wall(*provenance, editor.state, pool);
    provenance->marks.release(pool);
  }
  if (in.left() == 0) return in.status();
  skip_end_of_records(in);
  provenance->frame = read_frame(in);
  if (in.flag()) set_wall(*provenance, editor.state, pool);
  KARST_TRY(read_wall(in, editor.state, *provenance, pool, options));
  skip_end_of_records(in);
  KARST_TRY(MarksReader(in, editor.state, pool).read_all(provenance->marks));
  return in.finish();
}

}  // namespace karst::detail
