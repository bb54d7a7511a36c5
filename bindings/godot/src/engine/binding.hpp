// Describes a C++ class to the engine. The types of its methods and properties are read from their signatures.
//
// A `Codec` checks each argument before the method runs. A method that returns a failed `Result` gives a Godot error.
#pragma once

#include <cassert>
#include <tuple>

#include "engine/registry.hpp"

namespace karst::godot {

inline Error invalid(const char* message) { return {ErrorCode::invalid_argument, message}; }

/// How a `T` crosses to and from scripts: its `info`, `Status read(const Variant&, T&)` and `Variant write(const T&)`.
/// `read` is given a value of the type in `info`.
template <class T>
struct Codec;

inline bool all_finite(double value) { return std::isfinite(value); }
inline bool all_finite(Vector2 v) { return all_finite(v.x) && all_finite(v.y); }
inline bool all_finite(Rect2 r) { return all_finite(r.position) && all_finite(r.size); }
inline bool all_finite(Color c) { return all_finite(Vector2{c.r, c.g}) && all_finite(Vector2{c.b, c.a}); }
inline bool all_finite(const Transform2D& t) { return all_finite(t.x) && all_finite(t.y) && all_finite(t.origin); }

template <Plain T>
struct Codec<T> {
  static constexpr TypeInfo info{plain_type<T>};
  static Status read(const Variant& from, T& to) {
    to = from.as<T>();
    if constexpr (!std::integral<T>) {
      if (!all_finite(to)) return invalid("is not a finite number");
    }
    return {};
  }
  static Variant write(const T& value) { return value; }
};

template <Type held>
struct Codec<Typed<held>> {
  static constexpr TypeInfo info{held};
  static Status read(const Variant& from, Typed<held>& to) {
    to = from;
    return {};
  }
  static Variant write(const Variant& value) { return value; }
};

template <>
struct Codec<std::string> {
  static constexpr TypeInfo info{Type::string};
  static Status read(const Variant& from, std::string& to) {
    to = from.text();
    return {};
  }
  static Variant write(const std::string& value) { return std::string_view(value); }
};

/// A reference to an object of one of the add-on's reference-counted classes. As an argument it is never null.
template <class T>
struct Ref {
  static Ref create() {
    static const Name class_name(T::class_name);
    Ref made{Variant::of_object(engine.construct_object(&class_name))};
    made.instance = Instance::from<T>(made.object);
    return made;
  }
  T* operator->() const { return instance; }

  Variant object;
  T* instance = nullptr;
};

template <class T>
struct Codec<Ref<T>> {
  static constexpr TypeInfo info{Type::object, T::class_name};
  static Status read(const Variant& from, Ref<T>& to) {
    to = {from, Instance::from<T>(from)};
    return to.instance ? Status() : invalid("is null, freed or of another class");
  }
  static Variant write(const Ref<T>& value) { return value.object; }
};

/// An object of one of the engine's classes, or null.
template <NameLiteral class_name>
struct Nullable : Variant {};

template <NameLiteral class_name>
struct Codec<Nullable<class_name>> {
  static constexpr TypeInfo info{Type::object, class_name.text};
  static Status read(const Variant& from, Nullable<class_name>& to) {
    if (from.id() != 0 && !from.is_a(class_name.text)) return invalid("is freed or of another class");
    to = {from.id() != 0 ? from : Variant()};
    return {};
  }
  static Variant write(const Variant& value) { return value; }
};

/// What a method's return type means to a script.
template <class R>
struct Returned {
  static constexpr TypeInfo info = Codec<R>::info;
  static Outcome outcome(const R& value) { return {Codec<R>::write(value)}; }
};
template <>
struct Returned<void> {
  static constexpr TypeInfo info{};
};
template <>
struct Returned<Status> {
  static constexpr TypeInfo info{Type::integer, "Error"};
  static Outcome outcome(const Status& status) { return {0, status.error()}; }
};
template <class T>
struct Returned<Result<T>> {
  static constexpr TypeInfo info = Codec<T>::info;
  static Outcome outcome(const Result<T>& result) {
    return result ? Outcome{Codec<T>::write(*result)} : Outcome{{}, result.error()};
  }
};

/// Reads the arguments as the types `A`, and gives them to `function` unless one is refused.
template <class R, class... A, class Function, std::size_t... index>
Outcome invoke_with(const Function& function, [[maybe_unused]] const Arguments& arguments,
                    std::index_sequence<index...> /*indices*/) {
  [[maybe_unused]] std::tuple<A...> values;
  const std::array<Status, sizeof...(A)> statuses{Codec<A>::read(arguments[index], std::get<index>(values))...};
  for (std::size_t i = 0; const Status& status : statuses) {
    if (!status) return {{}, status.error(), i};
    ++i;
  }
  if constexpr (std::is_void_v<R>) {
    function(std::get<index>(values)...);
    return {};
  } else {
    return Returned<R>::outcome(function(std::get<index>(values)...));
  }
}

/// The numbers that a property takes.
struct Range {
  double least;
  double most;
  /// What follows those in the engine's hint: the step, and perhaps a unit.
  const char* step = "0.01";
};

/// Help is in the markup of Godot's class reference. A method with no help is internal.
template <class T>
class Binding {
 public:
  using Parameters = std::vector<Parameter>;

