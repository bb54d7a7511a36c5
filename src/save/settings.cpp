#include "save/settings.hpp"

#include "core/errors.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/material_table.hpp"

namespace karst::detail {
namespace {

constexpr unsigned is_indestructible = 1;
constexpr unsigned is_hazard = 2;
constexpr unsigned is_used = 4;

}  // namespace

void write_options(ByteWriter& out, const State& state) {
  const TerrainOptions& options = state.options;
  for (const std::int32_t value :
       {state.shift, options.snap.units(), options.tolerance.units(), options.max_edit_chunks})
    out.varint(static_cast<std::uint64_t>(value));
}

void write_materials(ByteWriter& out, const State& state) {
  out.byte(static_cast<std::uint8_t>(state.material_count));
  MaterialId id = no_material;
  for (const Material& material : materials_of(state.materials)) {
    out.byte(static_cast<std::uint8_t>((material.indestructible ? is_indestructible : 0) |
                                       (material.hazard ? is_hazard : 0) | (state.used.contains(++id) ? is_used : 0)));
    out.fixed(material.color, 4);
    out.varint(material.user_data);
    out.byte(static_cast<std::uint8_t>(material.name.size()));
    for (const char letter : material.name) out.byte(static_cast<std::uint8_t>(letter));
  }
}

Result<Terrain> read_options(ByteReader& in, Allocator* allocator) {
  const std::size_t at = in.position();
  const auto next = [&in] { return in.varint(INT32_MAX, "an option is out of range"); };
  const int shift = next();
  const TerrainOptions options{units(next()), units(next()), next()};
  KARST_TRY(in.status());
  Result<Terrain> terrain = TerrainAccess::create(options, shift, allocator);
  if (terrain.error().code == ErrorCode::invalid_argument) in.refuse(terrain.error().message, at);
  KARST_TRY(in.status());
  return terrain;
}

Status read_materials(ByteReader& in, Terrain& terrain) {
  State& state = TerrainAccess::editor(terrain)->state;
  Array<Material> materials(state.allocator);
  if (!materials.resize(in.byte())) return out_of_memory;
  if (materials.empty()) in.refuse("the save has no materials", in.position() - 1);
  MaterialId id = no_material;
  for (Material& material : materials) {
    ++id;
    const unsigned flags = in.byte();
    if (flags > (is_indestructible | is_hazard | is_used)) in.refuse("a material has unknown flags", in.position() - 1);
    material.indestructible = (flags & is_indestructible) != 0;
    material.hazard = (flags & is_hazard) != 0;
    material.color = static_cast<std::uint32_t>(in.fixed(4));
    material.user_data = in.varint();
    const std::span<const std::uint8_t> name = in.bytes(in.byte());
    material.name = {reinterpret_cast<const char*>(name.data()), name.size()};
    if (material.indestructible) state.indestructible.insert(id);
    if (material.hazard) state.hazards.insert(id);
    if ((flags & is_used) != 0) state.used.insert(id);
  }
  KARST_TRY(in.status());
  const MaterialTable* table = make_table(materials, default_material, materials[0], state.allocator);
  if (!table) return out_of_memory;
  release(std::exchange(state.materials, table));
  state.material_count = id;
  return {};
}

}  // namespace karst::detail
