// The values that many C functions take and give.
#pragma once

#include <span>
#include <type_traits>

#include "capi/call.hpp"
#include "karst/c/queries.h"
#include "karst/collider.hpp"
#include "karst/query.hpp"

namespace karst::capi {

/// Arrays cross the boundary without a copy. layouts.cpp proves that both sides' elements are laid out alike.
template <class To, class From>
auto* mirror(From* from) {
  static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<From>);
  static_assert(std::alignment_of_v<To> == std::alignment_of_v<From>);
  return reinterpret_cast<std::conditional_t<std::is_const_v<From>, const To, To>*>(from);
}

inline std::span<const Point> from_c(const karst_point* points, std::size_t count) {
  return {mirror<Point>(points), count};
}
inline std::span<const ChunkId> from_c(const karst_chunk_id* chunks, std::size_t count) {
  return {mirror<ChunkId>(chunks), count};
}

inline Point from_c(karst_point point) { return Point{point.x, point.y}; }
inline Box from_c(const karst_box& box) { return {from_c(box.min), from_c(box.max)}; }
inline ChunkId from_c(karst_chunk_id chunk) { return {chunk.x, chunk.y}; }
inline ColliderId from_c(karst_collider_id id) { return {id.index, id.generation}; }
inline Pose from_c(const karst_pose* pose) {
  return pose ? Pose{from_c(pose->position), Angle{pose->angle}, pose->mirrored != 0} : Pose{};
}
MaterialSet from_c(const karst_material_set* only);

inline karst_point to_c(Point point) { return {point.x, point.y}; }
inline karst_box to_c(const Box& box) { return {to_c(box.min), to_c(box.max)}; }
inline karst_chunk_id to_c(ChunkId chunk) { return {chunk.x, chunk.y}; }
inline karst_collider_id to_c(ColliderId id) { return {id.index, id.generation}; }
inline karst_pose to_c(const Pose& pose) { return {to_c(pose.position), pose.angle.turn, pose.mirrored}; }
inline karst_normal to_c(Normal normal) { return {to_c(normal.exact), to_c(normal.unit)}; }
karst_material_set to_c(const MaterialSet& set);
karst_hit to_c(const Hit& hit);
karst_hit to_c(const ShapeHit& hit);
karst_nearest to_c(const Nearest& nearest);

inline Result<MaterialId> read_material_id(std::uint32_t id) {
  if (id > max_materials) return Error{ErrorCode::unknown_material, "material: no id is above 255"};
  return static_cast<MaterialId>(id);
}
Result<Edit> read_edit(const karst_edit& edit);

/// The elements as read(element) gives them. An error's index names the one at fault.
template <class T, class C, class Read>
Result<Array<T>> read_list(const C* elements, std::size_t count, Allocator* allocator, Read read) {
  Array<T> list(allocator);
  if (!list.reserve(count)) return detail::out_of_memory;
  for (std::size_t i = 0; i < count; ++i) {
    Result<T> element = read(elements[i]);
    if (!element) return at_index(element.error(), i);
    list.push_reserved(std::move(*element));
  }
  return list;
}

/// A runner, or none.
struct Tasks {
  TaskRunner runner;
  [[nodiscard]] const TaskRunner* get() const { return runner.run ? &runner : nullptr; }
};
Result<Tasks> read_tasks(const karst_task_runner* tasks);

/// Ends a C function with the value of a Result.
template <class T, class C>
karst_status give(const Result<T>& result, C* out) {
  KARST_CHECK(result);
  *out = to_c(*result);
  return KARST_OK;
}

}  // namespace karst::capi
