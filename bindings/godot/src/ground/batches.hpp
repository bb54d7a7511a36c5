// Shares segments out among *batches*, each of which is the data of one concave shape.
//
// The physics server cannot change a part of a shape. It builds the whole anew, at a cost that grows faster than its
// size, and a new shape with its body costs as much as ten segments. So batches are small, and new segments first go
// into those that have just lost some, and must be built anyway.
#pragma once

#include "ground/runs.hpp"

namespace karst::godot {

class Batch {
 public:
  explicit Batch(MaterialId kind) : kind_(kind) { ids_.fill(no_segment); }

  [[nodiscard]] MaterialId kind() const { return kind_; }
  /// The two ends of each segment.
  [[nodiscard]] std::span<const Point> ends() const { return {ends_.data(), 2 * size_}; }

 private:
  friend class Batches;

  static constexpr std::size_t capacity = 16;
  static constexpr std::uint32_t no_segment = UINT32_MAX;

  /// Refuses a segment of another kind, one that lies far from the rest, and one too many.
  bool add(const Segment& segment);
  void remove(std::uint32_t id);
  void fit_bounds();

  MaterialId kind_;
  bool changed_ = false;
  std::size_t size_ = 0;
  Box bounds_;
  std::array<std::uint32_t, capacity> ids_{};
  std::array<Point, 2 * capacity> ends_{};
};

class Batches {
 public:
  /// Gives the indices of the batches that changed. That of one which has become empty may be given to a new batch by a
  /// later call.
  std::span<const std::uint32_t> apply(const SegmentChanges& changes);

  [[nodiscard]] std::size_t size() const { return batches_.size(); }
  const Batch& operator[](std::size_t index) const { return batches_[index]; }

 private:
  std::uint32_t place(const Segment& segment);
  void mark_changed(std::uint32_t index);

  std::vector<Batch> batches_;
  std::vector<std::uint32_t> batch_of_;  ///< By a segment's id.
  std::vector<std::uint32_t> unused_;
  std::vector<std::uint32_t> changed_;
};

}  // namespace karst::godot
