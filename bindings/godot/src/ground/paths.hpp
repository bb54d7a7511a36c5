// Puts segments in their order along the outline, as *paths* in which each starts where the one before it ends.
#pragma once

#include <span>

#include "ground/runs.hpp"

namespace karst::godot {

class Paths {
 public:
  /// Calls visit(std::span<const Segment>) for each path. Every segment is in just one.
  template <class Visit>
  void for_each(std::span<const Segment> segments, Visit&& visit) {
    link(segments);
    for (std::uint32_t i = 0; i < segments.size(); ++i) {
      if (!joints_[i].follows) visit(take_path(segments, i));
    }
    // What is left are rings.
    for (std::uint32_t i = 0; i < segments.size(); ++i) {
      if (!joints_[i].taken) visit(take_path(segments, i));
    }
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Joint {
    std::uint32_t next = none;
    /// Whether it is the `next` of another.
    bool follows = false;
    bool taken = false;
  };

  void link(std::span<const Segment> segments);
  std::span<const Segment> take_path(std::span<const Segment> segments, std::uint32_t first);

  /// A hash table of the segments' indices by where they start, with linear probing.
  std::vector<std::uint32_t> by_start_;
  std::vector<Joint> joints_;  ///< One for each segment.
  std::vector<Segment> path_;
};

}  // namespace karst::godot
