#include "map/union.hpp"

#include <array>
#include <bit>

namespace karst::io {
namespace {

constexpr std::size_t corners_per_part = std::size_t{1} << 18U;
/// So many shapes on one spot are not yet a pile.
constexpr std::size_t low_pile = 16;
constexpr std::size_t shapes_per_merge = 4;

bool is_box(const Shape& shape) {
  if (shape.points().size() != 4) return false;
  const Box box = shape.bounds();
  return shape.twice_area() == 2 * std::int64_t{box.max.x - box.min.x} * (box.max.y - box.min.y);
}

}  // namespace

void Union::Rings::add(std::span<const Point> points, std::span<const Ring> rings, Point offset) {
  for (const Point point : points) points_.push_back(point + offset);
  for (const Ring& ring : rings) sizes_.push_back(ring.count);
}

/// A valid shape winds once around its inside and not at all elsewhere, so the non-zero rule gives the union.
karst::Result<Shape> Union::Rings::unite() {
  std::vector<Path> rings;
  rings.reserve(sizes_.size());
  const Point* next = points_.data();
  for (const std::uint32_t size : sizes_) {
    rings.emplace_back(next, size);
    next += size;
  }
  karst::Result<Shape> united = polygons(rings, FillRule::non_zero);
  points_.clear();
  sizes_.clear();
  return united;
}

karst::Status Union::add(const Shape& shape, Point offset) {
  const Box bounds{shape.bounds().min + offset, shape.bounds().max + offset};
  if (is_box(shape)) {
    add_box(bounds);
    return {};
  }
  corners_ += shape.points().size();
  const karst::Status added = add_rings(shape.points(), shape.rings(), bounds, offset);
  if (!added || spread_.corners() < corners_per_part) return added;
  karst::Result<Shape> part = spread_.unite();
  if (!part) return part.error();
  parts_.push_back(*std::move(part));
  return {};
}

void Union::add_box(const Box& box) {
  if (box.min == Point{run_.max.x, run_.min.y} && box.max.y == run_.max.y) {
    run_.max.x = box.max.x;
  } else {
    end_run();
    run_ = box;
  }
}

void Union::end_run() {
  if (run_.empty()) return;
  const std::uint64_t sides =
      std::uint64_t{static_cast<std::uint32_t>(run_.min.x)} << 32U | static_cast<std::uint32_t>(run_.max.x);
  const auto [above, fresh] = columns_.try_emplace(sides);
  if (!fresh && boxes_[above->second].max.y == run_.min.y) {
    boxes_[above->second].max.y = run_.max.y;
  } else {
    above->second = boxes_.size();
    boxes_.push_back(run_);
    corners_ += 4;
  }
  run_ = {};
}

/// Counts a shape in the grid whose cells are its width and height, rounded up to powers of two.
bool Union::is_piled(const Box& bounds) {
  const auto cell = [](std::int32_t low, std::int32_t high) -> std::uint64_t {
    const auto shift = static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint32_t>(high - low)));
    return static_cast<std::uint32_t>(low >> shift) << 5U | shift;
  };
  if (heights_.size() > corners_per_part) heights_.clear();
  return ++heights_[cell(bounds.min.x, bounds.max.x) << 32U | cell(bounds.min.y, bounds.max.y)] > low_pile;
}

karst::Status Union::add_rings(std::span<const Point> points, std::span<const Ring> rings, const Box& bounds,
                               Point offset) {
  const bool piled = is_piled(bounds);
  (piled ? pile_ : spread_).add(points, rings, offset);
  return piled && ++piled_ % shapes_per_merge == 0 ? merge_pile() : karst::Status();
}

karst::Status Union::merge_pile() {
  karst::Result<Shape> united = pile_.unite();
  for (std::size_t count = piled_ / shapes_per_merge; count % 2 == 0; count /= 2) {
    united = boolean(BooleanOp::unite, merged_.back(), united);
    merged_.pop_back();
  }
  merged_.push_back(*united);
  return united.error();
}

karst::Result<Shape> Union::finish() {
  end_run();
  for (const Box& box : boxes_) {
    const std::array corners{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}};
    if (const karst::Status added = add_rings(corners, std::array{Ring{.count = 4}}, box, {}); !added)
      return added.error();
  }
  const karst::Result<Shape> top = pile_.unite();
  if (!top) return top.error();
  merged_.push_back(*top);
  for (const std::vector<Shape>* shapes : {&parts_, &merged_}) {
    for (const Shape& shape : *shapes) spread_.add(shape.points(), shape.rings(), {});
  }
  return spread_.unite();
}

}  // namespace karst::io
