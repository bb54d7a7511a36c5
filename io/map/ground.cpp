#include "map/ground.hpp"

#include <algorithm>

#include "files/failure.hpp"

namespace karst::io {

std::size_t describe_material(LevelMap& map, const MapMaterial& material) {
  const auto has_name = [&](const MapMaterial& other) { return other.name == material.name; };
  const auto known = std::find_if(map.materials.begin(), map.materials.end(), has_name);
  if (known != map.materials.end()) {
    if (!known->indestructible) known->indestructible = material.indestructible;
    if (!known->hazard) known->hazard = material.hazard;
    if (!known->color) known->color = material.color;
    return static_cast<std::size_t>(known - map.materials.begin());
  }
  if (material.name.size() > max_material_name) {
    Where{}.fail("the material name " + in_quotes(material.name) + " is longer than " +
                 std::to_string(max_material_name) + " bytes");
  }
  if (map.materials.size() == max_materials) Where{}.fail("more than " + std::to_string(max_materials) + " materials");
  map.materials.push_back(material);
  return map.materials.size() - 1;
}

template <class Add>
karst::Status Ground::add_within(std::size_t material, const Box& bounds, const Add& add_to) {
  if (!in_range(bounds.min) || !in_range(bounds.max)) return beyond_limit;

  auto batch = std::find_if(open_.begin(), open_.end(), [&](const Batch& b) { return b.material == material; });
  if (batch == open_.end()) {
    if (open_.size() > max_materials) return karst::Error{ErrorCode::too_large, "more than 255 materials"};
    batch = open_.insert(batch, {material, {}});
  }
  corners_ -= batch->shapes.corners();
  const karst::Status added = add_to(batch->shapes);
  corners_ += batch->shapes.corners();
  if (corners_ > max_corners) return too_many_corners;
  return added;
}

karst::Status Ground::add(std::size_t material, const Shape& shape, Point offset) {
  const Box bounds{shape.bounds().min + offset, shape.bounds().max + offset};
  return add_within(material, bounds, [&](Union& shapes) { return shapes.add(shape, offset); });
}

karst::Status Ground::add(std::size_t material, const Box& box) {
  return add_within(material, box, [&](Union& shapes) {
    shapes.add_box(box);
    return karst::Status();
  });
}

karst::Status Ground::close_batches(std::size_t kept) {
  for (; open_.size() > kept; open_.erase(open_.begin())) {
    karst::Result<Shape> shape = open_.front().shapes.finish();
    if (!shape) return shape.error();
    if (!shape->empty()) regions_.push_back({open_.front().material, *std::move(shape)});
  }
  return {};
}

karst::Result<std::vector<Ground::Region>> Ground::finish() {
  if (const karst::Status closed = close_batches(0); !closed) return closed.error();
  return std::move(regions_);
}

}  // namespace karst::io
