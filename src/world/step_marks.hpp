// What tells a character's collider from a wall of the same shape: the mover marks it in each frame in which it steps
// that character.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "karst/units.hpp"

namespace karst::detail {

/// The marks of one collider, for this frame and the last.
///
/// Characters are stepped through a const world, on any number of threads. That gives the same results in any order,
/// since every step in a frame writes the same mark, and it is the last frame's that others read.
class StepMarks {
 public:
  StepMarks() = default;
  StepMarks(const StepMarks& other) noexcept { *this = other; }
  StepMarks& operator=(const StepMarks& other) noexcept {
    if (this == &other) return *this;
    for (std::size_t i = 0; i < marks_.size(); ++i) marks_[i].write(other.marks_[i].stamp, other.marks_[i].start());
    return *this;
  }
  ~StepMarks() = default;

  /// `start` is where the collider was when that frame began.
  void mark(std::uint64_t frame, Point start) const { marks_[frame % 2].write(stamp_of(frame), start); }
  void erase(std::uint64_t frame) const { marks_[frame % 2].write(0, {}); }

  /// Nothing if it has no mark for that frame.
  [[nodiscard]] std::optional<Point> start_of(std::uint64_t frame) const {
    const Mark& mark = marks_[frame % 2];
    return mark.stamp == stamp_of(frame) ? std::optional(mark.start()) : std::nullopt;
  }

  /// After a teleport, it has always been at that place.
  void forget_motion(Point position) {
    for (Mark& mark : marks_) mark.write(mark.stamp, position);
  }

 private:
  struct Mark {
    std::atomic<std::uint32_t> stamp = 0;
    std::atomic<std::int32_t> x = 0;
    std::atomic<std::int32_t> y = 0;

    [[nodiscard]] Point start() const { return Point{x.load(), y.load()}; }
    void write(std::uint32_t new_stamp, Point start) {
      x.store(start.x, std::memory_order_relaxed);
      y.store(start.y, std::memory_order_relaxed);
      stamp.store(new_stamp, std::memory_order_release);
    }
  };

  /// Never 0. The frame's lowest bit is not needed, since it picks the mark.
  static std::uint32_t stamp_of(std::uint64_t frame) { return static_cast<std::uint32_t>(frame) | 1U; }

  mutable std::array<Mark, 2> marks_;
};

}  // namespace karst::detail
