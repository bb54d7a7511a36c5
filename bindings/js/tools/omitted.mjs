// The C functions that have no meaning on the web, and why. They are not linked in. The TypeScript must use all others.
const plainStroke = 'A stroke is plain data, which needs no disposal: see wasm/glue.h.';
const ownMeshes = 'Meshes are built and converted in one call: see wasm/glue.h.';
const plainSet = 'A set of materials is an array of ids.';
const noDefaults = 'The TypeScript writes every field itself.';

export const omitted = {
  karst_version: 'The package holds its own WebAssembly, and package.json names the version.',
  karst_rules_version: 'It is the constant `rulesVersion`.',
  karst_mesh_builder_create: ownMeshes,
  karst_mesh_builder_build: ownMeshes,
  karst_mesh_builder_destroy: ownMeshes,
  karst_mesh_builder_build_each: 'It spreads work over threads.',
  karst_match_add_characters: 'Characters are plain objects here, so `Match` passes their bytes as a state.',
  karst_drawing_builder_destroy: 'One builder serves for good.',
  karst_material_set_insert: plainSet,
  karst_material_set_erase: plainSet,
  karst_remove_crumbs: 'It is `karst_remove_crumbs_anchored` with no anchors.',
  karst_edit_init: noDefaults,
  karst_projectile_options_init: 'Options are written over those that the batch has.',
  karst_stroke_create: plainStroke,
  karst_stroke_copy: plainStroke,
  karst_stroke_destroy: plainStroke,
  karst_stroke_move_to: plainStroke,
  karst_stroke_finish: plainStroke,
  karst_stroke_active: plainStroke,
};
