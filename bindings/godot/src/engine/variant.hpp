// Godot's Variant. Calls into the engine go through it by name, so the engine checks their arguments. direct.hpp has
// the few for which that is too slow.
#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/packed.hpp"

namespace karst::godot {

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
  template <class T>
  Variant(const Packed<T>& array) : Variant(packed_type<T>, &array) {}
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
  template <class T, class Range, class Convert = std::identity>
  static Variant pack(const Range& range, Convert convert = {}) {
    Packed<T> array;
    array.assign(range, convert);
    return array;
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
    return {count > 0 ? first_element<T>(payload()) : nullptr, count};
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

  /// 0 unless it holds a dictionary or an array.
  [[nodiscard]] std::size_t size() const;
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
  std::array<std::uint64_t, 3> words_{};
};

/// The engine takes arguments as an array of pointers.
struct ArgumentPointers {
  explicit ArgumentPointers(std::span<const Variant> arguments) : count(static_cast<std::int32_t>(arguments.size())) {
    assert(arguments.size() <= pointers.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = &arguments[i];
  }

  std::array<GDExtensionConstVariantPtr, 10> pointers{};
  std::int32_t count;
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
