// The edit queue and its snapshots.
#include "capi/convert.hpp"
#include "capi/match_parts.hpp"
#include "capi/reports.hpp"
#include "karst/c/tools.h"
#include "karst/edit_queue.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_edit_queue_snapshot : Handle<EditQueueSnapshot> {};

karst_status karst_edit_work(const karst_view* view, const karst_shape* shape, int64_t* out) {
  KARST_NEED(view);
  KARST_NEED(shape);
  KARST_NEED(out);
  *out = edit_work(*view->ground, shape->value);
  return KARST_OK;
}

karst_status karst_edit_queue_create(const karst_allocator* allocator, karst_edit_queue** out) {
  return create_handle(allocator, out);
}

void karst_edit_queue_destroy(karst_edit_queue* queue) { Destroy{}(queue); }

karst_status karst_edit_queue_push(karst_edit_queue* queue, const karst_edit* edit, uint64_t* out_number) {
  KARST_NEED(queue);
  KARST_NEED(edit);
  KARST_GET(waiting, read_edit(*edit));
  KARST_GET(number, queue->value.push(*waiting));
  if (out_number) *out_number = *number;
  return KARST_OK;
}

karst_status karst_edit_queue_run(karst_edit_queue* queue, karst_terrain* terrain, int32_t budget,
                                  const karst_task_runner* tasks, karst_queue_report* report) {
  KARST_NEED(queue);
  KARST_NEED(terrain);
  KARST_GET(runner, read_tasks(tasks));
  KARST_GET(run, queue->value.run(terrain->value, budget, runner->get()));
  if (report) {
    *report = {.applied = run->applied,
               .work = run->work,
               .edits = lend_report(terrain, run->edits),
               .refused = mirror<karst_refused_edit>(run->refused.data()),
               .refused_count = run->refused.size()};
  }
  return KARST_OK;
}

karst_status karst_edit_queue_size(const karst_edit_queue* queue, size_t* out) {
  KARST_NEED(queue);
  KARST_NEED(out);
  *out = queue->value.pending().size();
  return KARST_OK;
}

karst_status karst_edit_queue_first_number(const karst_edit_queue* queue, uint64_t* out) {
  KARST_NEED(queue);
  KARST_NEED(out);
  *out = queue->value.first_number();
  return KARST_OK;
}

karst_status karst_edit_queue_clear(karst_edit_queue* queue) {
  KARST_NEED(queue);
  queue->value.clear();
  return KARST_OK;
}

karst_status karst_edit_queue_snapshot_create(const karst_edit_queue* queue, karst_edit_queue_snapshot** out) {
  KARST_NEED(queue);
  KARST_NEED(out);
  KARST_GET(snapshot, queue->value.snapshot());
  return give_handle(std::move(*snapshot), queue->allocator, out);
}

karst_status karst_edit_queue_restore(karst_edit_queue* queue, const karst_edit_queue_snapshot* snapshot) {
  KARST_NEED(queue);
  KARST_NEED(snapshot);
  return finish(queue->value.restore(snapshot->value));
}

void karst_edit_queue_snapshot_destroy(karst_edit_queue_snapshot* snapshot) { Destroy{}(snapshot); }
