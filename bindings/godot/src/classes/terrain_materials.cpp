// How a KarstTerrain2D passes its materials on to the core, and to its drawing and collision.
#include "classes/terrain.hpp"

namespace karst::godot {
namespace {

/// An empty slot of the array is a new material.
const MaterialSettings& settings_of(const Variant& resource) {
  static const MaterialSettings defaults;  // It holds nothing of the engine's, and so may outlive it.
  const MaterialResource* material = Instance::from<MaterialResource>(resource);
  return material ? static_cast<const MaterialSettings&>(*material) : defaults;
}

Color color_of(std::uint32_t rgba) {
  const auto channel = [rgba](unsigned shift) { return static_cast<float>(rgba >> shift & 0xffU) / 255; };
  return {channel(24), channel(16), channel(8), channel(0)};
}

}  // namespace

Status TerrainNode::set_materials(const List& materials) {
  if (materials.size() > max_materials) return invalid("a terrain has at most 255 materials");
  const List checked = Variant::typed_array(Type::object, MaterialResource::class_name);
  for (const Variant& material : materials.items()) {
    const bool is_null = material.type() == Type::nil || (material.type() == Type::object && material.id() == 0);
    if (!is_null && !Instance::from<MaterialResource>(material)) return invalid("each must be a KarstMaterial");
    checked.call("append"_name, material);
  }
  materials_ = checked;
  schedule_update();
  return {};
}

std::vector<TerrainNode::MaterialVersion> TerrainNode::material_versions() const {
  std::vector<MaterialVersion> versions;
  for (const Variant& resource : materials_.items()) {
    const MaterialResource* material = Instance::from<MaterialResource>(resource);
    versions.emplace_back(resource.id(), material ? material->revision : 0);
  }
  return versions;
}

Status TerrainNode::apply_materials(Terrain& terrain, std::size_t first) const {
  const std::vector<Variant> resources = materials_.items();
  for (std::size_t i = first; i < resources.size(); ++i) {
    const std::string name = resources[i].object() ? resources[i]["resource_name"_name].text() : "";
    const Material rules = settings_of(resources[i]).rules(name);
    Error error = i < static_cast<std::size_t>(terrain.material_count())
                      ? terrain.set_material(static_cast<MaterialId>(i + 1), rules).error()
                      : terrain.add_material(rules).error();
    error.index = static_cast<std::int64_t>(i);
    if (is_failure(error)) return error;
  }
  return {};
}

/// A script may change the array in place, which no setter sees. So it is compared whenever the ground is used.
void TerrainNode::follow_materials() {
  std::vector<MaterialVersion> versions = material_versions();
  if (versions == applied_materials_) return;
  applied_materials_ = std::move(versions);
  const auto before = terrain_->snapshot();
  if (const Status applied = apply_materials(*terrain_, 0); !applied) {
    report_if_failed(terrain_->restore(*before).error());
    // Laid ground cannot be made destructible again, but ground that has not been edited can be laid anew.
    if (edited_ || !rebuild()) report_error("KarstTerrain2D.materials: " + describe(applied.error()));
  }
  current_.reset();
  on_look_changed();
  update_collision();
}

void TerrainNode::make_palette() {
  palette_ = {.back_wall_tint = back_wall_color,
              .tiles = palette_.tiles,
              .texture_filter = palette_.texture_filter,
              .light_mask = palette_.light_mask};
  const std::vector<Variant> resources = materials_.items();
  std::vector<Strip> edges;
  for (std::size_t i = 0; i < static_cast<std::size_t>(terrain_->material_count()); ++i) {
    const auto id = static_cast<MaterialId>(i + 1);
    const MaterialSettings& settings = settings_of(i < resources.size() ? resources[i] : Variant());
    Paint paint = i < resources.size() ? settings.paint() : Paint{color_of(terrain_->material(id).color)};
    const bool shows_sources = !paint.texture.object();
    if (id == default_material && art_.object() && shows_sources) paint = texture_paint(art_, source_pixel_size);
    palette_.entries.push_back({paint, {settings.collision_layer, settings.friction, settings.bounce}, shows_sources});
    if (const auto rim = settings.rim(id)) palette_.strips.push_back(*rim);
    if (const auto edge = settings.edge(id)) edges.push_back(*edge);
    if (settings.occludes) palette_.occluding.insert(id);
    report_if_failed(pieces_.set_density(id, std::llround(settings.density * density_one)).error());
  }
  palette_.strips.insert(palette_.strips.end(), edges.begin(), edges.end());
  drawing_.reset();
  occluders_.reset();
  pieces_.forget_drawings();
}

}  // namespace karst::godot
