#include "physics/colliders/link_graph.hpp"

#include <algorithm>

#include "terrain/boundary.hpp"

namespace karst::detail {
namespace {

/// Finds the first link that a ray from a vertex meets as it turns: left for a `turn` of 1, and right for -1.
class FirstTurn {
 public:
  FirstTurn(Point start, int turn, const LinkRef& fallback) : start_(start), turn_(turn), best_(fallback) {}

  void offer(Point direction, const LinkRef& ref) {
    if (direction_ != Point{} && !comes_first(direction)) return;
    direction_ = direction;
    best_ = ref;
  }
  [[nodiscard]] const LinkRef& best() const { return best_; }

 private:
  [[nodiscard]] bool turns(Point u, Point v) const { return sign(cross(u, v)) == turn_; }
  [[nodiscard]] bool comes_first(Point direction) const {
    const bool in_first_half = turns(start_, direction);
    return in_first_half != turns(start_, direction_) ? in_first_half : turns(direction, direction_);
  }

  Point start_;
  int turn_;
  Point direction_;
  LinkRef best_;
};

}  // namespace

LinkGraph::LinkGraph(const GroundColliderOptions& options, Allocator* allocator)
    : loops_(options.kind == GroundColliderKind::loops), solid_(options.only), index_(allocator), storage_(allocator) {
  solid_.erase(no_material);
}

void LinkGraph::attach(const State& state) {
  state_ = &state;
  index_.clear();
  failed_ = false;
}

std::span<const Link> LinkGraph::links(ChunkId id) {
  const std::uint64_t key = pack(id.x, id.y);
  if (const std::span<const Link>* known = index_.find(key)) return *known;
  const std::size_t place = index_.size();
  failed_ = failed_ || (place == storage_.size() && !storage_.push_back(Array<Link>(storage_.allocator()))) ||
            !read_chunk(id, storage_[place]) || !index_.put(key, storage_[place]);
  return failed_ ? std::span<const Link>() : storage_[place];
}

bool LinkGraph::read_chunk(ChunkId id, Array<Link>& out) const {
  out.clear();
  const Chunk& chunk = state_->tree.find(id);
  if (chunk.empty()) return true;

  bool ok = true;
  const auto add = [&](Point from, Point to, MaterialId left, MaterialId right) {
    const bool open = !solid_.contains(right);
    if (solid_.contains(left) && (open || loops_)) ok = ok && out.push_back({from, to, left, open});
  };
  const Point origin = state_->origin(id);
  const std::int32_t size = state_->chunk_size();
  for (const ChunkEdge& stored : chunk.edges()) {
    const Edge edge = stored.at(origin);
    add(edge.a, edge.b, edge.tag.left, edge.tag.right);
    add(edge.b, edge.a, edge.tag.right, edge.tag.left);
  }
  // Both chunks split a seam at the same points, so their links still coincide after welding.
  for (const Side side : all_sides) {
    const std::span<const Run> facing = state_->tree.find(neighbour(id, side)).runs(opposite(side));
    for_each_stretch(chunk.runs(side), facing, size,
                     [&](std::int32_t start, std::int32_t end, MaterialId mine, MaterialId theirs) {
                       if (side == low_x || side == high_y) std::swap(start, end);
                       add(origin + point_on(side, start, size), origin + point_on(side, end, size), mine, theirs);
                     });
  }
  std::sort(out.begin(), out.end());
  return ok;
}

LinkRef LinkGraph::next(const LinkRef& ref) {
  const Point vertex = ref.link.to;
  FirstTurn turn(ref.link.from - vertex, loops_ ? -1 : 1, ref);
  for_each_chunk({vertex, vertex}, [&](ChunkId id, std::span<const Link> all) {
    if (loops_ && id != ref.chunk) return;
    for (auto i = static_cast<std::uint32_t>(first_from(all, vertex) - all.data());
         i < all.size() && all[i].from == vertex; ++i)
      if (!loops_ || all[i].material == ref.link.material) turn.offer(all[i].to - vertex, {all[i], id, i});
  });
  return turn.best();
}

LinkRef LinkGraph::previous(const LinkRef& ref) {
  const Point vertex = ref.link.from;
  FirstTurn turn(ref.link.to - vertex, -1, ref);
  for_each_chunk({vertex, vertex}, [&](ChunkId id, std::span<const Link> all) {
    for (std::uint32_t i = 0; i < all.size(); ++i)
      if (all[i].to == vertex) turn.offer(all[i].from - vertex, {all[i], id, i});
  });
  return turn.best();
}

}  // namespace karst::detail
