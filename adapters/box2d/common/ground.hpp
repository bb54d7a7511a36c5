// The still ground, as one-sided edges on one static body for each chunk.
//
// A body for each chunk keeps the edges' own coordinates small, so they are as precise at the rim of the world as at
// its origin. It also keeps edits local, since Box2D walks all of a body's fixtures and contacts to destroy one.
#pragma once

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <vector>

#include "common/context.hpp"
#include "karst/ground_edges.hpp"

namespace karst::detail {

/// The ground of the materials that share a filter.
template <class Version>
class GroundLayer {
 public:
  using Context = AdapterContext<Version>;
  using Body = typename Version::Body;

  explicit GroundLayer(EdgeTracker tracker) : tracker_(std::move(tracker)) {}

  [[nodiscard]] EdgeTracker& tracker() { return tracker_; }
  [[nodiscard]] std::size_t body_count() const { return patches_.size(); }

  /// Stops and returns false if it meets a body that the game has destroyed.
  bool apply(Context& context, const TerrainView& terrain, const EdgeChanges& changes) {
    for (const std::uint32_t id : changes.removed)
      if (!remove(context, id)) return false;
    for (const GroundEdge& edge : changes.rejoined)
      if (!rejoin(context, edge) && !(remove(context, edge.id) && add(context, terrain, edge))) return false;
    for (const GroundEdge& edge : changes.added)
      if (!add(context, terrain, edge)) return false;
    // A body goes only now, since its chunk has often got new edges for those that it lost.
    for (const std::uint64_t key : std::exchange(emptied_, {})) {
      const auto patch = patches_.find(key);
      if (patch == patches_.end() || !patch->second.ids.empty()) continue;
      context.engine.destroy(patch->second.body);
      patches_.erase(patch);
      latest_ = nullptr;
    }
    return true;
  }

  void resurface(Context& context) {
    for (const HeldEdge& edge : edges_)
      if (edge.patch && context.engine.has(edge.patch->body))
        context.engine.resurface(edge.handle, context.surfaces[edge.material]);
    for (const Patch* patch : patches_in_order()) context.engine.refresh_contacts(patch->body);
  }

  /// Forgets the bodies that the game has destroyed, and says whether there are none.
  bool verify(Context& context) {
    bool intact = true;
    for (auto& [key, patch] : patches_) {
      patch.lost = patch.lost || !context.engine.has(patch.body) ||
                   !context.engine.is_fixed_at(patch.body, context.metres(patch.corner));
      intact = intact && !patch.lost;
    }
    return intact;
  }

  void destroy(Context& context) {
    for (const Patch* patch : patches_in_order()) {
      if (!context.engine.has(patch->body)) continue;
      context.engine.destroy(patch->body);
      context.frame.fixtures_destroyed += static_cast<int>(patch->ids.size());
    }
  }

  [[nodiscard]] MaterialId material_of(typename Version::Fixture fixture, ChunkId chunk) const {
    const auto patch = patches_.find(key_of(chunk));
    if (patch == patches_.end()) return no_material;
    for (const std::uint32_t id : patch->second.ids)
      if (Engine<Version>::is(edges_[id].handle, fixture)) return edges_[id].material;
    return no_material;
  }

 private:
  /// One chunk's body, and the edges on it.
  struct Patch {
    ChunkId chunk;
    Point corner;
    Body body{};
    bool lost = false;
    std::vector<std::uint32_t> ids;
  };
  struct HeldEdge {
    /// Null where the engine holds no edge for this id.
    Patch* patch = nullptr;
    typename Engine<Version>::Edge handle{};
    MaterialId material = no_material;
  };

  static std::uint64_t key_of(ChunkId chunk) { return std::bit_cast<std::uint64_t>(chunk); }

  /// The order of a hash table differs between platforms, and that of calls decides what Box2D computes.
  [[nodiscard]] std::vector<const Patch*> patches_in_order() const {
    std::vector<const Patch*> all;
    for (const auto& [key, patch] : patches_)
      if (!patch.lost) all.push_back(&patch);
    std::sort(all.begin(), all.end(), [](const Patch* a, const Patch* b) { return a->chunk < b->chunk; });
    return all;
  }

  /// Null for a chunk beyond what the engine can hold.
  Patch* patch_for(Context& context, const TerrainView& terrain, ChunkId chunk) {
    if (latest_ && latest_->chunk == chunk) return latest_;
    if (const auto found = patches_.find(key_of(chunk)); found != patches_.end()) return latest_ = &found->second;
    const Box square = terrain.chunk_bounds(chunk);
    if (!context.bounds().meets(square)) return nullptr;
    const Patch patch{chunk, square.min, context.engine.create_fixed(context.metres(square.min))};
    return latest_ = &patches_.emplace(key_of(chunk), patch).first->second;
  }

  bool add(Context& context, const TerrainView& terrain, const GroundEdge& edge) {
    if (edge.id >= edges_.size()) edges_.resize(edge.id + 1);
    Patch* patch = patch_for(context, terrain, edge.chunk);
    if (!patch) return true;
    if (!context.engine.has(patch->body)) return false;
    const auto local = [&](Point p) { return context.metres(p - patch->corner); };
    const std::array points{local(edge.before), local(edge.from), local(edge.to), local(edge.after)};
    edges_[edge.id] = {patch,
                       context.engine.create_edge(patch->body, points, context.surfaces[edge.material], edge.material),
                       edge.material};
    patch->ids.push_back(edge.id);
    ++context.frame.fixtures_created;
    return true;
  }

