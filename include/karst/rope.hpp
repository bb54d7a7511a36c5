// A rope from an anchor to a free end, which wraps round the corners of a terrain and unwraps again.
#pragma once

#include <cstdint>
#include <span>

#include "karst/mover.hpp"
#include "karst/terrain.hpp"

namespace karst {

/// With the anchor and the end.
inline constexpr std::size_t max_rope_points = 1 << 16;

/// What happened in one call.
struct RopeEvents {
  /// Ground was in the end's way, and it has stopped there.
  bool blocked = false;
  /// New ground lies across the rope. The place nearest the end where it does is now the anchor.
  bool caught = false;
  /// The ground at the anchor is gone, or new ground covers the end. The rope is no longer attached.
  bool let_go = false;

  friend constexpr bool operator==(RopeEvents, RopeEvents) = default;
};

struct SwingEvents {
  CharacterEvents character;
  RopeEvents rope;

  friend constexpr bool operator==(const SwingEvents&, const SwingEvents&) = default;
};

/// Where a character holds a rope: the middle of its hull's bounds.
Point grip_of(const Character& character);

/// It is always taut: the shortest line from the anchor to the end that passes each piece of ground on the side where
/// the end has led it. It touches ground but never passes through it, and has no weight or thickness.
///
/// A call that takes the terrain first follows whatever edits it has had. It costs the edges that the rope sweeps over,
/// and after an edit those along it. A call fails, and changes nothing, with `out_of_range` for a point, `too_large`
/// beyond `max_rope_points`, or `out_of_memory`.
class Rope : public Fallible {
 public:
  /// It is not attached. Allocates nothing.
  explicit Rope(Allocator* allocator = nullptr) noexcept : points_(allocator), draft_(allocator), route_(allocator) {}

  /// Lays the rope straight between two points, and pays out just that much. `only` is the ground that it meets.
  ///  - An anchor in or on the ground, such as the point of a `Hit`, is thrown from the end: it grips the first ground
  ///    on the way. Fails with `no_room` if the end is inside the ground too.
  ///  - An anchor in the air is a fixed peg, which never lets go. The end is led from it, and may be `blocked`.
  Result<RopeEvents> attach(const TerrainView& terrain, Point anchor, Point end,
                            const MaterialSet& only = MaterialSet::all());
  void release();

  /// Moves the end in a straight line, however much rope is paid out. Does nothing unless it is attached.
  Result<RopeEvents> move_end(const TerrainView& terrain, Point to);
  /// Only follows the edits: it slips off corners that are gone.
  Result<RopeEvents> update(const TerrainView& terrain);

  [[nodiscard]] bool attached() const { return !points_.empty(); }
  /// The anchor, the corners that it bends round, and the end; none unless it is attached. Valid until it changes.
  [[nodiscard]] std::span<const Point> points() const& { return points_; }
  void points() const&& = delete;  // Name the rope first: the span would outlive it.
  /// The length of that line, with each stretch rounded to a unit.
  [[nodiscard]] Length taut_length() const;

  /// How much is paid out. Only `restrain` and `swing` read it.
  [[nodiscard]] Length length() const { return state_.length; }
  /// Pays out more, or with a negative amount reels in. It stops reeling at twice that amount below `taut_length`, so
  /// that an end which is held fast builds up no pull.
  void pay_out(Length amount);

  /// The velocity that the rope allows its end for the next tick: unchanged while it is slack, and otherwise turned so
  /// that the end swings about the last corner. Each part is first limited to `max_speed`.
  [[nodiscard]] Velocity restrain(Velocity velocity) const;

  /// One tick of a character that holds the end, in place of `Mover::step`, whose failures it shares. The terrain is in
  /// the world, unmoved. On the ground the character walks and jumps as far as the rope lets it. In the air it keeps
  /// its momentum, and the run input pushes it with a fifth of its gravity. A rope that is not attached leaves it to
  /// `Mover::step`, and one that lets go first throws it, as `throw_character` does.
  Result<SwingEvents> swing(Mover& mover, const World& world, const TerrainView& terrain, Character& character,
                            const CharacterInput& input = {});

  /// For rollback: a copy, and taking on a copy's state. Both cost its points.
  Result<Rope> snapshot() const;
  Status restore(const Rope& snapshot);

  /// Of all its state, the same on every platform.
  [[nodiscard]] std::uint64_t checksum() const;
  Result<Array<std::uint8_t>> save() const;
  /// Takes on a saved state. Fails as `karst::load` does.
  Status load(ListView<std::uint8_t> bytes);

 private:
  struct State {
    MaterialSet only = MaterialSet::all();
    Length length;
    /// The checksum of the terrain that the points were last fitted to.
    std::uint64_t fitted_to = 0;
    /// Whether the anchor holds on to ground, or is a peg.
    bool grips = false;
  };

  template <class Writer>
  void write(Writer& out) const;
  /// Makes `draft_` the points, fitted to a terrain that may have changed, and brings a copy of the state up to date.
  Result<RopeEvents> begin_draft(const TerrainView& terrain, State& state);
  /// Moves the draft's end, and says whether it was blocked.
  Result<bool> lead_draft(const TerrainView& terrain, Point to);
  void keep_draft(const State& state, RopeEvents events);

  State state_;
  Array<Point> points_;
  /// Scratch memory. A call works on the draft, which takes the place of the points if it succeeds.
  Array<Point> draft_;
  Array<Point> route_;
};

}  // namespace karst
