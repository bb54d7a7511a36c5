#include "engine/registry.hpp"

#include <cassert>

namespace karst::godot {
namespace {

// Values of the engine's PropertyUsageFlags and Error.
constexpr std::uint32_t usage_storage = 2;
constexpr std::uint32_t usage_editor = 4;
constexpr std::uint32_t usage_enum = 1 << 16;
constexpr int err_out_of_memory = 6;
constexpr int err_invalid_data = 30;
constexpr int err_invalid_parameter = 31;

/// The engine keeps pointers to these, so they must not move.
std::list<Class> classes;

Variant name_of(std::string_view text) { return Variant::construct(Type::string_name, {text}); }

/// Keeps the strings that the engine's descriptions point to.
class Strings {
 public:
  void* name(std::string_view text) { return held_.emplace_back(name_of(text)).payload(); }
  void* string(std::string_view text) { return held_.emplace_back(text).payload(); }

  GDExtensionPropertyInfo property(std::string_view property_name, TypeInfo info, const Hint& hint = {}) {
    const bool hidden = hint.kind == Hint::hidden;
    std::uint32_t usage = hidden ? usage_storage : usage_storage | usage_editor;
    if (info.type == Type::integer && *info.class_name) usage |= usage_enum;
    return {raw(info.type),        name(property_name),
            name(info.class_name), hidden ? Hint::none : hint.kind,
            string(hint.text),     usage};
  }

 private:
  std::list<Variant> held_;
};

/// What a failed call returns: an Error if that is its type, and otherwise an empty value.
Variant failure_value(const Method& method, ErrorCode code) {
  if (std::string_view(method.result.class_name) != "Error") return Variant::construct(method.result.type);
  if (code == ErrorCode::out_of_memory) return err_out_of_memory;
  return code == ErrorCode::damaged_data || code == ErrorCode::newer_version ? err_invalid_data : err_invalid_parameter;
}

Variant run(const Method& method, void* object, const Arguments& arguments) {
  auto* instance = static_cast<Instance*>(object);
  if (!method.is_static) instance->enter();
  Outcome outcome = method.invoke(instance, arguments);
  if (is_failure(outcome.error)) {
    const std::string place = outcome.parameter ? std::string(method.parameters[*outcome.parameter].name) + ": " : "";
    report_error(method.label + ": " + place + describe(outcome.error));
    outcome.value = failure_value(method, outcome.error.code);
  }
  if (!method.is_static) instance->leave();
  return std::move(outcome.value);
}

/// The way in for untyped code. The arguments may be too few, too many or of any type.
void call_with_variants(void* data, void* object, const GDExtensionConstVariantPtr* given, GDExtensionInt given_count,
                        GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(data);
  const auto count = static_cast<std::size_t>(given_count);
  if (count > method.parameters.size()) {
    *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, static_cast<std::int32_t>(method.parameters.size())};
    return;
  }
  Arguments arguments;
  for (std::size_t i = 0; i < method.parameters.size(); ++i) {
    const Parameter& parameter = method.parameters[i];
    const auto index = static_cast<std::int32_t>(i);
    if (i < count) {
      arguments[i] = *static_cast<const Variant*>(given[i]);
    } else if (parameter.fallback) {
      arguments[i] = *parameter.fallback;
    } else {
      *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, index + 1};
      return;
    }
    const Type type = parameter.info.type;
    if (arguments[i].type() == type) continue;
    if (!engine.can_convert(raw(arguments[i].type()), raw(type))) {
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, static_cast<std::int32_t>(type)};
      return;
    }
    if (type != Type::object) arguments[i] = Variant::construct(type, {arguments[i]});
  }
  error->error = GDEXTENSION_CALL_OK;
  *static_cast<Variant*>(result) = run(method, object, arguments);
}

/// The way in for typed code. The arguments and the result have the types of the signature, in the engine's layout.
void call_with_values(void* data, void* object, const GDExtensionConstTypePtr* given, GDExtensionTypePtr result) {
  const Method& method = *static_cast<const Method*>(data);
  Arguments arguments;
  for (std::size_t i = 0; i < method.parameters.size(); ++i) {
    if (given[i]) arguments[i] = Variant(method.parameters[i].info.type, given[i]);
  }
  Variant value = run(method, object, arguments);
  if (method.result.type == Type::object) {
    engine.set_reference(result, value.object());  // Every object that a method returns is reference-counted.
  } else if (method.result.type != Type::nil) {
    const Interface::TypeFunctions& functions = functions_of(method.result.type);
    if (functions.destroy) functions.destroy(result);
    functions.from_variant(result, &value);
  }
}

