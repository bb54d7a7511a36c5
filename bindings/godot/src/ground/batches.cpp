#include "ground/batches.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace karst::godot {
namespace {

/// Whatever comes within a batch's bounds is tested against it, and is woken when it changes.
constexpr std::int32_t widest_batch = 128 * units_per_pixel;
/// Segments come chunk by chunk, so the batches that were changed last are the near ones.
constexpr std::size_t batches_tried = 8;

}  // namespace

inline bool Batch::add(const Segment& segment) {
  if (size_ == capacity || segment.kind != kind_) return false;
  Box bounds = bounds_;
  bounds.include(segment.from);
  bounds.include(segment.to);
  if (size_ > 0 && (std::max)(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) > widest_batch) return false;
  bounds_ = bounds;
  ids_[size_] = segment.id;
  ends_[2 * size_] = segment.from;
  ends_[2 * size_ + 1] = segment.to;
  ++size_;
  return true;
}

void Batch::remove(std::uint32_t id) {
  // A sum over all places has no branch to mispredict, as a search would.
  std::uint32_t index = 0;
  for (std::uint32_t i = 0; i < capacity; ++i) index += ids_[i] == id ? i : 0;
  assert(index < size_ && ids_[index] == id);
  --size_;
  ids_[index] = ids_[size_];
  ids_[size_] = no_segment;
  ends_[2 * std::size_t{index}] = ends_[2 * size_];
  ends_[2 * std::size_t{index} + 1] = ends_[2 * size_ + 1];
}

void Batch::fit_bounds() {
  bounds_ = {};
  for (const Point end : ends()) bounds_.include(end);
}

std::span<const std::uint32_t> Batches::apply(const SegmentChanges& changes) {
  changed_.clear();
  for (const std::uint32_t id : changes.removed) {
    batches_[batch_of_[id]].remove(id);
    mark_changed(batch_of_[id]);
  }
  for (const std::uint32_t index : changed_) batches_[index].fit_bounds();
  for (const Segment& segment : changes.added) {
    if (segment.id >= batch_of_.size()) batch_of_.resize(2 * std::size_t{segment.id} + 1);
    batch_of_[segment.id] = place(segment);
  }
  for (const std::uint32_t index : changed_) {
    batches_[index].changed_ = false;
    if (batches_[index].size_ == 0) unused_.push_back(index);
  }
  return changed_;
}

std::uint32_t Batches::place(const Segment& segment) {
  for (const std::uint32_t index : std::span(changed_).last((std::min)(changed_.size(), batches_tried))) {
    if (batches_[index].add(segment)) return index;
  }
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(batches_.size()));
    batches_.emplace_back(no_material);
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  batches_[index] = Batch(segment.kind);
  batches_[index].add(segment);
  mark_changed(index);
  return index;
}

void Batches::mark_changed(std::uint32_t index) {
  if (!std::exchange(batches_[index].changed_, true)) changed_.push_back(index);
}

}  // namespace karst::godot
