// The engine's singletons, and ownership of what its servers make.
#pragma once

#include <utility>

#include "engine/direct.hpp"

namespace karst::godot {

inline Variant singleton(const Name& name) { return Variant::of_object(engine.singleton(&name)); }

inline Variant rendering() { return Variant::of_object(direct::rendering_server()); }
inline Variant physics() { return Variant::of_object(direct::physics_server()); }

inline Variant instantiate(const Variant& class_name) {
  return singleton("ClassDB"_name).call("instantiate"_name, class_name);
}

inline bool in_editor() {
  static const bool editor = singleton("Engine"_name).call("is_editor_hint"_name).truth();
  return editor;
}

/// Something that a server has made, and that is freed with this.
template <Variant (*server)()>
class Owned {
 public:
  Owned() = default;
  explicit Owned(Rid made) : rid_(made) {}
  explicit Owned(const Name& create) : rid_(server().call(create).template as<Rid>()) {}
  Owned(Owned&& other) noexcept : rid_(std::exchange(other.rid_, {})) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(rid_, other.rid_);
    return *this;
  }
  ~Owned() {
    if (*this) server().call("free_rid"_name, rid_);
  }

  explicit operator bool() const { return rid_.id != 0; }
  [[nodiscard]] Rid rid() const { return rid_; }

  /// Calls a method of the server with this as its first argument.
  template <class... Arguments>
  void call(const Name& method, const Arguments&... arguments) const {
    server().call(method, rid_, arguments...);
  }

 private:
  Rid rid_;
};

using RenderingRid = Owned<rendering>;
using PhysicsRid = Owned<physics>;

/// Values of the engine's enums.
inline constexpr int internal_at_front = 1;  // Of Node.InternalMode.
namespace shape_type {
inline constexpr int world_boundary = 0;
inline constexpr int segment = 2;
inline constexpr int circle = 3;
inline constexpr int rectangle = 4;
inline constexpr int capsule = 5;
inline constexpr int convex_polygon = 6;
inline constexpr int concave_polygon = 7;
}  // namespace shape_type
namespace body_mode {
inline constexpr int fixed = 0;
inline constexpr int kinematic = 1;
}  // namespace body_mode
namespace body_param {
inline constexpr int bounce = 0;
inline constexpr int friction = 1;
}  // namespace body_param
namespace body_state {
inline constexpr int transform = 0;
inline constexpr int linear_velocity = 1;
inline constexpr int angular_velocity = 2;
inline constexpr int sleeping = 3;
}  // namespace body_state
namespace area_param {
inline constexpr int gravity_vector = 2;
}
namespace notification {
inline constexpr int post_initialize = 0;
inline constexpr int enter_tree = 10;
inline constexpr int exit_tree = 11;
inline constexpr int ready = 13;
inline constexpr int internal_physics_process = 26;
inline constexpr int draw = 30;
inline constexpr int visibility_changed = 31;
inline constexpr int world_2d_changed = 36;
inline constexpr int transform_changed = 2000;
}  // namespace notification

}  // namespace karst::godot
