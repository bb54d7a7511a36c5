// Shares segments out among *batches*, each of which is the data of one concave shape.
//
// The physics server cannot change a part of a shape. It builds the whole anew, at a cost for each segment and for each
// distinct end, and a new shape with its body costs as much as five segments. So a batch is a short stretch of the
// outline: its segments share their ends, and a later crater takes all of them or cuts it once. New segments first go
// into the batches that have just lost some, and must be built anyway.
#pragma once

#include "ground/paths.hpp"

namespace karst::godot {

class Batch {
 public:
  explicit Batch(MaterialId kind) : kind_(kind) {}

  [[nodiscard]] MaterialId kind() const { return kind_; }
  /// The two ends of each segment.
  [[nodiscard]] std::span<const Point> ends() const { return {ends_.data(), 2 * size_}; }

 private:
  friend class Batches;

  /// A path of this many has 12 distinct ends, which is the most that the server's table of them holds before it grows.
  static constexpr std::size_t capacity = 11;

  /// Refuses a segment of another kind, one that lies far from the rest, and one too many.
  [[nodiscard]] bool accepts(const Segment& segment) const;
  void add(const Segment& segment);
  /// The last segment takes its place.
  void remove(std::size_t index);

  MaterialId kind_;
  bool changed_ = false;
  std::size_t size_ = 0;
  /// Where further segments may lie.
  Box reach_;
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
  struct Place {
    std::uint32_t batch = 0;
    std::uint32_t index = 0;
  };

  void remove(std::uint32_t id);
  void add(std::span<const Segment> path);
  /// A batch that accepts the first segment of a path.
  std::uint32_t find_room(std::span<const Segment> path);
  void mark_changed(std::uint32_t index);

  Paths paths_;
  std::vector<Batch> batches_;
  std::vector<Place> places_;  ///< By a segment's id.
  std::vector<std::uint32_t> unused_;
  std::vector<std::uint32_t> changed_;
};

}  // namespace karst::godot