  /// Says whether the engine could change the ghosts in place.
  bool rejoin(const Context& context, const GroundEdge& edge) {
    const HeldEdge& held = edges_[edge.id];
    return !held.patch || Engine<Version>::set_ghosts(held.handle, context.metres(edge.before - held.patch->corner),
                                                      context.metres(edge.after - held.patch->corner));
  }

  bool remove(Context& context, std::uint32_t id) {
    Patch* patch = std::exchange(edges_[id].patch, nullptr);
    if (!patch) return true;
    if (!context.engine.has(patch->body)) return false;
    // The game hears of the contacts that end here, and may still ask for the material.
    context.engine.destroy(patch->body, edges_[id].handle);
    *std::find(patch->ids.begin(), patch->ids.end(), id) = patch->ids.back();
    patch->ids.pop_back();
    if (patch->ids.empty()) emptied_.push_back(key_of(patch->chunk));
    ++context.frame.fixtures_destroyed;
    return true;
  }

  EdgeTracker tracker_;
  /// By the edge's id.
  std::vector<HeldEdge> edges_;
  std::unordered_map<std::uint64_t, Patch> patches_;
  /// Edges come chunk by chunk, so this saves most look-ups.
  Patch* latest_ = nullptr;
  std::vector<std::uint64_t> emptied_;
};

template <class Version>
class Ground {
 public:
  using Context = AdapterContext<Version>;

  /// Follows the terrain, and wakes the bodies near what changed.
  Status update(Context& context, const Terrain& terrain) {
    constexpr Error destroyed{ErrorCode::stale_handle,
                              "world: a body of the ground was destroyed; the next sync makes it anew"};
    if (std::exchange(newly_broken_, false)) return destroyed;
    if (std::exchange(out_of_date_, false)) clear(context);
    if (layers_.empty()) {
      if (const Status made = make_layers(context); !made) return made;
    }
    chunk_size_ = terrain.chunk_bounds({}).max.x;
    for (GroundLayer<Version>& layer : layers_) {
      const Result<EdgeChanges> changes = layer.tracker().update(terrain);
      if (!changes) return changes.error();
      // Every layer sees the same edits.
      if (&layer == &layers_.front()) wake(context, changes->wake);
      out_of_date_ = !layer.apply(context, terrain, *changes);
      if (out_of_date_) return destroyed;
    }
    return {};
  }

  /// The next `update` groups the materials by filter anew, and makes all bodies again.
  void regroup() { out_of_date_ = true; }

  void resurface(Context& context) {
    if (out_of_date_) return;
    for (GroundLayer<Version>& layer : layers_) layer.resurface(context);
  }

  void verify(Context& context) {
    for (GroundLayer<Version>& layer : layers_)
      if (!layer.verify(context) && !std::exchange(out_of_date_, true)) newly_broken_ = true;
  }

  void clear(Context& context) {
    for (GroundLayer<Version>& layer : layers_) layer.destroy(context);
    layers_.clear();
  }

  /// The ground before the last `update`, which has succeeded.
  [[nodiscard]] Snapshot earlier() { return layers_.front().tracker().earlier(); }

  [[nodiscard]] std::size_t body_count() const {
    std::size_t count = 0;
    for (const GroundLayer<Version>& layer : layers_) count += layer.body_count();
    return count;
  }

  [[nodiscard]] MaterialId material_of(const Context& context, typename Version::Fixture fixture) const {
    // If it is the ground's, its body lies at a corner of its chunk.
    const Metres at = Engine<Version>::position(Engine<Version>::body_of(fixture));
    const double chunks_per_metre = static_cast<double>(context.options.scale.metre.units()) / chunk_size_;
    const ChunkId chunk{nearest_int(at.x * chunks_per_metre),
                        nearest_int((context.options.scale.flip_y ? -at.y : at.y) * chunks_per_metre)};
    for (const GroundLayer<Version>& layer : layers_)
      if (const MaterialId material = layer.material_of(fixture, chunk); material != no_material) return material;
    return no_material;
  }

 private:
  Status make_layers(const Context& context) {
    GroundColliderOptions options = box2d_v2_options(GroundColliderKind::chains, context.true_scale);
    options.min_edge = std::max(options.min_edge, context.options.min_edge);
    options.min_area = context.options.min_area;
    std::vector<GroundLayer<Version>> layers;
    MaterialSet placed;
    for (int first = 1; first <= max_materials; ++first) {
      if (placed.contains(static_cast<MaterialId>(first))) continue;
      options.only = {};
      for (int id = first; id <= max_materials; ++id) {
        if (!same_filter(context.surfaces[id].filter, context.surfaces[first].filter)) continue;
        options.only.insert(static_cast<MaterialId>(id));
        placed.insert(static_cast<MaterialId>(id));
      }
      Result<EdgeTracker> tracker = EdgeTracker::create(options);
      if (!tracker) return tracker.error();
      layers.emplace_back(std::move(*tracker));
    }
    layers_ = std::move(layers);
    return {};
  }

  /// Box2D wakes what touched an edge that goes, but nothing for one that comes.
  void wake(Context& context, std::span<const Box> boxes) const {
    if (context.engine.body_count() == body_count()) return;
    for (const Box& box : boxes) context.engine.wake(context.metres(box));
  }

  std::vector<GroundLayer<Version>> layers_;
  std::int32_t chunk_size_ = 1;
  bool out_of_date_ = false;
  /// Whether the game has destroyed a body, and not yet been told.
  bool newly_broken_ = false;
};

}  // namespace karst::detail
