#include "karst/terrain.hpp"

#include "core/errors.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/edit/harden.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/material_table.hpp"
#include "terrain/watch.hpp"

namespace karst {
namespace detail {
namespace {

Status check(const TerrainOptions& options) {
  if (options.snap < units(1) || options.snap > 64_px)
    return Error{ErrorCode::invalid_argument, "snap must be from 1 unit to 64 px"};
  if (options.tolerance < 0_px || options.tolerance > 16_px)
    return Error{ErrorCode::invalid_argument, "tolerance must be from 0 to 16 px"};
  if (options.max_edit_chunks < 1 || options.max_edit_chunks > 1 << 24) {
    return Error{ErrorCode::invalid_argument, "max_edit_chunks must be from 1 to 2^24"};
  }
  return {};
}

Status define_material(Terrain& terrain, MaterialId id, const Material& material) {
  if (material.name.size() > max_material_name)
    return Error{ErrorCode::too_large, "the material's name is longer than 255 bytes"};
  if (material.hardness < min_hardness || material.hardness > max_hardness)
    return Error{ErrorCode::invalid_argument, "hardness must be from 1/256 to 16384"};
  Editor* editor = TerrainAccess::editor(terrain);
  if (!editor) return out_of_memory;
  State& state = editor->state;
  const MaterialTable* table = make_table(materials_of(state.materials), id, material, state.allocator);
  if (!table) return out_of_memory;
  if (material.indestructible && state.used.contains(id) && !state.indestructible.contains(id)) {
    if (const Status hardened = harden_material(*editor, id); !hardened) {
      release(table);
      return hardened;
    }
  }
  set_materials(state, table);
  return {};
}

Result<EditReport> edit(Terrain& terrain, EditKind kind, ShapeArg shape, MaterialId material, const MaterialSet& only) {
  return apply_edit(terrain, {kind, *shape, material, only});
}

}  // namespace

Editor* TerrainAccess::start(Terrain& terrain, const State& state) {
  State own = state;
  own.lineage = detail::create<Lineage>(state.allocator);
  if (!own.lineage) return nullptr;
  terrain.editor_ = detail::create<Editor>(state.allocator, own);
  release(own.lineage, state.allocator);
  if (terrain.editor_) terrain.state_ = &terrain.editor_->state;
  return terrain.editor_;
}

Editor* TerrainAccess::editor(Terrain& terrain) {
  assert(terrain.status() && "a public call checks the status first");
  notify(terrain.watchers_);
  return terrain.editor_ ? terrain.editor_ : start(terrain, *terrain.state_);
}

Result<Terrain> TerrainAccess::create(const TerrainOptions& options, int shift, Allocator* allocator) {
  KARST_TRY(check(options));
  if (shift < min_chunk_shift || shift > max_chunk_shift)
    return Error{ErrorCode::invalid_argument, "the chunk size must be from 2^3 to 2^14 units"};
  return create_from({{allocator, shift}, options});
}

}  // namespace detail

Result<Terrain> Terrain::create(const TerrainOptions& options, Allocator* allocator) {
  return detail::TerrainAccess::create(options, detail::default_chunk_shift, allocator);
}

Result<Terrain> Terrain::create(const Snapshot& snapshot) {
  KARST_TRY(snapshot.status());
  return detail::create_from(detail::TerrainAccess::state(snapshot));
}

Terrain::Terrain(Terrain&& other) noexcept {
  swap_view(other);
  std::swap(editor_, other.editor_);
}

Terrain& Terrain::operator=(Terrain&& other) noexcept {
  Terrain taken(std::move(other));
  swap_view(taken);
  std::swap(editor_, taken.editor_);
  return *this;
}

Terrain::~Terrain() {
  end_watches(watchers_);
  detail::destroy(state_->allocator, editor_);
}

Result<MaterialId> Terrain::add_material(const Material& material) {
  KARST_TRY(status());
  const auto id = static_cast<MaterialId>(material_count() + 1);
  const Status defined = material_count() < max_materials
                             ? detail::define_material(*this, id, material)
                             : Error{ErrorCode::too_large, "a terrain has at most 255 materials"};
  if (defined) return id;
  if (detail::TerrainAccess::editor(*this)) editor_->state.material_failure = defined.error().message;
  return defined.error();
}

Status Terrain::set_material(MaterialId id, const Material& material) {
  KARST_TRY(status());
  if (id == no_material || id > material_count())
    return detail::not_a_material(*state_, id, "id is not one of the terrain's materials");
  if (state_->used.contains(id) && state_->indestructible.contains(id) && !material.indestructible) {
    return Error{ErrorCode::invalid_argument,
                 "an indestructible material stays so once it has been put down; place another over it"};
  }
  return detail::define_material(*this, id, material);
}

Result<EditReport> Terrain::dig(ShapeArg shape, const MaterialSet& only) {
  return detail::edit(*this, EditKind::dig, shape, no_material, only);
}

Result<EditReport> Terrain::fill(ShapeArg shape, MaterialId material) {
  return detail::edit(*this, EditKind::fill, shape, material, {});
}

Result<EditReport> Terrain::paint(ShapeArg shape, MaterialId material, const MaterialSet& only) {
  return detail::edit(*this, EditKind::paint, shape, material, only);
}

Result<EditReport> Terrain::place(ShapeArg shape, MaterialId material, const MaterialSet& only) {
  return detail::edit(*this, EditKind::place, shape, material, only);
}

Result<EditReport> Terrain::erase(ShapeArg shape, const MaterialSet& only) {
  return detail::edit(*this, EditKind::erase, shape, no_material, only);
}

Result<EditReport> Terrain::apply(const Edit& edit) {
  return detail::edit(*this, edit.kind, edit.shape, edit.material, edit.only);
}

}  // namespace karst
