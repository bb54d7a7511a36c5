// Finds the chunks whose colliders an edit can have changed, rebuilds them, and gives those that did change.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/errors.hpp"
#include "karst/ground_colliders.hpp"
#include "physics/colliders/outline_builder.hpp"
#include "physics/colliders/piece_builder.hpp"

namespace karst {
namespace detail {

class ColliderState {
 public:
  using Changes = Result<std::span<const ChunkColliders>>;

  ColliderState(const GroundColliderOptions& options, Allocator* allocator)
      : options_(options),
        allocator_(allocator),
        given_(allocator),
        outlines_(options_, allocator),
        pieces_(options_, allocator),
        list_(options.scale.flip_y, allocator),
        edited_(allocator),
        suspects_(allocator),
        rebuilt_(allocator),
        changes_(allocator) {}

  [[nodiscard]] const GroundColliderOptions& options() const { return options_; }
  [[nodiscard]] Allocator* allocator() const { return allocator_; }
  [[nodiscard]] std::span<const ChunkId> edited() const { return edited_; }

  /// Whether nothing differs from what was last seen. That counts as an update.
  bool keeps_up_with(const TerrainView& terrain) {
    edited_.clear();
    return TerrainAccess::state(terrain).tree.for_each_difference(
        seen().tree, [](ChunkId, const Slot&, const Slot&) { return false; });
  }

  Changes update(const Snapshot& snapshot) {
    const State& now = TerrainAccess::state(snapshot);
    edited_.clear();
    if (now.shift != seen().shift && seen_.twice_area() != 0)
      return Error{ErrorCode::invalid_argument, "terrain: its chunks have another size than those last seen"};
    outlines_.attach(now);
    if (!find_edited(now) || !find_suspects(now) || !rebuild(snapshot) || !commit()) {
      edited_.clear();
      return out_of_memory;
    }
    seen_ = snapshot;
    return std::span<const ChunkColliders>(changes_);
  }

  void reset() {
    seen_ = {};
    given_.clear();
    edited_.clear();
  }

 private:
  /// What is remembered of a chunk that has colliders.
  struct Given {
    std::uint64_t hash = 0;
    Box reads;
  };
  struct Rebuilt {
    ChunkId id;
    Given given;
    std::size_t count = 0;
    bool changed = false;
  };

  static std::uint64_t key(ChunkId id) { return pack(id.x, id.y); }
  [[nodiscard]] const State& seen() const { return TerrainAccess::state(seen_); }

  /// Chunks are immutable, and the snapshot keeps the old ones alive, so the same pointer means the same ground.
  bool find_edited(const State& now) {
    const bool ok = now.tree.for_each_difference(seen().tree, [this](ChunkId id, const Slot& mine, const Slot& theirs) {
      return mine.chunk == theirs.chunk || edited_.push_back(id);
    });
    std::sort(edited_.begin(), edited_.end());
    return ok;
  }

  /// The edited chunks, those near enough for their points to move, and those farther off whose ghosts can.
  bool find_suspects(const State& now) {
    if (!suspects_.assign(edited_)) return false;
    if (seen_.twice_area() == 0) return true;
    const bool pieces = options_.kind == GroundColliderKind::pieces;
    const std::int32_t point_rings = 1 + (pieces ? 0 : outlines_.point_reach() >> now.shift);
    const std::int32_t rings = 1 + (pieces ? 0 : outlines_.ghost_reach() >> now.shift);
    for (const ChunkId centre : edited_) {
      const Box square{now.origin(centre), now.origin({centre.x + 1, centre.y + 1})};
      const auto consider = [&](ChunkId id, const Slot& slot) {
        if (std::max(std::abs(id.x - centre.x), std::abs(id.y - centre.y)) > point_rings) {
          const Given* given = given_.find(key(id));
          if (!given || !given->reads.meets(square)) return true;
        }
        const bool listed = slot.chunk != seen().tree.slot(id).chunk;
        return listed || suspects_.push_back(id);
      };
      if (!now.tree.for_each({{centre.x - rings, centre.y - rings}, {centre.x + rings, centre.y + rings}}, consider))
        return false;
    }
    std::sort(suspects_.begin(), suspects_.end());
    suspects_.truncate(static_cast<std::size_t>(std::unique(suspects_.begin(), suspects_.end()) - suspects_.begin()));
    return true;
  }

