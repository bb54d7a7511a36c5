// The links of the whole outline, each with the one that follows it, and a grid to find them by where they start.
#pragma once

#include <cassert>
#include <cstdint>

#include "physics/outline/link_reader.hpp"

namespace karst::detail {

/// A link's place in the graph. The place of a link that is erased goes to a later one.
using LinkId = std::uint32_t;
inline constexpr LinkId no_link = UINT32_MAX;

/// A link, and what is known about it. Its *vertex* is the point where it starts.
struct LinkNode : Link {
  /// Where welding puts its vertex.
  Point welded;
  LinkId next = no_link;
  LinkId previous = no_link;
  /// The graph's own: the next link in its bucket of the grid or, once erased, in the list of free places.
  LinkId chained = no_link;
  /// Whether another vertex has ever come within the welding distance of its own. It stays set when that one goes,
  /// which costs only time.
  bool crowded = false;
  /// Whether welding leaves its vertex in place. If not, the vertex moves; the link is not dropped.
  bool kept = true;
  /// Whether its ring is too small to count.
  bool speck = false;

  [[nodiscard]] bool erased() const { return material == no_material; }
};

/// Links in the order in which they were first inserted.
class LinkSet {
 public:
  explicit LinkSet(Allocator* allocator) : ids_(allocator), members_(allocator) {}

  /// Makes room for the ids below a limit.
  [[nodiscard]] bool reserve(std::size_t limit) {
    return limit <= members_.size() || (ids_.reserve(limit) && members_.resize(limit));
  }
  [[nodiscard]] bool contains(LinkId id) const { return members_[id]; }
  void insert(LinkId id) {
    if (!std::exchange(members_[id], true)) ids_.push_reserved(id);
  }
  void clear() {
    for (const LinkId id : ids_) members_[id] = false;
    ids_.clear();
  }
  [[nodiscard]] std::span<LinkId> ids() { return ids_; }
  [[nodiscard]] std::span<const LinkId> ids() const { return ids_; }

 private:
  Array<LinkId> ids_;
  Array<bool> members_;
};

/// The grid has square cells and no bounds. Each cell is hashed to a bucket, which chains the links that start in it.
class LinkGraph {
 public:
  explicit LinkGraph(Allocator* allocator) : nodes_(allocator), buckets_(allocator) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  /// All ids are below this.
  [[nodiscard]] std::size_t id_limit() const { return nodes_.size(); }
  LinkNode& operator[](LinkId id) { return nodes_[id]; }
  const LinkNode& operator[](LinkId id) const { return nodes_[id]; }

  /// Makes room for `count` links in all. An empty graph also takes on cells of 2^cell_shift units.
  [[nodiscard]] bool reserve(std::size_t count, int cell_shift);
  void clear();

  /// Into room that `reserve` has made. The link has no neighbours yet.
  LinkId insert(const Link& link) {
    if (free_ == no_link) nodes_.push_reserved({});
    const auto id = static_cast<LinkId>(free_ == no_link ? nodes_.size() - 1 : free_);
    free_ = nodes_[id].chained;
    nodes_[id] = {link, link.from, no_link, no_link, std::exchange(buckets_[bucket_of(link.from)], id)};
    ++size_;
    return id;
  }

  /// The link must be there. Its node stays readable until the next `insert`.
  LinkId erase(const Link& link) {
    LinkId* place = &buckets_[bucket_of(link.from)];
    while (nodes_[*place].from != link.from || nodes_[*place].to != link.to) place = &nodes_[*place].chained;
    const LinkId id = *place;
    // Takes the node out of its bucket's chain, and puts it at the head of the list of free places.
    *place = std::exchange(nodes_[id].chained, std::exchange(free_, id));
    nodes_[id].material = no_material;
    --size_;
    return id;
  }

  /// The link must be there.
  [[nodiscard]] LinkId find(const Link& link) const {
    LinkId id = buckets_[bucket_of(link.from)];
    while (nodes_[id].from != link.from || nodes_[id].to != link.to) id = nodes_[id].chained;
    return id;
  }

  /// Calls visit(LinkId) for each link that starts at a vertex.
  template <class Visit>
  void for_each_leaving(Point vertex, Visit&& visit) const {
    for (LinkId id = buckets_[bucket_of(vertex)]; id != no_link; id = nodes_[id].chained)
      if (nodes_[id].from == vertex) visit(id);
  }

  /// Calls visit(LinkId), at least once, for each link that starts no farther from a point than `reach` along each
  /// axis.
  template <class Visit>
  void for_each_near(Point centre, std::int32_t reach, Visit&& visit) const {
    const Box box{centre - Point{reach, reach}, centre + Point{reach, reach}};
    for (std::int32_t y = box.min.y >> cell_shift_; y <= box.max.y >> cell_shift_; ++y)
      for (std::int32_t x = box.min.x >> cell_shift_; x <= box.max.x >> cell_shift_; ++x)
        for (LinkId id = buckets_[bucket_of_cell(x, y)]; id != no_link; id = nodes_[id].chained)
          if (box.contains(nodes_[id].from)) visit(id);
  }

 private:
  /// Fibonacci hashing: the top bits of a product with 2^64 divided by the golden ratio.
  [[nodiscard]] std::size_t bucket_of_cell(std::int32_t x, std::int32_t y) const {
    return static_cast<std::size_t>(pack(x, y) * 0x9e3779b97f4a7c15ULL >> (64 - bucket_bits_));
  }
  [[nodiscard]] std::size_t bucket_of(Point p) const { return bucket_of_cell(p.x >> cell_shift_, p.y >> cell_shift_); }

  Array<LinkNode> nodes_;
  Array<LinkId> buckets_;
  LinkId free_ = no_link;
  std::size_t size_ = 0;
  int cell_shift_ = 0;
  int bucket_bits_ = 0;
};

}  // namespace karst::detail
