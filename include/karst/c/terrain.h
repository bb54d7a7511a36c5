// Ground that can be dug, filled and painted, and its snapshots. See terrain.hpp, edit.hpp and material.hpp.
#ifndef KARST_C_TERRAIN_H
#define KARST_C_TERRAIN_H

#include "karst/c/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One thread at a time may edit it. All that is made from it takes memory from its allocator.
typedef struct karst_terrain karst_terrain;
/// A terrain at one moment. It never changes and may outlive the terrain. Any thread may read or destroy it.
typedef struct karst_snapshot karst_snapshot;
/// What can be read from either. It is not destroyed by itself, follows edits, and is valid as long as its source.
typedef struct karst_view karst_view;

/// Null for null.
const karst_view* karst_terrain_view(const karst_terrain* terrain);
const karst_view* karst_snapshot_view(const karst_snapshot* snapshot);

/// Ids 1 to 255 name a material.
enum { KARST_NO_MATERIAL = 0, KARST_DEFAULT_MATERIAL = 1, KARST_MAX_MATERIALS = 255 };

/// As the length of a string: it ends at its first zero byte.
#define KARST_ZERO_TERMINATED SIZE_MAX

/// A hardness of 1, which is what a pixel of air costs a blast.
#define KARST_HARDNESS_ONE 65536

typedef struct karst_material {
  uint64_t user_data;  ///< Yours. The library only stores it.
  /// At most 255 bytes. The terrain keeps a copy. A name that the library gives has a length and no terminator.
  const char* name;
  size_t name_length;
  uint32_t color;             ///< 0xRRGGBBAA. The library only stores it.
  karst_bool indestructible;  ///< Dig, fill and paint leave it alone.
  karst_bool hazard;          ///< Characters report touching it.
  /// What a pixel of it costs a blast: 1/256 to 16,384 times KARST_HARDNESS_ONE. Left at 0, it is the default of 1.
  int32_t hardness;
  karst_bool can_fall;  ///< Indestructible ground anchors its island unless this is set.
} karst_material;

/// The name is empty, and its length KARST_ZERO_TERMINATED.
void karst_material_init(karst_material* material);

/// Id i is in the set if bit i % 32 of word i / 32 is set.
typedef struct karst_material_set {
  uint32_t words[8];
} karst_material_set;

karst_status karst_material_set_insert(karst_material_set* set, uint32_t material);
karst_status karst_material_set_erase(karst_material_set* set, uint32_t material);

/// Settings that affect results. They are part of the checksum and of a save.
typedef struct karst_terrain_options {
  int32_t snap;             ///< Brush corners are rounded to multiples of this: 1 unit to 64 px.
  int32_t tolerance;        ///< How far simplifying may move a slanted outline: 0 (never) to 16 px.
  int32_t max_edit_chunks;  ///< An edit that spans more chunks is refused: 1 to 2^24.
} karst_terrain_options;

void karst_terrain_options_init(karst_terrain_options* options);

karst_status karst_terrain_create(const karst_terrain_options* options, const karst_allocator* allocator,
                                  karst_terrain** out);
/// A terrain that goes on from a snapshot, with its options, materials and allocator.
karst_status karst_terrain_create_from(const karst_snapshot* snapshot, karst_terrain** out);
void karst_terrain_destroy(karst_terrain* terrain);

/// Defines the next id.
karst_status karst_terrain_add_material(karst_terrain* terrain, const karst_material* material, uint32_t* out);
/// A material that has been put down can be made indestructible, which visits every chunk, but not destructible again.
karst_status karst_terrain_set_material(karst_terrain* terrain, uint32_t id, const karst_material* material);

/// Names one square of a terrain. Ids order by row, then column.
typedef struct karst_chunk_id {
  int32_t x, y;
} karst_chunk_id;

typedef struct karst_area_change {
  uint8_t material;
  int64_t twice_area;  ///< Twice the signed change, in square units.
} karst_area_change;

/// A terrain keeps the reports of at least so many of its latest changes, and of up to 256 while they list no more than
/// 2,048 chunks in all. A snapshot keeps so many from before it, and restoring it revives none of them.
enum { KARST_KEPT_REPORTS = 16 };

/// What a call changed. The arrays are valid while the terrain keeps the report. A call that is given a report which
/// its view does not keep fails with KARST_STALE_HANDLE.
typedef struct karst_edit_report {
  const karst_chunk_id* changed;  ///< In order, the chunks whose mesh is out of date.
  size_t changed_count;
  const karst_area_change* areas;  ///< By ascending material.
  size_t area_count;
  uint32_t serial;  ///< Opaque: names the report. Leave it and `seal` 0 in one that you put together yourself.
  uint32_t seal;    ///< Opaque: its complement, which shows that `serial` is set.
} karst_edit_report;

