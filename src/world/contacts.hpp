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
        boxes_(allocator),
        listed_(allocator),
        candidates_(allocator),
        spare_(allocator) {}

  /// Replaces `out` with the contacts, in order. Only pairs in which something changed are tested.
  [[nodiscard]] bool find(const WorldState& world, Array<Contact>& out);

 private:
  struct PresentTerrain {
    std::uint32_t index = 0;
    bool changed = false;
    Box bounds;
  };

  [[nodiscard]] bool survey_terrains(const WorldState& world);
  [[nodiscard]] bool changed(const WorldState& world, std::uint32_t index) const;
  [[nodiscard]] bool pair_with_shapes(const WorldState& world, std::uint32_t index, const Box& bounds);
  [[nodiscard]] bool pair_shapes(const WorldState& world);
  [[nodiscard]] bool pair_terrains(const WorldState& world);
  [[nodiscard]] bool sweep_terrains(const WorldState& world);
  [[nodiscard]] bool order_candidates(const WorldState& world);
  [[nodiscard]] Relation relate(const Collider& a, const Collider& b) const;
  [[nodiscard]] bool in_contact(const WorldState& world, IndexPair pair) const;
  void keep_contacts(const WorldState& world);
  [[nodiscard]] bool merge_with_unchanged(const WorldState& world, Array<Contact>& out) const;

  StripSweep sweep_;
  Neighbours neighbours_;
  /// In the order of the world's own list.
  Array<PresentTerrain> terrains_;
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
