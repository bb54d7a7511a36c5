// A dynamic bounding-volume tree: a binary radix tree over the size class of each box and then the Morton code of its
// middle (Karras, "Maximizing Parallelism in the Construction of BVHs, Octrees, and k-d Trees", 2012), kept up to
// date one leaf at a time. Its shape follows from the boxes, so it never needs rebalancing, large boxes do not spoil
// the subtrees of small ones, and empty space costs nothing.
#pragma once

#include <array>
#include <cstdint>

#include "karst/memory.hpp"
#include "query/spatial/box_lanes.hpp"
#include "query/spatial/region.hpp"

namespace karst::detail {

/// Its boxes lie within `world_box`, and each has an item of its own: a small number, below what was reserved.
class BoxTree {
 public:
  explicit BoxTree(Allocator* allocator) : forks_(allocator), leaves_(allocator), paths_(allocator) {}

  /// Makes room for the items below a count, after which no other call needs memory.
  [[nodiscard]] bool reserve(std::size_t items);
  /// The room must have been reserved.
  void copy_from(const BoxTree& other);
  void clear();

  void insert(std::uint32_t item, const Box& box);
  void remove(std::uint32_t item);
  void move(std::uint32_t item, const Box& box);
  /// Makes a move that follows soon a little quicker.
  void expect(std::uint32_t item) const {
    prefetch(&leaves_[item], 1);
    prefetch(&paths_[item], 1);
  }

  /// Calls visit(item) for each leaf that meets a box, until it returns false, and says whether it never did.
  template <class Visit>
  bool for_each(const Box& box, Visit&& visit) const {
    if (is_empty() || !box_at(root).meets(box)) return true;
    const Lanes wanted = outward(box);
    Stack stack;
    std::size_t waiting = 0;
    stack[waiting++] = child_at(root);
    while (waiting > 0) {
      const Child child = stack[--waiting];
      if (child >= leaf) {
        if (!visit(child - leaf)) return false;
        continue;
      }
      const Fork& fork = forks_[child];
      for (const std::size_t side : {0U, 1U}) {
        stack[waiting] = fork.children[side];
        waiting += meets(inward(lanes_of(fork.boxes[side])), wanted);
      }
    }
    return true;
  }

  /// The same for a region that the visitor may narrow. Subtrees near its focus come first.
  template <class Visit>
  bool search(const Region& region, Visit&& visit) const {
    Stack stack;
    std::size_t waiting = 0;
    if (!is_empty()) stack[waiting++] = root;
    while (waiting > 0) {
      const Place place = stack[--waiting];
      if (!region.meets(box_at(place))) continue;
      const Child child = child_at(place);
      if (child >= leaf) {
        if (!visit(child - leaf)) return false;
        continue;
      }
      const auto gap = [&](std::size_t side) { return steps_to(forks_[child].boxes[side], region.focus); };
      const Place nearer = 2 * child + (gap(1) < gap(0) ? 1 : 0);
      stack[waiting++] = nearer ^ 1U;
      stack[waiting++] = nearer;
    }
    return true;
  }

 private:
  /// The index of a fork, or `leaf` plus an item.
  using Child = std::uint32_t;
  static constexpr Child leaf = 1U << 31U;
  /// Where a child hangs: twice the index of its fork, plus its side. Fork 0 only holds the root.
  using Place = std::uint32_t;
  static constexpr Place root = 0;

  /// Each level of the tree uses up a bit of the key.
  static constexpr std::uint32_t key_bits = 96;
  using Stack = std::array<std::uint32_t, key_bits + 2>;

  /// The bits that steer a leaf, from the highest of `code` to the lowest of `item`.
  struct Key {
    std::uint64_t code = 0;
    std::uint32_t item = 0;

    [[nodiscard]] std::uint32_t bit(std::uint32_t position) const;
    /// How many leading bits are equal.
    [[nodiscard]] std::uint32_t shared_bits(const Key& other) const;
  };

  /// It holds the boxes of its children, so a change reads no node beside its own path.
  struct Fork {
    std::array<Box, 2> boxes;
    std::array<Child, 2> children{};
    /// In a free fork, the index of the next free one, or 0.
    Place place = root;
    /// How many leading bits of `key` all leaves below share. The next bit picks the side.
    std::uint32_t prefix = 0;
    Key key;

    [[nodiscard]] bool covers(const Key& other) const { return key.shared_bits(other) >= prefix; }
  };

  [[nodiscard]] bool is_empty() const { return forks_.empty() || box_at(root).empty(); }
  [[nodiscard]] const Box& box_at(Place place) const { return forks_[place / 2].boxes[place % 2]; }
  [[nodiscard]] Child child_at(Place place) const { return forks_[place / 2].children[place % 2]; }

  static Key key_of(const Box& box, std::uint32_t item);
  void hang(Place place, Child child, const Box& box);
  std::uint32_t detach(std::uint32_t item);
  void attach(const Key& key, const Box& box, std::uint32_t below);
  bool refit(std::uint32_t index);
  void refit_upwards(std::uint32_t index);

  Array<Fork> forks_;
  /// By item.
  Array<Place> leaves_;
  /// By item: the forks above it after its last move. Asking for them all at once is quicker than meeting them one by
  /// one, and nothing else depends on them.
  Array<std::array<std::uint32_t, 8>> paths_;
  std::uint32_t first_free_ = 0;
};

}  // namespace karst::detail
