// From a subdivision's edges to rings and their nesting tree.
#include <algorithm>

#include "core/errors.hpp"
#include "geometry/shapes/shape_data.hpp"
#include "geometry/sweep.hpp"

namespace karst::detail {
namespace {

class Tracer {
 public:
  Tracer(std::uint8_t label, Allocator* allocator)
      : label_(label),
        allocator_(allocator),
        edges_(allocator),
        links_(allocator),
        loops_(allocator),
        order_(allocator) {}

  Result<Shape> run(std::span<const Edge> all) {
    if (!edges_.reserve(all.size())) return out_of_memory;
    for (const Edge& edge : all) {
      if (edge.tag.left == label_ || edge.tag.right == label_) edges_.push_reserved(edge);
    }
    if (!link() || !walk()) return out_of_memory;
    assert(order_.size() == edges_.size());  // Each edge is in one loop.
    nest();
    return assemble();
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// An edge, taken in the direction that has the label on its left.
  struct Link {
    std::uint32_t vertex = 0;  ///< Where it starts.
    std::uint32_t next = none;
    std::uint32_t below = no_edge;
    std::uint32_t loop = none;
  };
  struct Loop {
    std::uint32_t first = 0;  ///< In `order_`.
    std::uint32_t count = 0;
    std::uint32_t lowest = 0;  ///< Its first edge in sweep order.
    std::uint32_t parent = none;
    std::uint32_t depth = 0;
    std::uint32_t holes = 0;
    std::uint32_t ring = 0;  ///< Its place in the result.
  };

  [[nodiscard]] bool forward(std::uint32_t e) const { return edges_[e].tag.left == label_; }
  [[nodiscard]] bool is_hole(const Loop& loop) const { return !forward(loop.lowest); }

  /// Each edge is followed by the sharpest left turn, so faces that only touch are walked apart.
  bool link() {
    if (!links_.resize(edges_.size())) return false;
    return Sweep(allocator_).run(std::span<const Edge>(edges_), [&](const SweepEvent& event) {
      std::uint32_t before = event.ended.empty() ? event.end - 1 : event.ended.front();
      const auto turn_to = [&](std::uint32_t e, bool leaves) {
        if (leaves) {
          links_[e].vertex = vertex_count_;
        } else {
          links_[e].next = before;
        }
        before = e;
      };
      for (std::uint32_t e = event.first; e < event.end; ++e) {
        links_[e].below = e == event.first ? event.below : e - 1;
        turn_to(e, forward(e));
      }
      for (auto e = event.ended.rbegin(); e != event.ended.rend(); ++e) turn_to(*e, !forward(*e));
      ++vertex_count_;
    });
  }

  /// Walks round each face, and cuts a loop off whenever the walk comes back to a vertex.
  bool walk() {
    Array<std::uint32_t> path(allocator_);
    Array<std::uint32_t> place_of(allocator_);
    if (!path.reserve(edges_.size()) || !place_of.assign(vertex_count_, none) || !order_.reserve(edges_.size()) ||
        !loops_.reserve(edges_.size() / 3)) {
      return false;
    }
    for (std::uint32_t start = 0; start < edges_.size(); ++start) {
      for (std::uint32_t e = start; links_[e].loop == none;) {
        place_of[links_[e].vertex] = static_cast<std::uint32_t>(path.size());
        path.push_reserved(e);
        assert(links_[e].next != none);
        e = links_[e].next;
        const std::uint32_t place = place_of[links_[e].vertex];
        if (place == none) continue;
        const std::span<std::uint32_t> loop = std::span(path).subspan(place);
        for (const std::uint32_t member : loop) place_of[links_[member].vertex] = none;
        add_loop(loop);
        path.truncate(place);
      }
    }
    return true;
  }

  void add_loop(std::span<std::uint32_t> members) {
    const auto lowest = std::min_element(members.begin(), members.end());
    loops_.push_reserved(
        {static_cast<std::uint32_t>(order_.size()), static_cast<std::uint32_t>(members.size()), *lowest});
    // A hole's lowest edge ends at its least point.
    std::rotate(members.begin(), forward(*lowest) ? lowest : lowest + 1, members.end());
    for (const std::uint32_t e : members) {
      links_[e].loop = static_cast<std::uint32_t>(loops_.size() - 1);
      order_.push_reserved(e);
    }
  }

  /// Calls visit(Loop&) in the order of the loops' lowest edges, in which a parent comes before its children.
  template <class Visit>
  void for_each_loop(Visit&& visit) {
    for (std::uint32_t e = 0; e < edges_.size(); ++e) {
      if (Loop& loop = loops_[links_[e].loop]; loop.lowest == e) visit(loop);
    }
  }

  /// The loop just below a loop is its parent if it is of the other kind, and otherwise has the same parent.
  void nest() {
    for_each_loop([&](Loop& loop) {
      const std::uint32_t below = links_[loop.lowest].below;
      if (below == no_edge) return;
      const std::uint32_t other = links_[below].loop;
      loop.parent = is_hole(loops_[other]) != is_hole(loop) ? other : loops_[other].parent;
      if (loop.parent == none) return;
      loop.depth = loops_[loop.parent].depth + 1;
      if (is_hole(loop)) loop.ring = ++loops_[loop.parent].holes;
    });
  }

  Result<Shape> assemble() {
    Array<Ring> rings(allocator_);
    Array<Point> points(allocator_);
    if (!rings.resize(loops_.size()) || !points.reserve(edges_.size())) return out_of_memory;
    std::uint32_t next_outer = 0;
    for_each_loop([&](Loop& loop) {
      loop.ring += is_hole(loop) ? loops_[loop.parent].ring : std::exchange(next_outer, next_outer + 1 + loop.holes);
      const std::int32_t parent = loop.parent == none ? -1 : static_cast<std::int32_t>(loops_[loop.parent].ring);
      rings[loop.ring] = {loop.first, loop.count, parent, loop.depth};
    });
    for (Ring& ring : rings) {
      const std::span<const std::uint32_t> members(order_.data() + ring.first, ring.count);
      ring.first = static_cast<std::uint32_t>(points.size());
      for (const std::uint32_t e : members) points.push_reserved(forward(e) ? edges_[e].a : edges_[e].b);
    }
    return make_shape(points, rings, allocator_);
  }

  std::uint8_t label_;
  Allocator* allocator_;
  Array<Edge> edges_;
  Array<Link> links_;
  Array<Loop> loops_;
  Array<std::uint32_t> order_;  ///< The edges of each loop, in turn.
  std::uint32_t vertex_count_ = 0;
};

}  // namespace

Result<Shape> trace_shape(std::span<const Edge> edges, std::uint8_t label, Allocator* allocator) {
  return Tracer(label, allocator).run(edges);
}

}  // namespace karst::detail
