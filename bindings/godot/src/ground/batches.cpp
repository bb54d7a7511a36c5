#include "ground/batches.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace karst::godot {
namespace {

/// Whatever comes within a batch's bounds is tested against it, and is woken when it changes. So along each axis its
/// segments lie within this distance of both ends of the first.
constexpr std::int32_t batch_reach = 96 * units_per_pixel;
/// Paths come chunk by chunk, so the batches that were changed last are the near ones.
constexpr std::size_t batches_tried = 8;

}  // namespace

inline bool Batch::accepts(const Segment& segment) const {
  return size_ < capacity && segment.kind == kind_ &&
         (size_ == 0 || (reach_.contains(segment.from) && reach_.contains(segment.to)));
}

inline void Batch::add(const Segment& segment) {
  assert(accepts(segment));
  if (size_ == 0) {
    Box bounds{segment.from, segment.from};
    bounds.include(segment.to);
    reach_ = {bounds.max - Point{batch_reach, batch_reach}, bounds.min + Point{batch_reach, batch_reach}};
  }
  ids_[size_] = segment.id;
  ends_[2 * size_] = segment.from;
  ends_[2 * size_ + 1] = segment.to;
  ++size_;
}

inline void Batch::remove(std::size_t index) {
  assert(index < size_);
  --size_;
  ids_[index] = ids_[size_];
  ends_[2 * index] = ends_[2 * size_];
  ends_[2 * index + 1] = ends_[2 * size_ + 1];
}

std::span<const std::uint32_t> Batches::apply(const SegmentChanges& changes) {
  changed_.clear();
  for (const std::uint32_t id : changes.removed) remove(id);
  paths_.for_each(changes.added, [this](std::span<const Segment> path) { add(path); });
  for (const std::uint32_t index : changed_) {
    batches_[index].changed_ = false;
    if (batches_[index].size_ == 0) unused_.push_back(index);
  }
  return changed_;
}

inline void Batches::remove(std::uint32_t id) {
  const Place place = places_[id];
  Batch& batch = batches_[place.batch];
  assert(batch.ids_[place.index] == id);
  batch.remove(place.index);
  places_[batch.ids_[place.index]] = place;
  mark_changed(place.batch);
}

void Batches::add(std::span<const Segment> path) {
  while (!path.empty()) {
    const std::uint32_t index = find_room(path);
    for (Batch& batch = batches_[index]; !path.empty() && batch.accepts(path.front()); path = path.subspan(1)) {
      const Segment& segment = path.front();
      if (segment.id >= places_.size()) places_.resize(2 * std::size_t{segment.id} + 1);
      places_[segment.id] = {index, static_cast<std::uint32_t>(batch.size_)};
      batch.add(segment);
    }
  }
}

std::uint32_t Batches::find_room(std::span<const Segment> path) {
  // A path is not scattered over small gaps, since a crater there would then change many batches.
  const std::size_t least_room = (std::min)(path.size(), Batch::capacity / 2);
  for (const std::uint32_t index : std::span(changed_).last((std::min)(changed_.size(), batches_tried))) {
    if (batches_[index].size_ + least_room <= Batch::capacity && batches_[index].accepts(path.front())) return index;
  }
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(batches_.size()));
    batches_.emplace_back(no_material);
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  batches_[index].kind_ = path.front().kind;
  mark_changed(index);
  return index;
}

void Batches::mark_changed(std::uint32_t index) {
  if (!std::exchange(batches_[index].changed_, true)) changed_.push_back(index);
}

}  // namespace karst::godot
