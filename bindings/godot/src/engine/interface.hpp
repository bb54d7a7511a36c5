// The functions of Godot's C interface that the add-on uses. The engine dumps the header that declares their types.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <string>

namespace karst::godot {

struct Interface {
  GDExtensionClassLibraryPtr library;
  GDExtensionInterfaceGetProcAddress find;

  GDExtensionInterfacePrintError print_error;
  GDExtensionInterfacePrintWarning print_warning;
  GDExtensionInterfaceEditorAddPlugin add_plugin;
  GDExtensionInterfaceEditorRemovePlugin remove_plugin;

  GDExtensionInterfaceVariantConstruct construct;
  GDExtensionInterfaceVariantNewCopy copy;
  GDExtensionInterfaceVariantDestroy destroy;
  GDExtensionInterfaceVariantGetType type_of;
  GDExtensionInterfaceVariantGetTypeName type_name;
  GDExtensionInterfaceVariantCanConvertStrict can_convert;
  GDExtensionInterfaceVariantCall call;
  GDExtensionInterfaceVariantGet get;
  GDExtensionInterfaceVariantSet set;
  GDExtensionInterfaceVariantHash hash;
  GDExtensionInterfaceVariantGetObjectInstanceId id_in_variant;

  GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 new_string;
  GDExtensionInterfaceStringToUtf8Chars string_to_utf8;
  GDExtensionInterfaceStringNameNewWithLatin1Chars new_name;
  GDExtensionInterfaceArraySetTyped set_array_type;
  GDExtensionInterfacePackedByteArrayOperatorIndex byte_at;
  GDExtensionInterfacePackedInt32ArrayOperatorIndex int_at;
  GDExtensionInterfacePackedVector2ArrayOperatorIndex vector_at;
  GDExtensionInterfacePackedColorArrayOperatorIndex color_at;

  GDExtensionInterfaceGlobalGetSingleton singleton;
  GDExtensionInterfaceObjectGetInstanceFromId object_from_id;
  GDExtensionInterfaceObjectGetInstanceId id_of_object;
  GDExtensionInterfaceObjectSetInstance set_instance;
  GDExtensionInterfaceObjectSetInstanceBinding set_binding;
  GDExtensionInterfaceObjectGetInstanceBinding get_binding;
  GDExtensionInterfaceRefSetObject set_reference;
  GDExtensionInterfaceClassdbGetMethodBind find_method;
  GDExtensionInterfaceObjectMethodBindPtrcall call_with_values;
  GDExtensionInterfaceObjectMethodBindCall call_with_variants;

  GDExtensionInterfaceClassdbConstructObject2 construct_object;
  GDExtensionInterfaceClassdbRegisterExtensionClass5 register_class;
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod register_method;
  GDExtensionInterfaceClassdbRegisterExtensionClassProperty register_property;
  GDExtensionInterfaceClassdbRegisterExtensionClassPropertyGroup register_group;
  GDExtensionInterfaceClassdbRegisterExtensionClassSignal register_signal;
  GDExtensionInterfaceClassdbRegisterExtensionClassIntegerConstant register_constant;
  GDExtensionInterfaceClassdbUnregisterExtensionClass unregister_class;

  /// What the engine has for each type but nil. Plain types have no destructor, only dictionaries and arrays have a
  /// `size`, and only packed arrays `resize`.
  struct TypeFunctions {
    GDExtensionVariantFromTypeConstructorFunc to_variant;
    GDExtensionTypeFromVariantConstructorFunc from_variant;
    GDExtensionVariantGetInternalPtrFunc payload;
    GDExtensionPtrDestructor destroy;
    GDExtensionPtrBuiltInMethod size;
    GDExtensionPtrBuiltInMethod resize;
  };
  std::array<TypeFunctions, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> types;
};

/// Filled in once, when the library is loaded.
extern Interface engine;

/// Returns false if the engine lacks a function.
bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// Gives the editor the help of one class.
void load_help(const std::string& xml);

/// Shows in the terminal and the editor's debugger, with the script's stack.
void report_error(const std::string& message);
void report_warning(const std::string& message);

}  // namespace karst::godot