  Binding(const char* brief, const char* help)
      : class_{Name(T::class_name), Name(T::base_name), T::is_node, brief, help, []() -> Instance* { return new T; }} {}

  void finish() { register_class(std::move(class_)); }

  template <class R, class... A>
  void method(const char* name, R (T::*function)(A...), Parameters parameters, const char* help) {
    add<R, std::decay_t<A>...>(name, std::move(parameters), help, [function](Instance* instance, auto&... values) {
      return (static_cast<T*>(instance)->*function)(values...);
    });
  }
  template <class R, class... A>
  void method(const char* name, R (*function)(T&, A...), Parameters parameters, const char* help) {
    add<R, std::decay_t<A>...>(name, std::move(parameters), help, [function](Instance* instance, auto&... values) {
      return function(*static_cast<T*>(instance), values...);
    });
  }
  template <class R, class... A>
  void static_method(const char* name, R (*function)(A...), Parameters parameters, const char* help) {
    add<R, std::decay_t<A>...>(name, std::move(parameters), help, [function](Instance*, auto&... values) {
      return function(values...);
    }).is_static = true;
  }

  /// `get(T&)` gives a `V`. `set(T&, const V&)` gives a `Status`, and changes nothing if that is a failure.
  template <class V>
  void property(const std::string& name, const std::function<V(T&)>& get,
                const std::function<Status(T&, const V&)>& set, Hint hint, const char* help) {
    add<V>("get_" + name, {}, "", [get](Instance* instance) { return get(*static_cast<T*>(instance)); });
    Method& setter = add<Status, V>("set_" + name, {"value"}, "", [set](Instance* instance, const V& value) {
      return set(*static_cast<T*>(instance), value);
    });
    setter.result = {};
    setter.label = T::class_name + ("." + name);
    class_.properties.push_back(
        {name, Codec<V>::info, std::move(hint), help, std::exchange(group_, ""), std::exchange(prefix_, "")});
  }

  /// A property that is a data member of `T` or of a base. Setting it calls what `after_setting` last named.
  template <class V, class Owner>
  void field(const char* name, V Owner::*member, Hint hint, const char* help,
             const std::function<Status(const std::type_identity_t<V>&)>& check = {}) {
    const auto set = [member, check, changed = changed_](T& instance, const V& value) -> Status {
      if (const Status status = check ? check(value) : Status(); !status) return status;
      instance.*member = value;
      if (changed) (instance.*changed)();
      return {};
    };
    property<V>(
        name, [member](T& instance) { return instance.*member; }, set, std::move(hint), help);
  }
  template <class Owner>
  void number(const char* name, double Owner::*member, Range range, const char* help) {
    const std::string bounds = Variant(range.least).text() + "," + Variant(range.most).text() + "," + range.step;
    field(name, member, {Hint::range, bounds}, help, [range](double value) {
      return value >= range.least && value <= range.most ? Status()
                                                         : invalid("is outside the range that its help gives");
    });
  }
  /// A property that takes the values of an enum, which it declares. `labels` are for the inspector, with commas.
  template <class Owner>
  void choice(const char* name, std::int64_t Owner::*member, Enum choices, const char* labels, const char* help) {
    const auto count = static_cast<std::int64_t>(choices.values_and_help.size());
    class_.enums.push_back(std::move(choices));
    field(name, member, {Hint::choice, labels}, help, [count](std::int64_t value) {
      return value >= 0 && value < count ? Status() : invalid("is not a value of its enum");
    });
  }

  void after_setting(void (T::*changed)()) { changed_ = changed; }
  /// The properties that follow go in a group of the inspector.
  void group(const char* name, const char* prefix = "") {
    group_ = name;
    prefix_ = prefix;
  }
  void signal(Signal description) { class_.signals.push_back(std::move(description)); }

 private:
  template <class R, class... A, class Function>
  Method& add(const std::string& name, Parameters parameters, const char* help, Function function) {
    assert(parameters.size() == sizeof...(A));
    [[maybe_unused]] std::size_t index = 0;
    ((parameters[index++].info = Codec<A>::info), ...);
    const auto invoke = [function](Instance* instance, const Arguments& arguments) {
      return invoke_with<R, A...>([&](auto&... values) { return function(instance, values...); }, arguments,
                                  std::index_sequence_for<A...>());
    };
    class_.methods.push_back(
        {name, std::move(parameters), Returned<R>::info, help, false, invoke, T::class_name + ("." + name)});
    return class_.methods.back();
  }

  Class class_;
  void (T::*changed_)() = nullptr;
  std::string group_;
  std::string prefix_;
};

}  // namespace karst::godot
