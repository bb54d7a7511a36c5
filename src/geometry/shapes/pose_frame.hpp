// `to_world` and `to_local` for many points of one pose.
#pragma once

#include "core/rounding.hpp"
#include "geometry/shapes/rings.hpp"
#include "karst/transform.hpp"

namespace karst::detail {

/// A pose with its sine and cosine looked up. Coordinates below 2^32 keep the sums below 2^62.5.
class PoseFrame {
 public:
  explicit PoseFrame(const Pose& pose) : origin_(pose.position), flip_(pose.mirrored ? -1 : 1) {
    if (pose.angle == Angle{}) return;
    cos_ = cosine(pose.angle);
    sin_ = sine(pose.angle);
  }

  [[nodiscard]] Point to_world(Point local) const {
    const std::int64_t x = flip_ * local.x;
    return saturated(origin_.x + rounded(x * cos_ - local.y * sin_), origin_.y + rounded(x * sin_ + local.y * cos_));
  }
  [[nodiscard]] Point to_local(Point world) const {
    const std::int64_t x = std::int64_t{world.x} - origin_.x;
    const std::int64_t y = std::int64_t{world.y} - origin_.y;
    return saturated(rounded(flip_ * (x * cos_ + y * sin_)), rounded(y * cos_ - x * sin_));
  }

 private:
  static std::int64_t rounded(std::int64_t product) { return round_div<std::int64_t>(product, trig_one); }

  Point origin_;
  std::int64_t cos_ = trig_one;
  std::int64_t sin_ = 0;
  std::int64_t flip_;
};

}  // namespace karst::detail
