// Compares each link that the welded outline lists as changed with the edge that was last given for it.
#include <utility>

#include "karst/ground_edges.hpp"
#include "physics/colliders/options.hpp"
#include "physics/outline/welded_outline.hpp"

namespace karst {
namespace detail {

class EdgeTrackerState {
 public:
  EdgeTrackerState(const GroundColliderOptions& options, Allocator* allocator)
      : options_(options),
        watch_(true, allocator),
        outline_(options, allocator),
        given_(allocator),
        removed_(allocator),
        rejoined_(allocator),
        added_(allocator) {}

  [[nodiscard]] const GroundColliderOptions& options() const { return options_; }
  [[nodiscard]] Allocator* allocator() const { return given_.allocator(); }
  [[nodiscard]] const Snapshot& earlier() const { return watch_.earlier(); }

  template <class Ground>
  Result<EdgeChanges> update(const Ground& ground) {
    KARST_TRY(watch_.follow(ground, [this](const auto&... change) { return outline_.update(change...); }));
    if (!make_room()) return out_of_memory;
    for (const LinkId id : outline_.changed()) give(id);
    outline_.forget_changes();
    watch_.finish();
    return EdgeChanges{watch_.wake(), removed_, rejoined_, added_};
  }

  void reset() {
    watch_.reset();
    outline_.clear();
    given_.clear();
  }

 private:
  bool make_room() {
    removed_.clear();
    rejoined_.clear();
    added_.clear();
    const std::size_t most = outline_.changed().size();
    return removed_.reserve(std::min(most, given_.size())) && rejoined_.reserve(std::min(most, given_.size())) &&
           added_.reserve(most) && given_.resize(outline_.graph().id_limit());
  }

  /// An edge whose ends, material or chunk changed is removed and added again. One whose ghosts alone moved is
  /// *rejoined*.
  void give(LinkId id) {
    const LinkNode& node = outline_.graph()[id];
    GroundEdge& given = given_[id];
    const bool was_edge = given.material != no_material;
    if (!outline_.is_edge(node)) {
      if (was_edge) removed_.push_reserved(id);
      given.material = no_material;
      return;
    }
    const GroundEdge edge = edge_of(id, node);
    if (given.from != edge.from || given.to != edge.to || given.material != edge.material ||
        given.chunk != edge.chunk) {
      if (was_edge) removed_.push_reserved(id);
      added_.push_reserved(edge);
    } else if (given.before != edge.before || given.after != edge.after) {
      rejoined_.push_reserved(edge);
    }
    given = edge;
  }

  [[nodiscard]] GroundEdge edge_of(LinkId id, const LinkNode& node) const {
    const Point before = outline_.ghost_before(node);
    const Point to = outline_.end_of(node);
    const Point after = outline_.ghost_after(node);
    assert(!closer_than(node.welded, to, options_.min_edge.units()));
    if (options_.scale.flip_y) return {id, node.chunk, after, to, node.welded, before, node.material};
    return {id, node.chunk, before, node.welded, to, after, node.material};
  }

  GroundColliderOptions options_;
  GroundWatch watch_;
  WeldedOutline outline_;
  /// An edge's id is its link's. Where the engine holds none, the material is `no_material`.
  Array<GroundEdge> given_;
  Array<std::uint32_t> removed_;
  Array<GroundEdge> rejoined_;
  Array<GroundEdge> added_;
};

namespace {

template <class Ground>
Result<EdgeChanges> update_edges(EdgeTrackerState*& state, const Ground& ground) {
  KARST_TRY(check_view(ground, (state ? state->options() : default_collider_options).only));
  if (!state) state = create<EdgeTrackerState>(nullptr, default_collider_options, nullptr);
  if (!state) return out_of_memory;
  return state->update(ground);
}

}  // namespace
}  // namespace detail

Result<EdgeTracker> EdgeTracker::create(const GroundColliderOptions& options, Allocator* allocator) {
  KARST_TRY(detail::check_collider_options(options));
  if (options.kind != GroundColliderKind::chains)
    return Error{ErrorCode::invalid_argument, "kind: only chains can be given as edges"};
  EdgeTracker tracker;
  tracker.state_ = detail::create<detail::EdgeTrackerState>(allocator, options, allocator);
  if (!tracker.state_) return detail::out_of_memory;
  return tracker;
}

EdgeTracker::EdgeTracker(EdgeTracker&& other) noexcept
    : Fallible(other), state_(std::exchange(other.state_, nullptr)) {}

EdgeTracker& EdgeTracker::operator=(EdgeTracker&& other) noexcept {
  EdgeTracker taken(std::move(other));
  swap_status(taken);
  std::swap(state_, taken.state_);
  return *this;
}

EdgeTracker::~EdgeTracker() {
  if (state_) detail::destroy(state_->allocator(), state_);
}

const GroundColliderOptions& EdgeTracker::options() const {
  return state_ ? state_->options() : detail::default_collider_options;
}

Result<EdgeChanges> EdgeTracker::update(const Terrain& terrain) {
  KARST_TRY(status());
  return detail::update_edges(state_, terrain);
}
Result<EdgeChanges> EdgeTracker::update(const Snapshot& snapshot) {
  KARST_TRY(status());
  return detail::update_edges(state_, snapshot);
}

Snapshot EdgeTracker::earlier() const { return state_ ? state_->earlier() : Snapshot(); }

void EdgeTracker::reset() {
  if (state_) state_->reset();
}

}  // namespace karst
