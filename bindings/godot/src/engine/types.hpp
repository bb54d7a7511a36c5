// The engine's types, and which of them each C++ type is.
#pragma once

#include <concepts>

#include "engine/interface.hpp"
#include "engine/maths.hpp"

namespace karst::godot {

enum class Type : std::uint8_t {
  nil = GDEXTENSION_VARIANT_TYPE_NIL,
  boolean = GDEXTENSION_VARIANT_TYPE_BOOL,
  integer = GDEXTENSION_VARIANT_TYPE_INT,
  real = GDEXTENSION_VARIANT_TYPE_FLOAT,
  string = GDEXTENSION_VARIANT_TYPE_STRING,
  vector2 = GDEXTENSION_VARIANT_TYPE_VECTOR2,
  rect2 = GDEXTENSION_VARIANT_TYPE_RECT2,
  transform2d = GDEXTENSION_VARIANT_TYPE_TRANSFORM2D,
  color = GDEXTENSION_VARIANT_TYPE_COLOR,
  string_name = GDEXTENSION_VARIANT_TYPE_STRING_NAME,
  node_path = GDEXTENSION_VARIANT_TYPE_NODE_PATH,
  rid = GDEXTENSION_VARIANT_TYPE_RID,
  object = GDEXTENSION_VARIANT_TYPE_OBJECT,
  callable = GDEXTENSION_VARIANT_TYPE_CALLABLE,
  dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY,
  array = GDEXTENSION_VARIANT_TYPE_ARRAY,
  bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
  ints = GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
  floats = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
  vectors = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY,
  colors = GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY,
};

inline GDExtensionVariantType raw(Type type) { return static_cast<GDExtensionVariantType>(type); }
inline const Interface::TypeFunctions& functions_of(Type type) { return engine.types[static_cast<std::size_t>(type)]; }

/// The type of a C++ value that has the engine's own layout, or nil.
template <class T>
inline constexpr Type plain_type = std::same_as<T, bool>           ? Type::boolean
                                   : std::same_as<T, std::int64_t> ? Type::integer
                                   : std::same_as<T, double>       ? Type::real
                                   : std::same_as<T, Vector2>      ? Type::vector2
                                   : std::same_as<T, Rect2>        ? Type::rect2
                                   : std::same_as<T, Transform2D>  ? Type::transform2d
                                   : std::same_as<T, Color>        ? Type::color
                                   : std::same_as<T, Rid>          ? Type::rid
                                                                   : Type::nil;
template <class T>
concept Plain = plain_type<T>
!= Type::nil;

/// The packed array that holds a `T`.
template <class T>
inline constexpr Type packed_type = std::same_as<T, std::uint8_t>   ? Type::bytes
                                    : std::same_as<T, std::int32_t> ? Type::ints
                                    : std::same_as<T, Vector2>      ? Type::vectors
                                                                    : Type::colors;

/// Of a packed array that is not empty.
template <class T>
T* first_element(void* array) {
  if constexpr (packed_type<T> == Type::bytes) return engine.byte_at(array, 0);
  if constexpr (packed_type<T> == Type::ints) return engine.int_at(array, 0);
  if constexpr (packed_type<T> == Type::vectors) return static_cast<T*>(engine.vector_at(array, 0));
  if constexpr (packed_type<T> == Type::colors) return static_cast<T*>(engine.color_at(array, 0));
}

}  // namespace karst::godot
