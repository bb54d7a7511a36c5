// How the core's types look to a script.
#pragma once

#include "engine/binding.hpp"
#include "ground/units.hpp"

namespace karst::godot {

/// A Vector2 in pixels.
template <>
struct Codec<Point> {
  static constexpr TypeInfo info{Type::vector2};
  static Status read(const Variant& from, Point& to) {
    const auto point = to_point(from.as<Vector2>());
    to = *point;
    return point ? Status() : invalid("is not a number, or lies 1,048,576 px or more from the origin");
  }
  static Variant write(Point value) { return to_vector(value); }
};

/// A float in pixels.
template <>
struct Codec<Length> {
  static constexpr TypeInfo info{Type::real};
  static Status read(const Variant& from, Length& to) {
    double pixels = 0;
    const Status status = Codec<double>::read(from, pixels);
    if (status) to = to_length(pixels);
    return status;
  }
  static Variant write(Length value) { return to_pixels(value); }
};

/// Scripts name a material by its index in `materials`, which is one less than its id. So none is -1.
struct MaterialIndex {
  MaterialId id = no_material;
};

template <>
struct Codec<MaterialIndex> {
  static constexpr TypeInfo info{Type::integer};
  static Status read(const Variant& from, MaterialIndex& to) {
    const std::int64_t index = from.integer();
    if (index < -1 || index >= max_materials) return invalid("is not the index of a material");
    to.id = static_cast<MaterialId>(index + 1);
    return {};
  }
  static Variant write(MaterialIndex value) { return value.id - 1; }
};

inline Variant index_of(MaterialId id) { return Codec<MaterialIndex>::write({id}); }

/// A PackedInt32Array of indices. An empty one stands for all materials.
template <>
struct Codec<MaterialSet> {
  static constexpr TypeInfo info{Type::ints};
  static Status read(const Variant& from, MaterialSet& to) {
    const std::span<const std::int32_t> indices = from.view<std::int32_t>();
    to = indices.empty() ? MaterialSet::all() : MaterialSet();
    for (const std::int32_t index : indices) {
      if (index < 0 || index >= max_materials) return invalid("holds a number that is not the index of a material");
      to.insert(static_cast<MaterialId>(index + 1));
    }
    return {};
  }
};

/// The parameter that chooses materials.
inline Parameter only_parameter() { return {"only", Variant::construct(Type::ints)}; }

using Points = Typed<Type::vectors>;

class ShapeObject : public Instance {
 public:
  static constexpr const char* class_name = "KarstShape";
  static constexpr const char* base_name = "RefCounted";
  static constexpr bool is_node = false;

  Shape shape;
};

template <>
struct Codec<Shape> {
  static constexpr TypeInfo info = Codec<Ref<ShapeObject>>::info;
  static Status read(const Variant& from, Shape& to) {
    const ShapeObject* object = Instance::from<ShapeObject>(from);
    if (!object) return invalid("is null, or not a KarstShape");
    to = object->shape;
    return {};
  }
  static Variant write(const Shape& value) {
    const auto made = Ref<ShapeObject>::create();
    made->shape = value;
    return made.object;
  }
};

/// The rectangle may have a negative size.
Result<Shape> rect_shape(Rect2 area);

}  // namespace karst::godot
