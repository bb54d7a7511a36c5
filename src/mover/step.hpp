// A `Mover`'s memory, and the checks and the set-up that lead from its calls to a tick.
#pragma once

#include "karst/mover.hpp"
#include "mover/carry/stand_ins.hpp"
#include "mover/tick.hpp"

namespace karst::detail {

struct MoverScratch {
  explicit MoverScratch(Allocator* allocator)
      : near(allocator),
        whole_edges(allocator),
        path(allocator),
        spare_path(allocator),
        move_contacts(allocator),
        contacts(allocator),
        crates(allocator),
        stand_ins(allocator) {}

  /// `upright_stance`, without a sine and a cosine while characters stand alike.
  const Stance& upright(const CharacterOptions& options) {
    if (options.max_slope != max_slope || axis_of(options.up) != stance.up || options.climb.units() != stance.climb) {
      max_slope = options.max_slope;
      stance = upright_stance(options);
    }
    return stance;
  }

  /// A crate as `step_crates` leaves it, kept aside until all of them have been stepped.
  struct Crate {
    std::size_t index = 0;
    Point collider_position;
    Character after;
    CharacterEvents events;
    bool has_had_turn = false;
  };

  Angle max_slope;
  Stance stance;
  NearLists near;
  WholeEdgeCache whole_edges;
  Array<Point> path;
  Array<Point> spare_path;
  Array<MoveContact> move_contacts;
  Array<CharacterContact> contacts;
  Array<Crate> crates;
  StandIns stand_ins;
};

/// Checks what every call takes, and makes the scratch memory on first use.
Status prepare(MoverScratch*& scratch, Allocator* allocator, const World& world, const Hull& hull, Point position,
               ColliderId ignore);

/// `Mover::step`, for a character and an input that have been checked.
Result<CharacterEvents> step_character(MoverScratch& scratch, const World& world, Character& character,
                                       const CharacterInput& input);

}  // namespace karst::detail
