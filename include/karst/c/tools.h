// Ways to make edits: strokes, a queue, and pictures. See stroke.hpp, edit_queue.hpp, mask.hpp and image_mask.hpp.
#ifndef KARST_C_TOOLS_H
#define KARST_C_TOOLS_H

#include "karst/c/terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Turns pointer samples into capsules that leave no gap.
typedef struct karst_stroke karst_stroke;

typedef struct karst_stroke_options {
  int32_t radius;
  int32_t sides;
  int32_t min_distance;  ///< A sample closer than this to the end of the last capsule is held back.
} karst_stroke_options;

void karst_stroke_options_init(karst_stroke_options* options);

/// Options out of range are refused by the first sample.
karst_status karst_stroke_create(const karst_stroke_options* options, const karst_allocator* allocator,
                                 karst_stroke** out);
/// A stroke that goes on as this one would, for rollback.
karst_status karst_stroke_copy(const karst_stroke* stroke, karst_stroke** out);
void karst_stroke_destroy(karst_stroke* stroke);

/// A circle for the first sample, then a capsule to each that is far enough, and the empty shape for the others.
karst_status karst_stroke_move_to(karst_stroke* stroke, int32_t x, int32_t y, karst_shape** out);
/// The capsule to a sample that was held back, or the empty shape. The next sample starts a new stroke.
karst_status karst_stroke_finish(karst_stroke* stroke, karst_shape** out);
karst_status karst_stroke_active(const karst_stroke* stroke, karst_bool* out);

/// Edits that wait their turn, first in, first out. The ground ends the same whatever the budgets.
typedef struct karst_edit_queue karst_edit_queue;
typedef struct karst_edit_queue_snapshot karst_edit_queue_snapshot;

/// The work of editing with a shape, counted from the ground and never from a clock. A small crater is 100 to 200.
karst_status karst_edit_work(const karst_view* view, const karst_shape* shape, int64_t* out);

karst_status karst_edit_queue_create(const karst_allocator* allocator, karst_edit_queue** out);
void karst_edit_queue_destroy(karst_edit_queue* queue);

/// Edits are numbered from 0. `out_number` is optional.
karst_status karst_edit_queue_push(karst_edit_queue* queue, const karst_edit* edit, uint64_t* out_number);

/// An edit that the terrain refused, with the fields of its `karst_error`.
typedef struct karst_refused_edit {
  uint64_t number;
  uint8_t code;
  const char* message;
  int64_t index;
} karst_refused_edit;

typedef struct karst_queue_report {
  uint64_t applied;
  int64_t work;             ///< Of the applied and the refused edits.
  karst_edit_report edits;  ///< Of all applied edits together.
  /// In order. It is valid until the next call that takes the queue without const.
  const karst_refused_edit* refused;
  size_t refused_count;
} karst_queue_report;

/// Applies the oldest edits whose work fits the budget, and always the first. One that the terrain refuses is dropped
/// and reported. Running out of memory drops nothing.
karst_status karst_edit_queue_run(karst_edit_queue* queue, karst_terrain* terrain, int32_t budget,
                                  const karst_task_runner* tasks, karst_queue_report* report);
/// How many edits wait.
karst_status karst_edit_queue_size(const karst_edit_queue* queue, size_t* out);
/// The number of the oldest waiting edit. All edits with a lower number have left the queue.
karst_status karst_edit_queue_first_number(const karst_edit_queue* queue, uint64_t* out);
karst_status karst_edit_queue_clear(karst_edit_queue* queue);

karst_status karst_edit_queue_snapshot_create(const karst_edit_queue* queue, karst_edit_queue_snapshot** out);
karst_status karst_edit_queue_restore(karst_edit_queue* queue, const karst_edit_queue_snapshot* snapshot);
void karst_edit_queue_snapshot_destroy(karst_edit_queue_snapshot* snapshot);

/// A view of the caller's pixels. Pixel (i, j) covers the square from (i, j) to (i + 1, j + 1).
typedef struct karst_mask {
  const uint8_t* pixels;  ///< Row after row, one material each, with KARST_NO_MATERIAL for empty space.
  size_t pixel_count;
  size_t stride;  ///< From the start of one row to the next: at least `width`, or 0 for exactly that.
  int32_t width, height;
  karst_point position;  ///< Where the corner (0, 0) lies.
  int32_t pixel_size;    ///< The side of a pixel: at least 1/2 px.
} karst_mask;

void karst_mask_init(karst_mask* mask);

/// The smooth outline of all pixels that are not empty, whatever their material.
karst_status karst_trace_mask(const karst_mask* mask, const karst_allocator* allocator, karst_shape** out);
/// Places each material of the mask, all or none. Ground under the empty pixels stays.
karst_status karst_place_mask(karst_terrain* terrain, const karst_mask* mask, const karst_task_runner* tasks,
                              karst_edit_report* report);

/// A view of the caller's image, and how to read it.
typedef struct karst_image {
  const uint8_t* rgba;  ///< Red, green, blue and alpha for each pixel, not premultiplied, in rows from the top.
  size_t byte_count;    ///< Four times the width times the height.
  int32_t width, height;
  uint32_t material;     ///< What the ground is made of.
  uint32_t empty;        ///< The colour that is air, as an opaque 0xRRGGBBAA, or 0 to let the image decide.
  karst_point position;  ///< Passes on to the mask.
  int32_t pixel_size;    ///< Likewise. From 4 px, every pixel counts as a tile, and no hole as a speck.
} karst_image;

void karst_image_init(karst_image* image);

typedef int32_t karst_image_rule;
enum {
  KARST_IMAGE_ALPHA = 0,       ///< Some pixel's alpha is below half. Those pixels are air.
  KARST_IMAGE_BACKGROUND = 1,  ///< The image has colours, or `empty` was given. One colour is air.
  KARST_IMAGE_BRIGHTNESS = 2   ///< The image is opaque and of greys alone. At least half white is ground.
};

typedef struct karst_image_mask {
  karst_mask mask;  ///< Views the caller's `pixels`.
  karst_image_rule rule;
  uint32_t background;     ///< With KARST_IMAGE_BACKGROUND, the colour that was taken for air. Otherwise 0.
  int32_t looks_like_ink;  ///< The white that became ground may be paper: suggest an `empty` of white.
} karst_image_mask;

/// Decides which pixels are ground, and writes a material for each to `pixels`, which has room for `capacity`.
/// Refuses an opaque image with colours that has no flat background, unless `empty` is given.
karst_status karst_mask_from_image(const karst_image* image, const karst_allocator* allocator, uint8_t* pixels,
                                   size_t capacity, karst_image_mask* out);

#ifdef __cplusplus
}
#endif

#endif
