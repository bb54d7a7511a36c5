#include "terrain/provenance/carry.hpp"

#include <algorithm>
#include <tuple>

#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/provenance/patches.hpp"

namespace karst::detail {
namespace {

/// Calls visit(ChunkId) for each chunk with ground, until it gives an error.
template <class Visit>
Status for_each_ground_chunk(const State& state, Visit visit) {
  Status status;
  state.tree.for_each({}, [&](ChunkId id, const Slot& /*slot*/) {
    status = visit(id);
    return status.ok();
  });
  return status;
}

/// Writes the marks of a terrain's chunks afresh.
class Marker {
 public:
  explicit Marker(Editor& editor)
      : state(editor.state),
        pool(editor.stager.pool),
        provenance(own_provenance(editor.state, pool)),
        finder(state.allocator),
        edges(state.allocator) {}

  /// Fills `edges`.
  [[nodiscard]] bool list_edges(ChunkId id) { return list_open_edges({state.tree, id}, state.chunk_size(), edges); }

  /// Stores marks in which `edges` are original, apart from the stretches in `finder.dug`.
  Status store(ChunkMarks& marks) {
    if (!finder.matcher.subtract(edges, finder.dug, slack_for(state, state.tree.find(marks.id)), marks.original))
      return out_of_memory;
    const Result<bool> implied = finder.is_implied(state, marks);
    KARST_TRY(implied);
    return provenance->marks.put(marks.id, *implied ? nullptr : &marks, pool) ? Status() : out_of_memory;
  }

  const State& state;
  ChunkPool& pool;
  /// Null if memory ran out.
  Provenance* provenance;
  DugEdgeFinder finder;
  Array<OpenEdge> edges;
};

/// A dug edge of a body, as it lies in one chunk of the ground.
struct PlacedEdge {
  ChunkId chunk;
  OpenEdge edge;

  friend bool operator<(const PlacedEdge& a, const PlacedEdge& b) {
    return std::tie(a.chunk, a.edge.from, a.edge.to) < std::tie(b.chunk, b.edge.from, b.edge.to);
  }
};

/// Cuts a segment down to where one coordinate is from 0 to `size`. False if nothing is left.
bool clip_axis(Point& a, Point& b, std::int32_t Point::*axis, std::int32_t Point::*across, std::int32_t size) {
  if (std::max(a.*axis, b.*axis) < 0 || std::min(a.*axis, b.*axis) > size) return false;
  const Point start = a;
  const Point run = b - a;
  for (Point* end : {&a, &b}) {
    const std::int32_t inside = std::clamp(end->*axis, 0, size);
    if (inside == end->*axis) continue;
    const std::int64_t way = std::abs(inside - start.*axis);
    end->*across = start.*across + static_cast<std::int32_t>(mul_div(way, run.*across, std::abs(run.*axis)));
    end->*axis = inside;
  }
  return a != b;
}

/// What a body brings along when it is stamped, in the ground's coordinates.
class PosedBody {
 public:
  PosedBody(const State& ground, const State& body, const Pose& pose)
      : dug(ground.allocator),
        patches(ground.allocator),
        ground_(ground),
        body_(body),
        pose_(pose),
        finder_(ground.allocator),
        edges_(ground.allocator) {}

  Status gather() {
    KARST_TRY(for_each_ground_chunk(
        body_, [this](ChunkId id) { return add_dug_edges(id) ? add_patches(id) : out_of_memory; }));
    sort_compactly(dug.begin(), dug.end());
    return {};
  }

  Array<PlacedEdge> dug;
  Array<PosedPatch> patches;

 private:
  bool add_dug_edges(ChunkId id) {
    if (!list_open_edges({body_.tree, id}, body_.chunk_size(), edges_) || !finder_.find(body_, id, edges_))
      return false;
    const auto posed = [&](Local p) { return to_world(pose_, body_.origin(id) + to_point(p)); };
    return std::all_of(finder_.dug.begin(), finder_.dug.end(), [&](OpenEdge edge) {
      return pose_.mirrored ? place(posed(edge.to), posed(edge.from)) : place(posed(edge.from), posed(edge.to));
    });
  }

  bool place(Point from, Point to) {
    Box box;
    box.include(from);
    box.include(to);
    const ChunkRange range = ground_.chunks_meeting(box);
    for (ChunkId id = range.min; id.y <= range.max.y; ++id.y) {
      for (id.x = range.min.x; id.x <= range.max.x; ++id.x) {
        Point a = from - ground_.origin(id);
        Point b = to - ground_.origin(id);
        const bool inside = clip_axis(a, b, &Point::x, &Point::y, ground_.chunk_size()) &&
                            clip_axis(a, b, &Point::y, &Point::x, ground_.chunk_size());
        if (inside && !dug.push_back({id, {to_local(a), to_local(b)}})) return false;
      }
    }
    return true;
  }

  Status add_patches(ChunkId id) {
    const ChunkMarks* const marks = provenance_of(body_).marks.find(id);
    if (!marks || marks->frames.empty()) return {};
    Array<Edge> closed(ground_.allocator);
    if (!closed_edges(*marks->patches, body_.chunk_size(), body_.origin(id), closed)) return out_of_memory;
    for (std::size_t i = 0; i < marks->frames.size(); ++i) {
      const Result<Shape> region = trace_shape(closed, static_cast<std::uint8_t>(i + 1), ground_.allocator);
      const Result<Shape> posed = transform(region, pose_, ground_.allocator);
      // A patch reaches beyond its ground. If that is past the coordinate limit, the stamp must still succeed.
      if (posed.error().code == ErrorCode::out_of_memory) return out_of_memory;
      if (posed && !patches.push_back({*posed, posed_frame(pose_, marks->frames[i])})) return out_of_memory;
    }
    return {};
  }

