// The C++ side of an object of one of the add-on's classes.
#pragma once

#include "engine/servers.hpp"

namespace karst::godot {

/// A subclass names itself and its engine class in `class_name` and `base_name`, and says whether it `is_node`.
/// The engine owns each instance.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  virtual ~Instance() = default;

  /// Null unless the value is a live object of that class.
  template <class T>
  static T* from(const Variant& value) {
    const GDExtensionObjectPtr object = value.object();
    if (!object) return nullptr;
    return dynamic_cast<T*>(static_cast<Instance*>(engine.get_binding(object, engine.library, nullptr)));
  }

  /// Not for use in a constructor.
  [[nodiscard]] Variant self() const { return Variant::of_object(object_); }
  virtual void on_notification(int /*what*/) {}

  /// The signal is emitted when the method or notification in progress has returned. So a handler finds everything in
  /// order, and may call any method, or free the object.
  template <class... Arguments>
  void queue_signal(const Name& signal, const Arguments&... arguments) {
    if (is_connected(signal)) signals_.push_back({Variant(signal), Variant(arguments)...});
  }
  [[nodiscard]] bool is_connected(const Name& signal) const { return direct::has_connections(object_, signal); }
  /// Calls one of its bound methods at the end of the frame.
  void call_deferred(const Name& method) const { direct::call_deferred(object_, method); }

  // The rest is for the binding.

  void attach(GDExtensionObjectPtr object) { object_ = object; }
  /// These surround each call from the engine. Calls can nest, and the outermost emits the signals, so this may be gone
  /// when `leave` returns.
  void enter() { ++depth_; }
  void leave() {
    if (--depth_ > 0 || signals_.empty()) return;
    const ObjectId id = engine.id_of_object(object_);
    for (const std::vector<Variant>& signal : std::exchange(signals_, {})) {
      // The Variant keeps a reference-counted emitter alive through its own signal.
      if (const Variant emitter = Variant::of_id(id); emitter.object()) direct::emit_signal(emitter.object(), signal);
    }
  }

 private:
  GDExtensionObjectPtr object_ = nullptr;
  int depth_ = 0;
  std::vector<std::vector<Variant>> signals_;
};

}  // namespace karst::godot
