// Which fighters are near enough to each other to be worth a test.
#pragma once

#include <algorithm>

#include "query/spatial/box_tree.hpp"

namespace karst::detail {

/// A box for each fighter, or none. It keeps its memory from one step to the next.
class Vicinity {
 public:
  explicit Vicinity(Allocator* allocator) : tree_(allocator), found_(allocator) {}

  /// After this, no other call needs memory.
  [[nodiscard]] bool reserve(std::size_t fighters) { return tree_.reserve(fighters) && found_.reserve(fighters); }
  BoxTree& boxes() { return tree_; }

  /// The fighters from an index on whose boxes meet a box, in order. Valid until the next such call.
  std::span<const std::uint32_t> meeting(const Box& box, std::uint32_t first) {
    found_.clear();
    tree_.for_each(box, [&](std::uint32_t index) {
      if (index >= first) found_.push_reserved(index);
      return true;
    });
    std::sort(found_.begin(), found_.end());
    return found_;
  }

 private:
  BoxTree tree_;
  Array<std::uint32_t> found_;
};

}  // namespace karst::detail
