// Finds the chunks whose colliders may have changed, builds those again, and gives the ones that did change.
//
// A chunk that is built again is a *suspect*. It has changed if the hash of its colliders differs from the one last
// given. All that can fail comes before `commit`, so the next update makes up for one that ran out of memory.
//
// Chains and loops are read from the welded outline, which says what changed in it. Convex pieces are made from a
// chunk's mesh, which depends on the chunk and the four beside it.
#include <algorithm>
#include <utility>

#include "karst/ground_colliders.hpp"
#include "physics/colliders/options.hpp"
#include "physics/colliders/path_builder.hpp"
#include "physics/colliders/piece_builder.hpp"

namespace karst {
namespace detail {

class ColliderState {
 public:
  using Changes = Result<std::span<const ChunkColliders>>;

  ColliderState(const GroundColliderOptions& options, Allocator* allocator)
      : options_(options),
        watch_(options.kind == GroundColliderKind::chains, allocator),
        outline_(options_, allocator),
        paths_(options_, outline_, allocator),
        pieces_(options_, allocator),
        given_hashes_(allocator),
        given_chunks_(allocator),
        suspects_(allocator),
        list_(options.scale.flip_y, allocator),
        rebuilt_(allocator),
        changes_(allocator),
        edited_(allocator) {}

  [[nodiscard]] const GroundColliderOptions& options() const { return options_; }
  [[nodiscard]] Allocator* allocator() const { return suspects_.allocator(); }
  [[nodiscard]] const GroundWatch& watch() const { return watch_; }

  template <class Ground>
  Changes update(const Ground& ground) {
    edited_.clear();
    KARST_TRY(
        watch_.follow(ground, [this](const auto&... change) { return gives_pieces() || outline_.update(change...); }));
    if (!find_suspects() || !rebuild() || !make_room()) return out_of_memory;
    commit();
    watch_.finish();
    return std::span<const ChunkColliders>(changes_);
  }

  /// The chunks whose ground changed. Those of blocks (see `GroundWatch`) are listed only on request, since a large
  /// fill has very many and the update itself has no need of them.
  std::span<const ChunkId> edited() {
    if (!watch_.finished()) return {};
    if (watch_.edited_blocks().empty()) return watch_.edited_chunks();
    if (edited_.empty()) list_edited();
    return edited_;
  }

  void reset() {
    watch_.reset();
    outline_.clear();
    given_hashes_.clear();
    given_chunks_.clear();
  }

 private:
  /// A chunk whose colliders changed. They are the next `count` in the list.
  struct Rebuilt {
    ChunkId id;
    std::uint64_t hash = 0;
    std::size_t count = 0;
  };

  static std::uint64_t key(ChunkId id) { return pack(id.x, id.y); }
  [[nodiscard]] bool gives_pieces() const { return options_.kind == GroundColliderKind::pieces; }

  bool find_suspects() {
    suspects_.clear();
    const auto suspect = [this](ChunkId id) {
      // Skips an immediate repeat, and is false only when memory runs out.
      return (!suspects_.empty() && suspects_.back() == id) || suspects_.push_back(id);
    };
    if (gives_pieces()) {
      for (const ChunkId id : watch_.edited_chunks()) {
        if (!suspect(id)) return false;
        for (const Side side : all_sides)
          if (!watch_.state().tree.find(neighbour(id, side)).empty() && !suspect(neighbour(id, side))) return false;
      }
    }
    for (const LinkId id : outline_.changed())
      if (!suspect(outline_.graph()[id].chunk)) return false;
    // The link that had the same id before may have lain elsewhere.
    for (const LinkId id : outline_.changed())
      if (id < given_chunks_.size() && !suspect(given_chunks_[id])) return false;
    sort_unique(suspects_);
    return true;
  }

  bool rebuild() {
    list_.truncate(0);
    rebuilt_.clear();
    for (const ChunkId id : suspects_) {
      const std::size_t first = list_.size();
      if (!(gives_pieces() ? pieces_.build(watch_.seen(), id, list_) : paths_.build(watch_.state(), id, list_)))
        return false;
      const Rebuilt chunk{id, list_.hash(first), list_.size() - first};
      const std::uint64_t* given = given_hashes_.find(key(id));
      // Drops what was just built if the caller has it already. A chunk without colliders has no entry.
      if (given ? chunk.count > 0 && chunk.hash == *given : chunk.count == 0) {
        list_.truncate(first);
      } else if (!rebuilt_.push_back(chunk)) {
        return false;
      }
    }
    return true;
  }

