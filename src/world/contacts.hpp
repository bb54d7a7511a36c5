// Finding the contacts of a world, and how they differ from those of its last step.
#pragma once

#include "world/broad_phase/neighbours.hpp"
#include "world/state.hpp"

namespace karst::detail {

/// Keeps its memory from one run to the next.
class ContactFinder {
 public:
  explicit ContactFinder(Allocator* allocator)
      : sweep_(allocator),
        neighbours_(allocator),
        terrains_(allocator),
        measures_(allocator),
        corners_(allocator),
        boxes_(allocator),
        listed_(allocator),
        candidates_(allocator),
        spare_(allocator) {}

  /// Replaces `out` with the contacts, in order. Only pairs in which something changed are tested.
  [[nodiscard]] bool find(const WorldState& world, Array<Contact>& out);
  /// Gives the world what `find` measured of the terrains that were edited.
  void hand_over_measures(WorldState& world);

 private:
  static constexpr std::uint32_t not_posed = UINT32_MAX;

  struct PresentTerrain {
    std::uint32_t index = 0;
    bool changed = false;
    Box bounds;
    /// The terrain's outline, or null if it is not small; see small_terrain.hpp.
    const SmallOutline* outline = nullptr;
    /// Where its corners start in `corners_`, once a pair has needed them.
    std::uint32_t first_corner = not_posed;
  };

  struct NewMeasure {
    std::uint32_t place = 0;
    TerrainMeasure measure;
  };

  [[nodiscard]] bool survey_terrains(const WorldState& world);
  [[nodiscard]] bool measure_again(const WorldState& world, std::uint32_t place);
  [[nodiscard]] bool changed(const WorldState& world, std::uint32_t index) const;
  [[nodiscard]] bool pair_with_shapes(const WorldState& world, std::uint32_t index, const Box& bounds);
  [[nodiscard]] bool pair_shapes(const WorldState& world);
  [[nodiscard]] bool pair_terrains(const WorldState& world);
  [[nodiscard]] bool sweep_terrains(const WorldState& world);
  [[nodiscard]] bool order_candidates(const WorldState& world);
  template <class Use>
  Relation with_terrain(const Collider& collider, const Box& window, Use&& use);
  [[nodiscard]] Relation relate(const Collider& a, const Collider& b);
  [[nodiscard]] bool in_contact(const WorldState& world, IndexPair pair);
  void keep_contacts(const WorldState& world);
  [[nodiscard]] bool merge_with_unchanged(const WorldState& world, Array<Contact>& out) const;

  StripSweep sweep_;
  Neighbours neighbours_;
  /// In the order of the world's own list.
  Array<PresentTerrain> terrains_;
  Array<NewMeasure> measures_;
  /// Of small terrains, in the world. It has room for those of all.
  Array<Point> corners_;
  Array<SweptBox> boxes_;
  /// Pairs whose bounds meet: in order from the neighbour list, and in no order and perhaps twice from elsewhere.
  Array<IndexPair> listed_;
  Array<IndexPair> candidates_;
  Array<IndexPair> spare_;
};

/// Replaces the lists with what is only in the world's last contacts, and what is only in `now`.
[[nodiscard]] bool diff_contacts(const WorldState& world, std::span<const Contact> now, Array<IndexPair>& scratch,
                                 Array<ContactEvent>& ended, Array<ContactEvent>& begun);

}  // namespace karst::detail
