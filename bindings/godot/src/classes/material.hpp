// KarstMaterial.
#pragma once

#include "engine/binding.hpp"
#include "ground/palette.hpp"

namespace karst::godot {

struct MaterialSettings {
  Color color{0.71F, 0.475F, 0.227F, 1};
  Nullable<"Texture2D"> texture;
  double texture_scale = 1;

  double hardness = 1;
  bool indestructible = false;
  bool can_fall = false;
  bool hazard = false;

  Nullable<"Texture2D"> edge_texture;
  Color edge_color;
  double edge_width = 0;
  double edge_overhang = 0.25;
  double edge_spread = 60;
  Color rim_color{0, 0, 0, 0.4F};
  double rim_width = 0;

  std::int64_t collision_layer = 1;
  double friction = 1;
  double bounce = 0;
  double density = 1;
  bool occludes = true;

  /// What the core needs of it. The result views `name`.
  [[nodiscard]] Material rules(std::string_view name) const;
  [[nodiscard]] Paint paint() const;
  [[nodiscard]] std::optional<Strip> rim(MaterialId id) const;
  [[nodiscard]] std::optional<Strip> edge(MaterialId id) const;
};

class MaterialResource : public Instance, public MaterialSettings {
 public:
  static constexpr const char* class_name = "KarstMaterial";
  static constexpr const char* base_name = "Resource";
  static constexpr bool is_node = false;

  void on_changed() {
    ++revision;
    self().call("emit_changed"_name);
  }

  std::uint64_t revision = 0;
};

/// A texture at its own size, times `scale`.
Paint texture_paint(const Variant& texture, double scale);

}  // namespace karst::godot