  bool make_room() {
    const std::size_t blocks = watch_.edited_blocks().size();
    const std::size_t edited =
        watch_.edited_chunks().size() + blocks * GroundWatch::block_side * GroundWatch::block_side;
    return given_hashes_.reserve(given_hashes_.size() + rebuilt_.size()) && changes_.reserve(rebuilt_.size()) &&
           (blocks == 0 || edited_.reserve(edited)) && given_chunks_.resize(outline_.graph().id_limit());
  }

  /// Makes the answer, and notes it as given. It cannot fail, after `make_room`.
  void commit() {
    changes_.clear();
    std::span<const GroundCollider> rest = list_.finish();
    for (const Rebuilt& chunk : rebuilt_) {
      chunk.count == 0 ? given_hashes_.erase(key(chunk.id)) : given_hashes_.put_reserved(key(chunk.id), chunk.hash);
      changes_.push_reserved({chunk.id, rest.first(chunk.count)});
      rest = rest.subspan(chunk.count);
    }
    for (const LinkId id : outline_.changed()) given_chunks_[id] = outline_.graph()[id].chunk;
    outline_.forget_changes();
  }

  void list_edited() {
    for (const ChunkId id : watch_.edited_chunks()) edited_.push_reserved(id);
    for (const ChunkId corner : watch_.edited_blocks())
      for (std::int32_t y = 0; y < GroundWatch::block_side; ++y)
        for (std::int32_t x = 0; x < GroundWatch::block_side; ++x) edited_.push_reserved({corner.x + x, corner.y + y});
    sort_unique(edited_);
  }

  GroundColliderOptions options_;
  GroundWatch watch_;
  WeldedOutline outline_;
  PathBuilder paths_;
  PieceBuilder pieces_;

  // What the caller was last given: a hash of the colliders of each chunk that has any, and each link's chunk.
  KeyMap<std::uint64_t> given_hashes_;
  Array<ChunkId> given_chunks_;

  // The work of one update, and its answers.
  Array<ChunkId> suspects_;
  ColliderList list_;
  Array<Rebuilt> rebuilt_;
  Array<ChunkColliders> changes_;
  Array<ChunkId> edited_;
};

namespace {

template <class Ground>
ColliderState::Changes update_colliders(ColliderState*& state, const Ground& ground) {
  KARST_TRY(check_view(ground, (state ? state->options() : default_collider_options).only));
  if (!state) state = create<ColliderState>(nullptr, default_collider_options, nullptr);
  if (!state) return out_of_memory;
  return state->update(ground);
}

}  // namespace
}  // namespace detail

Result<ColliderTracker> ColliderTracker::create(const GroundColliderOptions& options, Allocator* allocator) {
  KARST_TRY(detail::check_collider_options(options));
  ColliderTracker tracker;
  tracker.state_ = detail::create<detail::ColliderState>(allocator, options, allocator);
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

const GroundColliderOptions& ColliderTracker::options() const {
  return state_ ? state_->options() : detail::default_collider_options;
}

Result<std::span<const ChunkColliders>> ColliderTracker::update(const Terrain& terrain) {
  KARST_TRY(status());
  return detail::update_colliders(state_, terrain);
}

Result<std::span<const ChunkColliders>> ColliderTracker::update(const Snapshot& snapshot) {
  KARST_TRY(status());
  return detail::update_colliders(state_, snapshot);
}

std::span<const ChunkId> ColliderTracker::edited() const {
  return state_ ? state_->edited() : std::span<const ChunkId>();
}

std::span<const Box> ColliderTracker::wake() const { return state_ ? state_->watch().wake() : std::span<const Box>(); }

Snapshot ColliderTracker::earlier() const { return state_ ? state_->watch().earlier() : Snapshot(); }

void ColliderTracker::reset() {
  if (state_) state_->reset();
}

}  // namespace karst
