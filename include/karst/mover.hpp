// Moving points, boxes and convex polygons through a collision world, never through a wall.
#pragma once

#include <span>

#include "karst/character.hpp"
#include "karst/world.hpp"

namespace karst {

namespace detail {
struct MoverScratch;
}

struct MoveOptions {
  /// The layers of the colliders that it meets.
  Layers mask = all_layers;
  /// A collider that it never meets; usually its own.
  ColliderId ignore;
  /// Whether the rest of a blocked move goes on along the surface.
  bool slide = true;
  /// Whether it passes through one-way solids.
  bool drop = false;
};

/// A surface that stopped or turned a move.
struct MoveContact {
  ColliderId collider;
  MaterialId material = no_material;
  /// Where the hull's origin was.
  Point position;
  /// Out of the solid, in lowest terms.
  Point normal;

  friend constexpr bool operator==(const MoveContact&, const MoveContact&) = default;
};

/// The spans are valid until the mover's next call.
struct MoveResult {
  Point position;
  /// In the order in which they were met.
  std::span<const MoveContact> contacts;
  /// The corners of the way taken, from the start to `position`.
  std::span<const Point> path;
  /// Whether it touched a hazardous material or a hazard collider along that way.
  bool hazard = false;

  friend void mark_failed(MoveResult& move, const Error& cause) { mark_failed(move.position, cause); }
};

/// Makes a crate: a character with no will of its own, whose `options.ignore` is a new collider in the shape of its
/// hull. Fails with `invalid_argument` for a point, and as `World::add` does.
Result<Character> add_crate(World& world, const Hull& hull, Point position, const ColliderOptions& options = {});

/// Moves hulls and characters. It holds only scratch memory, so there is nothing in it to snapshot, and one serves any
/// number of characters and worlds. Use one on each thread, while neither the world nor its terrains change.
/// All that `step` leaves in the world is a note that the character's own collider gives way to other characters.
///
/// There is no skin: a hull may touch a solid but not overlap it, and positions are whole units. Nothing passes between
/// solids that touch, not even a point.
///
/// A call costs the edges near the way, and allocates only while the scratch memory grows. `step` keeps the ground of
/// the places where it has been in that, which changes no result, but makes an old mover quicker than a new one. It
/// fails, and changes nothing, with `out_of_memory`, `stale_handle` if `ignore` is set and stale, or `out_of_range` if
/// the hull at its position reaches the coordinate limit.
class Mover {
 public:
  /// Allocates nothing.
  explicit Mover(Allocator* allocator = nullptr) noexcept : allocator_(allocator) {}
  Mover(Mover&& other) noexcept;
  Mover& operator=(Mover&& other) noexcept;
  ~Mover();

  /// Whether a hull there overlaps no solid.
  Result<bool> fits(const World& world, const Hull& hull, Point position, const MoveOptions& options = {});

  /// Moves by a displacement, among the colliders as they are now. Fails with `no_room` if the hull does not fit at
  /// the start, and `out_of_range` if it would reach the coordinate limit with nothing in its way.
  Result<MoveResult> move(const World& world, const Hull& hull, Point position, Point displacement,
                          const MoveOptions& options = {});

  /// The nearest position where the hull fits, among those along the axes and diagonals that are at most `reach` away
  /// in x and in y and have no further solid in between. Fails with `no_room` if there is none, and with
  /// `invalid_argument` unless `reach` is from 0 to `max_hull_reach`.
  Result<Point> push_out(const World& world, const Hull& hull, Point position, Length reach,
                         const MoveOptions& options = {});

  /// One tick: frees the character from new ground, lets colliders carry and push it, then runs, jumps and falls.
  /// Call it once a frame, after moving the colliders and before `World::step`. A character that is placed on
  /// something stands on it in its first tick. Fails with `invalid_argument` for a field outside its stated range.
  Result<CharacterEvents> step(const World& world, Character& character, const CharacterInput& input = {});

  /// Gives a character another hull, for a crouch or an animation frame. On a slope it is raised by up to its `climb`
  /// to make room, or lowered to keep its feet down. Fails with `no_room` if the hull does not fit.
  /// Call it before moving the colliders, or after `step`.
  Status set_hull(const World& world, Character& character, const Hull& hull);

  /// The corners of the way that the last successful `step` took, valid until the next call.
  [[nodiscard]] std::span<const Point> path() const;
  /// What that step ran into, and then the ground and the walls that it ended against. Valid for as long.
  [[nodiscard]] std::span<const CharacterContact> contacts() const;

  /// One tick of crates from `add_crate`: they fall, ride, and go where `pushers` and other crates pushed them in the
  /// tick before. It moves their colliders, so call it after moving the others and before stepping the characters.
  /// `events` is empty or has an entry for each crate. Fails as `step` does, and with `stale_handle` for a crate that
  /// has no collider.
  Status step_crates(World& world, std::span<Character> crates, ListView<Character> pushers,
                     std::span<CharacterEvents> events = {});
  Status step_crates(World& world, Array<Character>& crates, ListView<Character> pushers,
                     std::span<CharacterEvents> events = {}) {
    return crates.status() ? step_crates(world, std::span<Character>(crates), pushers, events) : crates.status();
  }

 private:
  Allocator* allocator_ = nullptr;
  detail::MoverScratch* scratch_ = nullptr;
};

}  // namespace karst
