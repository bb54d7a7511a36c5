// The engine's methods that every edit calls, without the cost of finding them by name and of Variants as arguments.
//
// The engine does not check these arguments. Each number is the method's hash in the engine's API description, which
// stands for its signature, and which later engines keep serving.
#pragma once

#include "engine/variant.hpp"

namespace karst::godot::direct {

inline GDExtensionObjectPtr rendering_server() {
  static const GDExtensionObjectPtr server = engine.singleton(&"RenderingServer"_name);
  return server;
}

inline GDExtensionObjectPtr physics_server() {
  static const GDExtensionObjectPtr server = engine.singleton(&"PhysicsServer2D"_name);
  return server;
}

/// Null if the engine lacks the method, which it then reports.
template <NameLiteral class_name, NameLiteral method, GDExtensionInt hash>
GDExtensionMethodBindPtr find_method() {
  static const GDExtensionMethodBindPtr found = [] {
    const Name owner(class_name.text);
    const Name name(method.text);
    return engine.find_method(&owner, &name, hash);
  }();
  return found;
}

/// `Result` must be a plain type. It is left as it is made by a method that returns nothing.
template <class Result = Rid, class... Arguments>
Result call(GDExtensionMethodBindPtr method, GDExtensionObjectPtr object, const Arguments&... arguments) {
  const std::array<GDExtensionConstTypePtr, sizeof...(Arguments) + 1> pointers{&arguments...};
  Result result{};
  if (method) engine.call_with_values(method, object, pointers.data(), &result);
  return result;
}

/// For a method that takes any number of Variants.
inline void call_variadic(GDExtensionMethodBindPtr method, GDExtensionObjectPtr object,
                          std::span<const Variant> arguments) {
  const ArgumentPointers list(arguments);
  Variant result;
  GDExtensionCallError error{};
  if (method) engine.call_with_variants(method, object, list.pointers.data(), list.count, &result, &error);
}

template <NameLiteral method, GDExtensionInt hash, class... Arguments>
Rid call_physics(const Arguments&... arguments) {
  return call(find_method<"PhysicsServer2D", method, hash>(), physics_server(), arguments...);
}

template <NameLiteral method, GDExtensionInt hash, class... Arguments>
void call_rendering(const Arguments&... arguments) {
  call(find_method<"RenderingServer", method, hash>(), rendering_server(), arguments...);
}

inline bool has_connections(GDExtensionObjectPtr object, const Name& signal) {
  return call<bool>(find_method<"Object", "has_connections", 2619796661>(), object, signal);
}
inline void emit_signal(GDExtensionObjectPtr object, std::span<const Variant> signal_and_arguments) {
  call_variadic(find_method<"Object", "emit_signal", 4047867050>(), object, signal_and_arguments);
}
inline void call_deferred(GDExtensionObjectPtr object, const Name& method) {
  call_variadic(find_method<"Object", "call_deferred", 3400424181>(), object, std::array{Variant(method)});
}

inline Rid concave_polygon_shape_create() { return call_physics<"concave_polygon_shape_create", 529393457>(); }
inline void shape_set_data(Rid shape, const Variant& data) { call_physics<"shape_set_data", 3175752987>(shape, data); }
inline Rid body_create() { return call_physics<"body_create", 529393457>(); }
inline void body_set_mode(Rid body, std::int64_t mode) { call_physics<"body_set_mode", 1658067650>(body, mode); }
inline void body_set_space(Rid body, Rid space) { call_physics<"body_set_space", 395945892>(body, space); }
inline void body_add_shape(Rid body, Rid shape) {
  call_physics<"body_add_shape", 339056240>(body, shape, Transform2D(), false);
}
inline void body_attach_object_instance_id(Rid body, ObjectId id) {
  call_physics<"body_attach_object_instance_id", 3411492887>(body, id);
}
inline void body_set_collision_mask(Rid body, std::int64_t mask) {
  call_physics<"body_set_collision_mask", 3411492887>(body, mask);
}

inline void canvas_item_clear(Rid item) { call_rendering<"canvas_item_clear", 2722037293>(item); }
inline void canvas_item_add_triangle_array(Rid item, const Packed<std::int32_t>& indices, const Packed<Vector2>& points,
                                           const Packed<Color>& colors, const Packed<Vector2>& uvs, Rid texture) {
  constexpr std::array<void*, 2> no_bones_or_weights{};  // An empty packed array of any type.
  constexpr std::int64_t all_triangles = -1;
  call_rendering<"canvas_item_add_triangle_array", 660261329>(item, indices, points, colors, uvs, no_bones_or_weights,
                                                              no_bones_or_weights, texture, all_triangles);
}

}  // namespace karst::godot::direct