  bool rebuild(const TerrainView& terrain) {
    list_.truncate(0);
    rebuilt_.clear();
    for (const ChunkId id : suspects_) {
      const std::size_t first = list_.size();
      const bool pieces = options_.kind == GroundColliderKind::pieces;
      if (!(pieces ? pieces_.build(terrain, id, list_) : outlines_.build(id, list_))) return false;
      const Given* old = given_.find(key(id));
      const std::size_t count = list_.size() - first;
      if (!old && count == 0) continue;
      const Given given{list_.hash(first), outlines_.reads()};
      const bool changed = !old || count == 0 || old->hash != given.hash;
      if (!changed) list_.truncate(first);
      if (!rebuilt_.push_back({id, given, count, changed})) return false;
    }
    return true;
  }

  bool commit() {
    changes_.clear();
    if (!given_.reserve(given_.size() + rebuilt_.size()) || !changes_.reserve(rebuilt_.size())) return false;
    std::span<const GroundCollider> rest = list_.finish();
    for (const Rebuilt& chunk : rebuilt_) {
      chunk.count == 0 ? given_.erase(key(chunk.id)) : given_.put_reserved(key(chunk.id), chunk.given);
      if (!chunk.changed) continue;
      changes_.push_reserved({chunk.id, rest.first(chunk.count)});
      rest = rest.subspan(chunk.count);
    }
    return true;
  }

  GroundColliderOptions options_;
  Allocator* allocator_;
  Snapshot seen_;
  KeyMap<Given> given_;
  OutlineBuilder outlines_;
  PieceBuilder pieces_;
  ColliderList list_;
  Array<ChunkId> edited_;
  Array<ChunkId> suspects_;
  Array<Rebuilt> rebuilt_;
  Array<ChunkColliders> changes_;
};

}  // namespace detail

namespace {

using detail::ColliderState;

constexpr GroundColliderOptions default_options;

Status check(const GroundColliderOptions& options) {
  const auto refuse = [](const char* message) { return Error{ErrorCode::invalid_argument, message}; };
  constexpr std::int64_t most_area = std::int64_t{(16_px).units()} * (16_px).units();
  if (options.kind > GroundColliderKind::pieces) return refuse("kind: not chains, loops or pieces");
  if (options.scale.metre < 1_px || options.scale.metre > 1024_px) return refuse("scale.metre: not 1 to 1024 px");
  if (options.min_edge < 0_px || options.min_edge > 32_px) return refuse("min_edge: not 0 to 32 px");
  if (options.min_width < 0_px || options.min_width > 32_px) return refuse("min_width: not 0 to 32 px");
  if (options.min_area < 0 || options.min_area > most_area) return refuse("min_area: not 0 to 256 square pixels");
  if (options.max_corners < 3 || options.max_corners > max_convex_corners) return refuse("max_corners: not 3 to 8");
  if (options.min_loop_points < 3 || options.min_loop_points > 8) return refuse("min_loop_points: not 3 to 8");
  return {};
}

}  // namespace

Result<ColliderTracker> ColliderTracker::create(const GroundColliderOptions& options, Allocator* allocator) {
  KARST_TRY(check(options));
  ColliderTracker tracker;
  tracker.state_ = detail::create<ColliderState>(allocator, options, allocator);
  if (!tracker.state_) return detail::out_of_memory;
  return tracker;
}

ColliderTracker::ColliderTracker(ColliderTracker&& other) noexcept
    : Fallible(other), state_(std::exchange(other.state_, nullptr)) {}

ColliderTracker& ColliderTracker::operator=(ColliderTracker&& other) noexcept {
  ColliderTracker taken(std::move(other));
  swap_status(taken);
  std::swap(state_, taken.state_);
  return *this;
}

ColliderTracker::~ColliderTracker() {
  if (state_) detail::destroy(state_->allocator(), state_);
}

const GroundColliderOptions& ColliderTracker::options() const { return state_ ? state_->options() : default_options; }

Result<std::span<const ChunkColliders>> ColliderTracker::update(const Terrain& terrain) {
  KARST_TRY(terrain.status());
  if (state_ && state_->keeps_up_with(terrain)) return std::span<const ChunkColliders>();
  const Result<Snapshot> snapshot = terrain.snapshot();
  KARST_TRY(snapshot);
  return update(*snapshot);
}

Result<std::span<const ChunkColliders>> ColliderTracker::update(const Snapshot& snapshot) {
  KARST_TRY(status());
  KARST_TRY(snapshot.status());
  if (!state_) state_ = detail::create<ColliderState>(nullptr, default_options, nullptr);
  if (!state_) return detail::out_of_memory;
  return state_->update(snapshot);
}

std::span<const ChunkId> ColliderTracker::edited() const {
  return state_ ? state_->edited() : std::span<const ChunkId>();
}

void ColliderTracker::reset() {
  if (state_) state_->reset();
}

}  // namespace karst
