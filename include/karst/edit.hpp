// An edit as a value, and what it reports.
#pragma once

#include <cstdint>
#include <span>

#include "karst/material.hpp"
#include "karst/shape.hpp"

namespace karst {

namespace detail {
struct EditRecord;

/// One reference to the record that a report's lists lie in, or none.
class EditRecordRef {
 public:
  EditRecordRef() = default;
  /// Takes over a reference.
  explicit EditRecordRef(EditRecord* record) : record_(record) {}
  EditRecordRef(const EditRecordRef& other) noexcept;
  EditRecordRef(EditRecordRef&& other) noexcept : record_(std::exchange(other.record_, nullptr)) {}
  EditRecordRef& operator=(EditRecordRef other) noexcept {
    std::swap(record_, other.record_);
    return *this;
  }
  ~EditRecordRef() {
    if (record_) release();
  }

  [[nodiscard]] EditRecord* get() const { return record_; }

 private:
  void release() noexcept;

  EditRecord* record_ = nullptr;
};
}  // namespace detail

/// Names one square of a terrain. Ask `TerrainView::chunk_bounds` where it lies. Ids order by row, then column.
struct ChunkId {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(ChunkId, ChunkId) = default;
  friend constexpr std::strong_ordering operator<=>(ChunkId a, ChunkId b) {
    return a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
  }
};

enum class EditKind : std::uint8_t {
  dig,    ///< Empties the shape, except for indestructible materials.
  fill,   ///< Adds material where the shape is empty.
  paint,  ///< Changes the material where the shape is solid, except for indestructible materials.
  place,  ///< Makes the whole shape one material, whatever was there.
  erase,  ///< Empties the shape, whatever was there.
};

struct Edit {
  EditKind kind = EditKind::dig;
  Shape shape;
  /// What fill, paint and place put down.
  MaterialId material = default_material;
  /// The materials that the edit may change. Fill and place always take empty space.
  MaterialSet only = MaterialSet::all();
};

struct AreaChange {
  MaterialId material = no_material;
  /// Twice the signed change, in square units. Summed over all edits it is exactly `TerrainView::twice_area`.
  std::int64_t twice_area = 0;
};

/// What a call changed. Its lists are valid for as long as you keep it or a copy, even after the terrain is gone, and
/// in any case until the terrain's next non-const call. Copies share the lists, and any thread may read, copy or
/// destroy one. The terrain reuses the memory of the reports that you drop, so in steady play they allocate nothing.
/// Like a snapshot, one that you keep holds on to the ground that later edits replace.
struct EditReport {
  /// In order, the chunks whose mesh is out of date: those that changed, and any solid neighbour along a side
  /// of theirs that changed.
  ListView<ChunkId> changed;
  /// The materials whose area changed, by ascending id.
  std::span<const AreaChange> areas;
  /// Opaque: keeps the lists alive, and the ground on either side of the change, which is what `find_loose` searches.
  detail::EditRecordRef record{};

  /// As `Fallible::status`.
  [[nodiscard]] Status status() const { return changed.status(); }
  friend void mark_failed(EditReport& report, const Error& cause) { mark_failed(report.changed, cause); }
};

}  // namespace karst
