// Apart, touching or overlapping, for a shape and any solid with the members of `ShapeSolid`.
//
// Where two solids share area, the border of that area is a piece of one's edge with the other on its left. Followed
// backwards, the piece starts at a proper crossing, or at a vertex where the outlines touch, or is a whole ring.
#pragma once

#include "query/exact.hpp"
#include "query/spokes.hpp"

namespace karst::detail {

/// What the meeting of one edge of each solid shows.
template <class Target, class Other>
Relation relate_at_edges(const Target& target, const SurfaceEdge& theirs, const Other& shape, const SurfaceEdge& mine) {
  if (sign(orient(theirs.from, theirs.to, mine.from)) * sign(orient(theirs.from, theirs.to, mine.to)) > 0)
    return Relation::apart;
  if (cross_properly(theirs.from, theirs.to, mine.from, mine.to)) return Relation::overlapping;

  // Each point of contact is looked at with the two edges that lead on from it, so one of them starts there.
  const bool at_mine = mine.from != theirs.to && on_segment(theirs.from, theirs.to, mine.from);
  const bool at_theirs = theirs.from != mine.to && on_segment(mine.from, mine.to, theirs.from);
  const auto enters_at = [&](Point hub) {
    return solid_left_of(target, hub, mine.direction()) || solid_left_of(shape, hub, theirs.direction());
  };
  if ((at_mine && enters_at(mine.from)) || (at_theirs && theirs.from != mine.from && enters_at(theirs.from)))
    return Relation::overlapping;
  return at_mine || at_theirs ? Relation::touching : Relation::apart;
}

template <class Target, class Other>
Overlap find_overlap(const Target& target, const Other& shape) {
  const Box box = shape.bounds();
  if (box.empty() || !box.meets(target.bounds())) return {};

  Overlap found;
  const auto note = [&found](Relation relation, MaterialId material) {
    if (relation > found.relation) found = {relation, material};
    return relation != Relation::overlapping;
  };
  const auto outlines_meet = [&](const SurfaceEdge& theirs) {
    return shape.for_each_edge(Region({theirs.from, theirs.from}, theirs.direction()), [&](const SurfaceEdge& mine) {
      return note(relate_at_edges(target, theirs, shape, mine), theirs.material);
    });
  };
  const auto ring_in_target = [&](const SurfaceEdge& mine) {
    const Location at = target.locate(mine.from);
    return at.where != Where::inside || note(Relation::overlapping, at.material);
  };
  const auto ring_in_shape = [&](const SurfaceEdge& theirs) {
    return shape.locate(theirs.from).where != Where::inside || note(Relation::overlapping, theirs.material);
  };
  if (target.for_each_edge(box, outlines_meet) && shape.for_each_ring_within(target.bounds(), ring_in_target))
    target.for_each_ring_within(box, ring_in_shape);
  return found;
}

}  // namespace karst::detail
