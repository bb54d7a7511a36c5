// The union of very many shapes.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "karst/boolean.hpp"

namespace karst::io {

/// Most shapes go through one overlay together, which rounds only once. Boxes that share a whole side are joined
/// before that, so solid ground made of squares costs what its outline does. Shapes that are piled on one spot would
/// all cross each other there, so they are united in pairs, and those in pairs, which buries most edges early.
class Union {
 public:
  /// The moved shape must be within the coordinate limit.
  karst::Status add(const Shape& shape, Point offset);
  void add_box(const Box& box);
  /// The corners that were added, less those of boxes that joined another.
  [[nodiscard]] std::size_t corners() const { return corners_; }
  karst::Result<Shape> finish();

 private:
  /// The rings of valid shapes.
  class Rings {
   public:
    void add(std::span<const Point> points, std::span<const Ring> rings, Point offset);
    [[nodiscard]] std::size_t corners() const { return points_.size(); }
    /// Leaves none.
    karst::Result<Shape> unite();

   private:
    std::vector<Point> points_;
    std::vector<std::uint32_t> sizes_;
  };

  void end_run();
  karst::Status add_rings(std::span<const Point> points, std::span<const Ring> rings, const Box& bounds, Point offset);
  bool is_piled(const Box& bounds);
  karst::Status merge_pile();

  Box run_;
  std::vector<Box> boxes_;
  /// By their left and right sides, the last of `boxes_` that has them.
  std::unordered_map<std::uint64_t, std::size_t> columns_;
  Rings spread_;
  /// Rings that were united early, to bound the size of an overlay.
  std::vector<Shape> parts_;
  /// How many shapes of about one size have lately come to about one place.
  std::unordered_map<std::uint64_t, std::size_t> heights_;
  Rings pile_;
  std::size_t piled_ = 0;
  /// The unions of ever fewer piled shapes, as the ones of a binary counter.
  std::vector<Shape> merged_;
  std::size_t corners_ = 0;
};

}  // namespace karst::io