typedef int32_t karst_edit_kind;
enum {
  KARST_EDIT_DIG = 0,    ///< Empties the shape, except for indestructible materials.
  KARST_EDIT_FILL = 1,   ///< Adds material where the shape is empty.
  KARST_EDIT_PAINT = 2,  ///< Changes the material where the shape is solid, except for indestructible materials.
  KARST_EDIT_PLACE = 3,  ///< Makes the whole shape one material, whatever was there.
  KARST_EDIT_ERASE = 4   ///< Empties the shape, whatever was there.
};

/// `only` holds the materials that the edit may change. Fill and place always take empty space.
karst_status karst_terrain_dig(karst_terrain* terrain, const karst_shape* shape, const karst_material_set* only,
                               karst_edit_report* report);
karst_status karst_terrain_fill(karst_terrain* terrain, const karst_shape* shape, uint32_t material,
                                karst_edit_report* report);
karst_status karst_terrain_paint(karst_terrain* terrain, const karst_shape* shape, uint32_t material,
                                 const karst_material_set* only, karst_edit_report* report);
karst_status karst_terrain_place(karst_terrain* terrain, const karst_shape* shape, uint32_t material,
                                 const karst_material_set* only, karst_edit_report* report);
karst_status karst_terrain_erase(karst_terrain* terrain, const karst_shape* shape, const karst_material_set* only,
                                 karst_edit_report* report);

typedef struct karst_edit {
  const karst_shape* shape;
  const karst_material_set* only;
  karst_edit_kind kind;
  uint32_t material;  ///< What fill, paint and place put down.
} karst_edit;

void karst_edit_init(karst_edit* edit);

/// Applies all of the edits in order, or none; the error's index names the one at fault.
karst_status karst_terrain_apply(karst_terrain* terrain, const karst_edit* edits, size_t count,
                                 const karst_task_runner* tasks, karst_edit_report* report);
/// The same without snapping and simplification: for the parts of a level, which must meet exactly.
karst_status karst_apply_unsnapped(karst_terrain* terrain, const karst_edit* edits, size_t count,
                                   const karst_task_runner* tasks, karst_edit_report* report);

/// Takes constant time. Later edits copy only what they touch.
karst_status karst_snapshot_create(const karst_terrain* terrain, karst_snapshot** out);
/// Takes on a snapshot's ground, materials and options, and reports what differs.
karst_status karst_terrain_restore(karst_terrain* terrain, const karst_snapshot* snapshot, karst_edit_report* report);
void karst_snapshot_destroy(karst_snapshot* snapshot);

karst_status karst_view_options(const karst_view* view, karst_terrain_options* out);
/// Materials have the ids 1 to this.
karst_status karst_view_material_count(const karst_view* view, uint32_t* out);
/// The name is valid until the materials change. Fails with KARST_UNKNOWN_MATERIAL.
karst_status karst_view_material(const karst_view* view, uint32_t id, karst_material* out);
/// The first material of that name, or KARST_NO_MATERIAL.
karst_status karst_view_find_material(const karst_view* view, const char* name, size_t name_length, uint32_t* out);

/// In square units, of all ground or of one material. No geometry is read.
karst_status karst_view_twice_area(const karst_view* view, int64_t* out);
karst_status karst_view_material_twice_area(const karst_view* view, uint32_t material, int64_t* out);
/// A hash of the options and the ground, the same on every platform. No geometry is read.
karst_status karst_view_checksum(const karst_view* view, uint64_t* out);
/// The least box around all ground. Visits every chunk.
karst_status karst_view_bounds(const karst_view* view, karst_box* out);

karst_status karst_view_chunk_at(const karst_view* view, int32_t x, int32_t y, karst_chunk_id* out);
karst_status karst_view_chunk_bounds(const karst_view* view, const karst_chunk_id* chunk, karst_box* out);
/// A number that differs whenever the chunk's mesh does. It is 0 for an empty chunk.
karst_status karst_view_revision(const karst_view* view, const karst_chunk_id* chunk, uint64_t* out);
/// In order, the chunks that hold ground and whose bounds meet `box`, which is optional.
karst_status karst_view_chunks(const karst_view* view, const karst_box* box, karst_chunk_id** out, size_t* out_count);

/// The whole outline of all ground or of one material, joined across chunks. Visits every chunk.
karst_status karst_view_outline(const karst_view* view, karst_shape** out);
karst_status karst_view_material_outline(const karst_view* view, uint32_t material, karst_shape** out);

#ifdef __cplusplus
}
#endif

#endif