GDExtensionObjectPtr create_instance(void* data, GDExtensionBool notify) {
  static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
  const Class& description = *static_cast<const Class*>(data);
  const GDExtensionObjectPtr object = engine.construct_object(&description.base);
  Instance* instance = description.create();
  instance->attach(object);
  engine.set_instance(object, &description.name, instance);
  engine.set_binding(object, engine.library, instance, &no_callbacks);
  // Nothing refers to a new RefCounted yet, so the Variant that made this call would free it. It needs none.
  if (notify && description.is_node) instance->self().call("notification"_name, notification::post_initialize);
  return object;
}

void register_method(const Class& owner, Method& method) {
  assert(method.parameters.size() <= max_parameters);
  Strings strings;
  std::vector<GDExtensionPropertyInfo> parameters;
  std::vector<GDExtensionVariantPtr> fallbacks;
  for (Parameter& parameter : method.parameters) {
    parameters.push_back(strings.property(parameter.name, parameter.info));
    if (parameter.fallback) fallbacks.push_back(&*parameter.fallback);
  }
  std::array<GDExtensionClassMethodArgumentMetadata, max_parameters> no_metadata{};
  GDExtensionPropertyInfo result = strings.property("", method.result);
  GDExtensionClassMethodInfo info{};
  info.name = strings.name(method.name);
  info.method_userdata = &method;
  info.call_func = call_with_variants;
  info.ptrcall_func = call_with_values;
  info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL;
  if (method.is_static) info.method_flags |= GDEXTENSION_METHOD_FLAG_STATIC;
  info.has_return_value = method.result.type != Type::nil;
  info.return_value_info = &result;
  info.argument_count = static_cast<std::uint32_t>(parameters.size());
  info.arguments_info = parameters.data();
  info.arguments_metadata = no_metadata.data();
  info.default_argument_count = static_cast<std::uint32_t>(fallbacks.size());
  info.default_arguments = fallbacks.data();
  engine.register_method(engine.library, &owner.name, &info);
}

void register_members(Class& added) {
  Strings strings;
  const void* name = &added.name;
  for (const Enum& choices : added.enums) {
    GDExtensionInt value = 0;
    for (const auto& [constant, help] : choices.values_and_help)
      engine.register_constant(engine.library, name, strings.name(choices.name), strings.name(constant), value++,
                               false);
  }
  for (Method& method : added.methods) register_method(added, method);
  for (const Property& property : added.properties) {
    if (!property.group.empty())
      engine.register_group(engine.library, name, strings.string(property.group), strings.string(property.prefix));
    const GDExtensionPropertyInfo info = strings.property(property.name, property.info, property.hint);
    engine.register_property(engine.library, name, &info, strings.name("set_" + property.name),
                             strings.name("get_" + property.name));
  }
  for (const Signal& signal : added.signals) {
    std::vector<GDExtensionPropertyInfo> parameters;
    parameters.reserve(signal.parameters.size());
    for (const auto& [parameter, info] : signal.parameters) parameters.push_back(strings.property(parameter, info));
    engine.register_signal(engine.library, name, strings.name(signal.name), parameters.data(),
                           static_cast<GDExtensionInt>(parameters.size()));
  }
}

}  // namespace

void register_class(Class description) {
  Class& added = classes.emplace_back(std::move(description));
  GDExtensionClassCreationInfo5 info{};
  info.is_exposed = !added.brief.empty();
  info.class_userdata = &added;
  info.create_instance_func = create_instance;
  info.free_instance_func = [](void*, void* instance) { delete static_cast<Instance*>(instance); };
  info.notification_func = [](void* object, std::int32_t what, GDExtensionBool) {
    auto* instance = static_cast<Instance*>(object);
    instance->enter();
    instance->on_notification(what);
    instance->leave();
  };
  engine.register_class(engine.library, &added.name, &added.base, &info);
  register_members(added);
}

void register_help() {
  for (const Class& description : classes) {
    if (!description.brief.empty()) load_help(help_xml(description));
  }
}

void unregister_classes(std::size_t keep) {
  for (; classes.size() > keep; classes.pop_back()) engine.unregister_class(engine.library, &classes.back().name);
}

std::size_t class_count() { return classes.size(); }

std::string describe(const Error& error) {
  return error.message + (error.index < 0 ? "" : " (at index " + std::to_string(error.index) + ")");
}

}  // namespace karst::godot
