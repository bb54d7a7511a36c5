// Connected pieces of ground: finding what hangs on nothing, taking it out, and putting it back. See islands.hpp.
// An island is anchored if it holds indestructible material that cannot fall, or overlaps or lies along one of the
// `anchors`.
#ifndef KARST_C_ISLANDS_H
#define KARST_C_ISLANDS_H

#include "karst/c/terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A plain value that names that ground until any of it is changed or more is joined to it.
typedef struct karst_island {
  int64_t twice_area;  ///< In square units.
  uint64_t key[3];     ///< Opaque: how `karst_detach` finds the ground again.
  karst_box bounds;
  karst_bool anchored;
} karst_island;

/// All islands, largest first. Visits every chunk.
karst_status karst_find_islands(const karst_view* view, const karst_shape* const* anchors, size_t anchor_count,
                                karst_island** out, size_t* out_count);

typedef struct karst_loose_options {
  int64_t budget;           ///< The most steps that a call takes. The default keeps it under 4 ms.
  karst_bool was_anchored;  ///< Of ground that floated before the edit, the largest piece stays.
} karst_loose_options;

void karst_loose_options_init(karst_loose_options* options);

typedef struct karst_loose_islands {
  int64_t steps;
  karst_island* islands;  ///< Largest first. Free it.
  size_t island_count;
  karst_bool complete;  ///< False if the budget ran out. A `karst_loose_search` finds the others in later frames.
} karst_loose_islands;

/// The islands that an edit, a restore or a delta left without an anchor. Ground that it did not touch stays.
/// A restore that goes back, or to another terrain's ground, gives none. Floating ground that is new in a delta stays.
/// Costs about twice what came loose, however large the rest is.
karst_status karst_find_loose(const karst_view* view, const karst_edit_report* changes,
                              const karst_shape* const* anchors, size_t anchor_count,
                              const karst_loose_options* options, karst_loose_islands* out);

/// Finds loose ground within a budget for each frame, however large the pieces and whatever is edited meanwhile.
/// One thread at a time may use a search and its copies.
typedef struct karst_loose_search karst_loose_search;

karst_status karst_loose_search_create(const karst_allocator* allocator, karst_loose_search** out);
/// `view` is the terrain that gave the report. The search keeps it for as long as it needs it.
karst_status karst_loose_search_add(karst_loose_search* search, const karst_view* view,
                                    const karst_edit_report* changes);
/// Searches as `karst_find_loose` does, and goes on with what earlier calls left.
karst_status karst_loose_search_run(karst_loose_search* search, const karst_view* view,
                                    const karst_shape* const* anchors, size_t anchor_count,
                                    const karst_loose_options* options, karst_loose_islands* out);
karst_status karst_loose_search_finished(const karst_loose_search* search, karst_bool* out);
/// Makes `search` a copy of `other`, in constant time. That takes a snapshot, and restores one.
karst_status karst_loose_search_assign(karst_loose_search* search, const karst_loose_search* other);
void karst_loose_search_destroy(karst_loose_search* search);

typedef struct karst_crumb_options {
  int64_t min_twice_area;  ///< Islands with less than this go.
  int32_t min_thickness;   ///< Ground thinner than this goes too, attached or not: 0 (none does) to 16 px.
} karst_crumb_options;

void karst_crumb_options_init(karst_crumb_options* options);

/// Removes the crumbs that have ground in some chunks, which may be the `changed` of a report that the terrain keeps.
/// The list of an older report fails with KARST_STALE_HANDLE until its memory is lent again, which is not before 2^17
/// more chunks have been reported: an address cannot tell more, unless memory were never reused. So copy a list that
/// must wait. `karst_remove_crumbs_near` takes the report itself, and knows it at any age.
karst_status karst_remove_crumbs(karst_terrain* terrain, const karst_chunk_id* chunks, size_t count,
                                 const karst_crumb_options* options, karst_edit_report* report);
/// The same, but it spares the crumbs that meet an anchor, and the slivers within `min_thickness` of one.
karst_status karst_remove_crumbs_anchored(karst_terrain* terrain, const karst_chunk_id* chunks, size_t count,
                                          const karst_crumb_options* options, const karst_shape* const* anchors,
                                          size_t anchor_count, karst_edit_report* report);
/// The same around the shapes of the edit that gave `changes`. That is quicker, and spares the rest of their chunks.
karst_status karst_remove_crumbs_near(karst_terrain* terrain, const karst_edit_report* changes,
                                      const karst_crumb_options* options, const karst_shape* const* anchors,
                                      size_t anchor_count, karst_edit_report* report);

/// Islands that have left a terrain, each to be taken as a terrain of its own. Those not taken go with it.
typedef struct karst_fragments karst_fragments;

karst_status karst_fragments_count(const karst_fragments* fragments, size_t* out);
/// Each can be taken once. `out_origin` is where its (0, 0) lay in the terrain that it came from.
karst_status karst_fragments_take(karst_fragments* fragments, size_t index, karst_terrain** out,
                                  karst_point* out_origin);
void karst_fragments_destroy(karst_fragments* fragments);

/// Moves islands out of the terrain, exactly, into one fragment each in the same order.
karst_status karst_detach(karst_terrain* terrain, const karst_island* islands, size_t count, karst_fragments** out,
                          karst_edit_report* report);
/// Detaches every island but the largest: for a fragment that has been dug.
karst_status karst_split(karst_terrain* terrain, karst_fragments** out, karst_edit_report* report);
/// Cuts along the whole line through two points, and detaches what lies on the +y side of a line that runs towards +x.
karst_status karst_slice(karst_terrain* terrain, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y,
                         karst_fragments** out, karst_edit_report* report);

typedef struct karst_shatter_options {
  uint64_t seed;
  int32_t cells;  ///< 1 to 1,024.
} karst_shatter_options;

void karst_shatter_options_init(karst_shatter_options* options);

/// Breaks the ground within a region along the Voronoi cells of seeded points, and detaches the pieces.
karst_status karst_shatter(karst_terrain* terrain, const karst_shape* region, const karst_shatter_options* options,
                           karst_fragments** out, karst_edit_report* report);

/// Fills the terrain's empty space with a body at a pose, material by material with the same ids. A body that would
/// only meet the ground at points, or miss it by less than 1 px, is moved just into it, so that the two join.
karst_status karst_stamp(karst_terrain* terrain, const karst_view* body, const karst_pose* pose,
                         karst_edit_report* report);
/// The same with another reach than 1 px: 0 (the body never moves) to 16 px.
karst_status karst_stamp_within(karst_terrain* terrain, const karst_view* body, const karst_pose* pose, int32_t reach,
                                karst_edit_report* report);

/// The integer high * 2^64 + low.
typedef struct karst_wide_integer {
  int64_t high;
  uint64_t low;
} karst_wide_integer;

/// Exact integrals over an area, in units, about the rounded centroid c.
typedef struct karst_moments {
  int64_t twice_area;
  karst_point centroid;               ///< The true one is at c + (six_x, six_y) / (3 * twice_area).
  karst_wide_integer six_x, six_y;    ///< 6 times the integral of p - c.
  karst_wide_integer twelve_inertia;  ///< 12 times the rotational inertia at a density of 1.
} karst_moments;

karst_status karst_view_moments(const karst_view* view, const karst_material_set* only, karst_moments* out);

#ifdef __cplusplus
}
#endif

#endif
