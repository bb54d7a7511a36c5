#include "terrain/provenance/patches.hpp"

#include <algorithm>

#include "geometry/boolean/overlay.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "terrain/provenance/provenance.hpp"

namespace karst::detail {
namespace {

bool add_edges(std::span<const Edge> closed, std::size_t operand, Array<Segment>& segments) {
  if (!segments.reserve(segments.size() + closed.size())) return false;
  for (const Edge& edge : closed) {
    Segment segment{edge.a, edge.b};
    segment.delta[operand] = edge.tag.left - edge.tag.right;
    segments.push_reserved(segment);
  }
  return true;
}

/// Builds the new patches as a closed subdivision in the chunk's coordinates.
class PatchLayer {
 public:
  PatchLayer(const State& state, ChunkId id)
      : size_(state.chunk_size()),
        origin_(state.origin(id)),
        base_frame_(provenance_of(state).frame),
        segments_(state.allocator),
        edges_(state.allocator),
        frames_(state.allocator) {}

  /// Keeps the old labels on the ground that stays as it was, and leaves the rest of the square vacant.
  Status keep(const ChunkMarks* old, const Chunk& before, const Chunk& after) {
    if (!add_operand(before, size_, 0, segments_) || !add_operand(after, size_, 1, segments_)) return out_of_memory;
    KARST_TRY(combine([](Windings w) { return w[0] != no_material && w[0] == w[1] ? 1 : 0; }));
    // With the whole square added, the second operand is 2 on what stays and 1 on the rest.
    if (!add_edges(edges_, 1, segments_) || !add_operand(uniform_chunk(1), size_, 1, segments_)) return out_of_memory;
    if (old && (!add_operand(*old->patches, size_, 0, segments_) || !frames_.assign(old->frames))) return out_of_memory;
    return combine([](Windings w) { return w[1] == 1 ? vacant : w[0]; });
  }

  /// Gives a patch the vacant space within its region.
  Status add(const PosedPatch& patch) {
    if (!patch.region.bounds().meets({origin_, origin_ + Point{size_, size_}})) return {};
    const Result<std::uint8_t> label = label_for(patch.frame);
    KARST_TRY(label);
    if (!add_edges(edges_, 0, segments_) || !segments_.reserve(segments_.size() + patch.region.points().size()))
      return out_of_memory;
    for_each_edge(patch.region, [&](Point from, Point to) {
      segments_.push_reserved(Segment{.delta = {0, 1}}.along(from - origin_, to - origin_));
    });
    return combine([&](Windings w) { return w[0] == vacant && w[1] > 0 ? *label : w[0]; });
  }

  /// Gives a frame all space that is still vacant, and drops the frames that have no space left.
  Status finish(const Pose& frame, ChunkMarks& marks, ChunkPool& pool) {
    const Result<std::uint8_t> rest = label_for(frame);
    KARST_TRY(rest);
    if (!marks.frames.reserve(frames_.size())) return out_of_memory;
    std::array<std::uint8_t, 256> renumbered{};
    const auto renumber = [&](std::uint8_t& label) {
      if (label == vacant) label = *rest;
      if (label != 0 && renumbered[label] == 0) {
        marks.frames.push_reserved(frames_[label - 1U]);
        renumbered[label] = static_cast<std::uint8_t>(marks.frames.size());
      }
      label = renumbered[label];
    };
    for (Edge& edge : edges_) {
      renumber(edge.tag.left);
      renumber(edge.tag.right);
      edge.tag.wear = edge.tag.error = 0;
    }
    Array<ChunkEdge> inner(pool.allocator());
    const Result<MaterialId> base = open_layer(edges_, size_, inner);
    KARST_TRY(base);
    const Chunk* const patches = pool.make({*base, inner}, size_);
    if (!patches) return out_of_memory;
    marks.patches = patches;
    return {};
  }

 private:
  static constexpr std::uint8_t vacant = max_patch_frames + 1;

  template <class LabelOf>
  Status combine(LabelOf label_of) {
    const Status status = overlay(
        segments_, [&](Windings w) { return static_cast<std::uint8_t>(label_of(w)); }, edges_);
    segments_.clear();
    return status;
  }

  /// When the labels run out, a newcomer shares the last one.
  Result<std::uint8_t> label_for(const Pose& frame) {
    if (frame == base_frame_) return std::uint8_t{0};
    const auto index = static_cast<std::size_t>(std::find(frames_.begin(), frames_.end(), frame) - frames_.begin());
    if (index == frames_.size() && index < max_patch_frames && !frames_.push_back(frame)) return out_of_memory;
    return static_cast<std::uint8_t>(std::min(index + 1, max_patch_frames));
  }

  std::int32_t size_;
  Point origin_;
  Pose base_frame_;
  Array<Segment> segments_;
  Array<Edge> edges_;
  Array<Pose> frames_;
};

}  // namespace

Status lay_patches(const State& state, const ChunkMarks* old, const Chunk& before, const Chunk& after,
                   const NewTexture& texture, ChunkMarks& fresh, ChunkPool& pool) {
  assert(fresh.patches->empty() && fresh.frames.empty());
  const bool had_patches = old && !old->patches->empty();
  if (!had_patches && texture.patches.empty() && texture.frame == provenance_of(state).frame) return {};
  PatchLayer layer(state, fresh.id);
  KARST_TRY(layer.keep(old, before, after));
  for (const PosedPatch& patch : texture.patches) KARST_TRY(layer.add(patch));
  return layer.finish(texture.frame, fresh, pool);
}

bool add_operand(const Chunk& chunk, std::int32_t size, std::size_t operand, Array<Segment>& segments) {
  Array<Edge> closed(segments.allocator());
  return closed_edges(chunk, size, Point(), closed) && add_edges(closed, operand, segments);
}

Pose posed_frame(const Pose& pose, const Pose& frame) {
  return {to_world(pose, frame.position), pose.mirrored ? pose.angle - frame.angle : pose.angle + frame.angle,
          pose.mirrored != frame.mirrored};
}

}  // namespace karst::detail
