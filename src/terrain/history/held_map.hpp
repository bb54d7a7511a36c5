// Ground of some moment, kept apart from its terrain.
#pragma once

#include "terrain/edit_record.hpp"

namespace karst::detail {

/// A `ChunkMap` with a reference to its tree. A copy takes constant time. Its revisions mean nothing.
class HeldMap {
 public:
  HeldMap() = default;
  explicit HeldMap(const ChunkMap& map) : map_(map) { map_.tree.retain(); }
  HeldMap(const HeldMap& other) noexcept : HeldMap(other.map_) {}
  HeldMap(HeldMap&& other) noexcept : map_(std::exchange(other.map_, {})) {}
  HeldMap& operator=(HeldMap other) noexcept {
    std::swap(map_, other.map_);
    return *this;
  }
  ~HeldMap();

  const ChunkMap& operator*() const { return map_; }
  const ChunkMap* operator->() const { return &map_; }

  /// Puts back the chunks that a change replaced. When memory runs out it gives false, and is left part-way.
  [[nodiscard]] bool undo(const EditRecord& record);

 private:
  ChunkMap map_;
};

}  // namespace karst::detail
