// Descriptions of classes, with their help, and their registration with the engine. binding.hpp makes them from C++.
#pragma once

#include <functional>
#include <list>
#include <optional>

#include "engine/instance.hpp"
#include "karst/result.hpp"

namespace karst::godot {

struct TypeInfo {
  Type type = Type::nil;
  /// Of an object, or of the enum that an integer belongs to.
  const char* class_name = "";
};

struct Parameter {
  Parameter(const char* parameter_name) : name(parameter_name) {}
  Parameter(const char* parameter_name, Variant value) : name(parameter_name), fallback(std::move(value)) {}

  const char* name;
  std::optional<Variant> fallback;
  TypeInfo info;
};

inline constexpr std::size_t max_parameters = 6;
using Arguments = std::array<Variant, max_parameters>;

struct Outcome {
  Variant value;
  Error error;
  /// The parameter at fault, if the failure was in reading one.
  std::optional<std::size_t> parameter;
};

struct Method {
  std::string name;
  std::vector<Parameter> parameters;
  /// Nil if it returns nothing.
  TypeInfo result;
  /// Empty for the accessors of a property.
  std::string help;
  bool is_static = false;
  std::function<Outcome(Instance*, const Arguments&)> invoke;
  /// How errors name it: "KarstTerrain2D.dig".
  std::string label;
};

/// How the inspector shows a property. The values are those of the engine's PropertyHint.
struct Hint {
  enum Kind : std::uint8_t {
    none = 0,
    range = 1,
    choice = 2,
    render_layers = 7,
    physics_layers = 8,
    file = 13,
    resource = 17,
    element_type = 23,
    node_types = 26,
    hidden = 255,  ///< Not the engine's: it is saved with the scene, but not shown.
  };

  Kind kind = none;
  std::string text;
};

struct Property {
  std::string name;
  TypeInfo info;
  Hint hint;
  std::string help;
  /// The inspector's group that starts here, if any. Its properties' names start with `prefix`.
  std::string group;
  std::string prefix;
};

struct Signal {
  const char* name;
  std::vector<std::pair<const char*, TypeInfo>> parameters;
  const char* help;
};

/// Its values count up from 0.
struct Enum {
  const char* name;
  std::vector<std::pair<const char*, const char*>> values_and_help;
};

struct Class {
  Name name;
  Name base;
  bool is_node = false;
  /// One sentence, and the rest. A class without them is hidden from users.
  std::string brief;
  std::string help;
  Instance* (*create)() = nullptr;
  std::list<Method> methods;
  std::vector<Property> properties;
  std::vector<Signal> signals;
  std::vector<Enum> enums;
};

void register_class(Class description);
/// Gives the editor the help of every class so far.
void register_help();
/// Takes back the classes that were registered last, until so many are left.
void unregister_classes(std::size_t keep);
std::size_t class_count();

/// A class's page of help, in the XML of Godot's class reference.
std::string help_xml(const Class& description);

/// An error's message, with the index that it names.
std::string describe(const Error& error);

}  // namespace karst::godot