  const State& ground_;
  const State& body_;
  const Pose& pose_;
  DugEdgeFinder finder_;
  Array<OpenEdge> edges_;
};

}  // namespace

Status inherit_provenance(Terrain& piece, const State& source, ChunkId home) {
  Marker marker(*TerrainAccess::editor(piece));
  if (!marker.provenance) return out_of_memory;
  const Pose shift{-source.origin(home)};
  marker.provenance->frame = posed_frame(shift, provenance_of(source).frame);
  set_wall(*marker.provenance, marker.state, marker.pool);
  return for_each_ground_chunk(marker.state, [&](ChunkId id) -> Status {
    const ChunkId there{id.x + home.x, id.y + home.y};
    const MarksRef marks(marker.pool, id);
    if (!marks || !share_patches(provenance_of(source).marks.find(there), *marks) || !marker.list_edges(id) ||
        !marker.finder.find(source, there, marker.edges)) {
      return out_of_memory;
    }
    for (Pose& frame : marks->frames) frame = posed_frame(shift, frame);
    return marker.store(*marks);
  });
}

Status stamp_provenance(Terrain& draft, const TerrainView& ground, const TerrainView& body, const Pose& pose) {
  const State& before = TerrainAccess::state(ground);
  PosedBody posed(before, TerrainAccess::state(body), pose);
  KARST_TRY(posed.gather());
  const NewTexture texture{posed_frame(pose, provenance_of(TerrainAccess::state(body)).frame), posed.patches};
  Marker marker(*TerrainAccess::editor(draft));
  if (!marker.provenance) return out_of_memory;

  const auto mark = [&](ChunkId id) -> Status {
    const Chunk& old = before.tree.find(id);
    const Chunk& now = marker.state.tree.find(id);
    if (same_ground(old, now)) return {};
    const MarksRef marks(marker.pool, id);
    if (!marks || !marker.list_edges(id) || !marker.finder.find(marker.state, id, marker.edges)) return out_of_memory;
    const PlacedEdge* next = std::lower_bound(posed.dug.begin(), posed.dug.end(), PlacedEdge{id});
    for (; next != posed.dug.end() && next->chunk == id; ++next) {
      if (!marker.finder.dug.push_back(next->edge)) return out_of_memory;
    }
    KARST_TRY(lay_patches(before, provenance_of(before).marks.find(id), old, now, texture, *marks, marker.pool));
    return marker.store(*marks);
  };
  Status status;
  before.tree.for_each_difference(marker.state.tree, [&](ChunkId id, const Slot& /*old*/, const Slot& /*now*/) {
    status = mark(id);
    return status.ok();
  });
  return status;
}

bool copy_provenance(State& state, const State& other, ChunkPool& pool) {
  if (state.allocator == other.allocator) {
    share_provenance(state, other, pool);
    return true;
  }
  const Provenance& source = provenance_of(other);
  Array<ChunkId> ids(state.allocator);
  Provenance* const target = own_provenance(state, pool);
  if (!target || !list_differences(*target, source, ids)) return false;
  target->frame = source.frame;
  const auto copy_wall = [&](ChunkId id) {
    const Chunk& wall = source.wall.find(id);
    const Chunk& ground = state.tree.find(id);
    const Chunk* chunk =
        same_ground(wall, ground) ? retain(&ground) : copy_chunk(pool, wall, state.chunk_size()).detach();
    const bool done = chunk && exchange_wall(*target, id, chunk, pool);
    pool.release(chunk);
    return done;
  };
  const auto copy_marks = [&](ChunkId id) {
    const ChunkMarks* const from = source.marks.find(id);
    if (!from) return target->marks.put(id, nullptr, pool);
    const MarksRef marks(pool, id);
    ChunkRef patches = copy_chunk(pool, *from->patches, state.chunk_size());
    if (!marks || !patches) return false;
    marks->patches = patches.detach();
    return marks->original.assign(from->original) && marks->frames.assign(from->frames) &&
           target->marks.put(id, &*marks, pool);
  };
  return std::all_of(ids.begin(), ids.end(), [&](ChunkId id) { return copy_wall(id) && copy_marks(id); });
}

Status make_edges_original(Terrain& terrain, bool keep_wall) {
  Result<Terrain> draft = create_draft(terrain);
  KARST_TRY(draft);
  Editor* const editor = TerrainAccess::editor(terrain);
  Marker marker(*TerrainAccess::editor(*draft));
  if (!editor || !marker.provenance) return out_of_memory;
  marker.provenance->marks.release(marker.pool);
  if (!keep_wall) set_wall(*marker.provenance, marker.state, marker.pool);
  KARST_TRY(for_each_ground_chunk(marker.state, [&](ChunkId id) -> Status {
    const MarksRef marks(marker.pool, id);
    const ChunkMarks* const old = provenance_of(editor->state).marks.find(id);
    return marks && share_patches(old, *marks) && marker.list_edges(id) ? marker.store(*marks) : out_of_memory;
  }));
  share_provenance(editor->state, marker.state, editor->stager.pool);
  return {};
}

}  // namespace karst::detail
