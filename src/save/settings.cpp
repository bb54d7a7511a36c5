#include "save/settings.hpp"

#include "core/errors.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/material_table.hpp"

namespace karst::detail {
namespace {

constexpr unsigned is_indestructible = 1;
constexpr unsigned is_hazard = 2;
constexpr unsigned is_used = 4;
constexpr unsigned can_fall = 8;
constexpr unsigned hardness_follows = 16;

unsigned flags_of(const Material& material, bool used) {
  return (material.indestructible ? is_indestructible : 0) | (material.hazard ? is_hazard : 0) | (used ? is_used : 0) |
         (material.can_fall ? can_fall : 0) | (material.hardness != Hardness() ? hardness_follows : 0);
}

Hardness read_hardness(ByteReader& in) {
  constexpr const char* complaint = "a material's hardness is out of range";
  const std::size_t at = in.position();
  const Hardness hardness = Hardness::from_steps(in.varint(max_hardness.steps(), complaint));
  if (hardness < min_hardness) in.refuse(complaint, at);
  return hardness;
}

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
    const unsigned flags = flags_of(material, state.used.contains(++id));
    out.byte(static_cast<std::uint8_t>(flags));
    if ((flags & hardness_follows) != 0) out.varint(static_cast<std::uint64_t>(material.hardness.steps()));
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
  const unsigned known_flags =
      is_indestructible | is_hazard | is_used | (in.version() > 1 ? can_fall | hardness_follows : 0);
  MaterialId id = no_material;
  for (Material& material : materials) {
    ++id;
    const unsigned flags = in.byte();
    if ((flags & ~known_flags) != 0) in.refuse("a material has unknown flags", in.position() - 1);
    material.indestructible = (flags & is_indestructible) != 0;
    material.hazard = (flags & is_hazard) != 0;
    material.can_fall = (flags & can_fall) != 0;
    if ((flags & hardness_follows) != 0) material.hardness = read_hardness(in);
    material.color = static_cast<std::uint32_t>(in.fixed(4));
    material.user_data = in.varint();
    const std::span<const std::uint8_t> name = in.bytes(in.byte());
    material.name = {reinterpret_cast<const char*>(name.data()), name.size()};
    if ((flags & is_used) != 0) state.used.insert(id);
  }
  KARST_TRY(in.status());
  const MaterialTable* table = make_table(materials, default_material, materials[0], state.allocator);
  if (!table) return out_of_memory;
  set_materials(state, table);
  return {};
}

}  // namespace karst::detail
