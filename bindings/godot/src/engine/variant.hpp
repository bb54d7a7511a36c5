// Godot's Variant. All calls into the engine go through it by name, so the engine checks their arguments, and the
// add-on depends on no method's hash.
#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

/// A StringName that lasts as long as the engine. Write `"body_create"_name`.
struct Name {
  explicit Name(const char* literal) { engine.new_name(this, literal, true); }
  void* data = nullptr;
};

template <std::size_t size>
struct NameLiteral {
  constexpr NameLiteral(const char (&literal)[size]) { std::copy_n(literal, size, text); }
  char text[size]{};
};

template <NameLiteral literal>
const Name& operator""_name() {
  static const Name name(literal.text);
  return name;
}

/// Names an object without keeping it alive. Hold this, and not a Variant, of a node that someone else may free.
using ObjectId = GDObjectInstanceID;

class Variant {
 public:
  Variant() = default;
  Variant(const Variant& other) { engine.copy(this, &other); }
  Variant(Variant&& other) noexcept { words_.swap(other.words_); }
  Variant& operator=(Variant other) noexcept {
    words_.swap(other.words_);
    return *this;
  }
  ~Variant() {
    if (words_[0] != 0) engine.destroy(this);  // The first word holds the type, and nil is 0.
  }

  template <Plain T>
  Variant(T value) : Variant(plain_type<T>, &value) {}
  Variant(int value) : Variant(std::int64_t{value}) {}
  Variant(float value) : Variant(double{value}) {}
  Variant(const Name& name) : Variant(Type::string_name, &name) {}
  Variant(const char* text) : Variant(std::string_view(text)) {}
  Variant(std::string_view text);
  /// From a value in the engine's own layout.
  Variant(Type type, const void* value) { functions_of(type).to_variant(this, const_cast<void*>(value)); }

  /// As GDScript's `Type(arguments...)`.
  static Variant construct(Type type, std::initializer_list<Variant> arguments = {});
  static Variant of_object(GDExtensionObjectPtr object) { return {Type::object, static_cast<const void*>(&object)}; }
  /// Nil if the object has been freed.
  static Variant of_id(ObjectId id);
  /// An empty `Array[element]`.
  static Variant typed_array(Type element, const char* class_name = "");
  static Variant dictionary(std::initializer_list<std::pair<Variant, Variant>> entries);

  /// A packed array of `convert(element)` for each element.
  template <class T, class Range, class Convert>
  static Variant pack(const Range& range, Convert convert) {
    Variant array = construct(packed_type<T>);
    array.call("resize"_name, static_cast<std::int64_t>(std::size(range)));
    if (std::size(range) > 0) std::transform(range.begin(), range.end(), static_cast<T*>(array.elements()), convert);
    return array;
  }
  template <class T>
  static Variant pack(std::span<const T> values) {
    return pack<T>(values, [](T value) { return value; });
  }

  [[nodiscard]] Type type() const { return static_cast<Type>(engine.type_of(this)); }
  /// The value in the engine's own layout. It must not be nil.
  [[nodiscard]] void* payload() const { return functions_of(type()).payload(const_cast<Variant*>(this)); }
  [[nodiscard]] std::int64_t hash() const { return engine.hash(this); }

  /// These convert as GDScript does, and give a default for a value of another kind.
  template <Plain T>
  [[nodiscard]] T as() const {
    T value{};
    functions_of(plain_type<T>).from_variant(&value, const_cast<Variant*>(this));
    return value;
  }
  [[nodiscard]] bool truth() const { return as<bool>(); }
  [[nodiscard]] std::int64_t integer() const { return as<std::int64_t>(); }
  [[nodiscard]] float real() const { return static_cast<float>(as<double>()); }
  [[nodiscard]] std::string text() const;
  /// The elements of a packed array of `T`. They last as long as this does.
  template <class T>
  [[nodiscard]] std::span<const T> view() const& {
    const std::size_t count = type() == packed_type<T> ? size() : 0;
    return {count > 0 ? static_cast<const T*>(elements()) : nullptr, count};
  }
  template <class T>
  void view() const&& = delete;

  /// 0 unless it holds an object.
  [[nodiscard]] ObjectId id() const { return engine.id_in_variant(this); }
  /// Null unless it holds an object that is alive.
  [[nodiscard]] GDExtensionObjectPtr object() const { return engine.object_from_id(id()); }
  [[nodiscard]] bool is_a(const char* class_name) const {
    return object() && call("is_class"_name, class_name).truth();
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(call("size"_name).integer()); }
  /// An element, an entry or a property, or nil if there is none.
  Variant operator[](const Variant& key) const;
  void set(const Variant& key, const Variant& value) const;
  /// The elements of an Array.
  [[nodiscard]] std::vector<Variant> items() const;

  /// A call that the engine refuses is reported, and gives nil.
  template <class... Arguments>
  Variant call(const Name& method, const Arguments&... arguments) const {
    return call_with(method, std::initializer_list<Variant>{Variant(arguments)...});
  }
  Variant call_with(const Name& method, std::span<const Variant> arguments) const;

 private:
  [[nodiscard]] void* elements() const;

  std::array<std::uint64_t, 3> words_{};
};

/// A Variant whose type is part of a method's signature.
template <Type held>
struct Typed : Variant {
  Typed() : Variant(construct(held)) {}
  Typed(Variant value) : Variant(std::move(value)) {}
};

using Bytes = Typed<Type::bytes>;
using Dictionary = Typed<Type::dictionary>;
using List = Typed<Type::array>;
using NodePath = Typed<Type::node_path>;

}  // namespace karst::godot
