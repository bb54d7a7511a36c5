#include "engine/interface.hpp"

namespace karst::godot {

Interface engine{};

bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  bool complete = true;
  const auto load = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    complete = complete && function;
  };
  engine.library = library;
  engine.find = find;
  load(engine.print_error, "print_error");
  load(engine.print_warning, "print_warning");
  load(engine.add_plugin, "editor_add_plugin");
  load(engine.remove_plugin, "editor_remove_plugin");
  load(engine.construct, "variant_construct");
  load(engine.copy, "variant_new_copy");
  load(engine.destroy, "variant_destroy");
  load(engine.type_of, "variant_get_type");
  load(engine.type_name, "variant_get_type_name");
  load(engine.can_convert, "variant_can_convert_strict");
  load(engine.call, "variant_call");
  load(engine.get, "variant_get");
  load(engine.set, "variant_set");
  load(engine.hash, "variant_hash");
  load(engine.id_in_variant, "variant_get_object_instance_id");
  load(engine.new_string, "string_new_with_utf8_chars_and_len2");
  load(engine.string_to_utf8, "string_to_utf8_chars");
  load(engine.new_name, "string_name_new_with_latin1_chars");
  load(engine.set_array_type, "array_set_typed");
  load(engine.byte_at, "packed_byte_array_operator_index");
  load(engine.int_at, "packed_int32_array_operator_index");
  load(engine.vector_at, "packed_vector2_array_operator_index");
  load(engine.color_at, "packed_color_array_operator_index");
  load(engine.singleton, "global_get_singleton");
  load(engine.object_from_id, "object_get_instance_from_id");
  load(engine.id_of_object, "object_get_instance_id");
  load(engine.set_instance, "object_set_instance");
  load(engine.set_binding, "object_set_instance_binding");
  load(engine.get_binding, "object_get_instance_binding");
  load(engine.set_reference, "ref_set_object");
  load(engine.find_method, "classdb_get_method_bind");
  load(engine.call_with_values, "object_method_bind_ptrcall");
  load(engine.call_with_variants, "object_method_bind_call");
  load(engine.construct_object, "classdb_construct_object2");
  load(engine.register_class, "classdb_register_extension_class5");
  load(engine.register_method, "classdb_register_extension_class_method");
  load(engine.register_property, "classdb_register_extension_class_property");
  load(engine.register_group, "classdb_register_extension_class_property_group");
  load(engine.register_signal, "classdb_register_extension_class_signal");
  load(engine.register_constant, "classdb_register_extension_class_integer_constant");
  load(engine.unregister_class, "classdb_unregister_extension_class");

  GDExtensionInterfaceGetVariantFromTypeConstructor to_variant = nullptr;
  GDExtensionInterfaceGetVariantToTypeConstructor from_variant = nullptr;
  GDExtensionInterfaceGetVariantGetInternalPtrFunc payload = nullptr;
  GDExtensionInterfaceVariantGetPtrDestructor destructor = nullptr;
  GDExtensionInterfaceVariantGetPtrBuiltinMethod builtin_method = nullptr;
  load(builtin_method, "variant_get_ptr_builtin_method");
  load(to_variant, "get_variant_from_type_constructor");
  load(from_variant, "get_variant_to_type_constructor");
  load(payload, "variant_get_ptr_internal_getter");
  load(destructor, "variant_get_ptr_destructor");
  if (!complete) return false;

  // The hash stands for the method's signature, as in direct.hpp.
  const auto find_method = [&](GDExtensionVariantType type, const char* text, GDExtensionInt hash) {
    void* name = nullptr;
    engine.new_name(static_cast<void*>(&name), text, true);
    const GDExtensionPtrBuiltInMethod method = builtin_method(type, static_cast<void*>(&name), hash);
    complete = complete && method;
    return method;
  };
  for (std::size_t i = 1; i < engine.types.size(); ++i) {
    const auto type = static_cast<GDExtensionVariantType>(i);
    engine.types[i] = {to_variant(type), from_variant(type), payload(type), destructor(type)};
    if (type >= GDEXTENSION_VARIANT_TYPE_DICTIONARY) engine.types[i].size = find_method(type, "size", 3173160232);
    if (type >= GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)
      engine.types[i].resize = find_method(type, "resize", 848867239);
  }
  return complete;
}

void load_help(const std::string& xml) {
  // Only the editor has this function, and asking an exported game for it is an error.
  const auto load = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
      engine.find("editor_help_load_xml_from_utf8_chars"));
  if (load) load(xml.c_str());
}

void report_error(const std::string& message) { engine.print_error(message.c_str(), "karst", "karst", 0, false); }
void report_warning(const std::string& message) { engine.print_warning(message.c_str(), "karst", "karst", 0, false); }

}  // namespace karst::godot
