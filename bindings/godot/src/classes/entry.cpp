// Where the engine starts the add-on.
#include "classes/classes.hpp"
#include "engine/binding.hpp"

#ifdef _WIN32
#define KARST_GODOT_EXPORT __declspec(dllexport)
#else
#define KARST_GODOT_EXPORT __attribute__((visibility("default")))
#endif

namespace karst::godot {
namespace {

/// Runs the editor's part of the add-on, which is a script. A plugin that an extension adds need not be switched on.
class EditorPlugin : public Instance {
 public:
  static constexpr const char* class_name = "KarstEditorPlugin";
  static constexpr const char* base_name = "EditorPlugin";
  static constexpr bool is_node = true;

  void on_notification(int what) override {
    if (what != notification::post_initialize) return;
    self().call("set_script"_name,
                singleton("ResourceLoader"_name).call("load"_name, "res://addons/karst/editor/brush.gd"));
  }
};

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    for (const auto bind : {bind_shape, bind_material, bind_snapshot, bind_rope, bind_terrain, bind_character}) bind();
  } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    // In an editor that is already running, another thread may be at work on the help. The plugin waits for that.
    static bool was_loaded_late = false;
    was_loaded_late = singleton("Engine"_name).call("get_main_loop"_name).object() != nullptr;
    if (!was_loaded_late) register_help();
    Binding<EditorPlugin> plugin("", "");
    plugin.static_method("_register_help", register_help, {}, "");
    plugin.static_method(
        "_was_loaded_late", +[] { return was_loaded_late; }, {}, "");
    plugin.finish();
    engine.add_plugin(&"KarstEditorPlugin"_name);
  }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    engine.remove_plugin(&"KarstEditorPlugin"_name);
    unregister_classes(class_count() - 1);
  } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    unregister_classes(0);
  }
}

}  // namespace

extern "C" KARST_GODOT_EXPORT GDExtensionBool karst_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                               GDExtensionClassLibraryPtr library,
                                                               GDExtensionInitialization* initialization) {
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return load_interface(find, library);
}

}  // namespace karst::godot
