#include "mover/ground/lie.hpp"

#include <cassert>
#include <tuple>

#include "mover/space/touch.hpp"

namespace karst::detail {
namespace {

/// Bounds on how far to either side the ground is read. Between them it is twice the climb.
constexpr std::int32_t least_window = 4 * units_per_pixel;
constexpr std::int32_t most_window = 64 * units_per_pixel;
/// What a crater can leave of an edge, tilted by rounding. So short an edge sets no direction, and breaks no tie.
constexpr std::int64_t slight_length = units_per_pixel / 4;
/// How far past the tip of a ramp a runner may be when it takes off.
constexpr std::int64_t tip_reach = 2 * units_per_pixel;
/// A tilt is to be kept up for this many times `climb`.
constexpr std::int64_t steady_climbs = 6;

/// The part of an edge that is within the window.
struct Vote {
  /// Of the whole edge.
  Point normal;
  /// The part's length along the axis that the edge runs nearer to, and the whole edge's.
  std::int64_t length = 0;
  std::int64_t whole = 1;
  /// From the centre of the window to the middle of the edge, doubled, along x and then y.
  std::int64_t distance = 0;
};

/// Whether two normals are so alike that they count as one direction.
bool agree(Point a, Point b) { return dot(a, b) > 0 && is_within(cross(a, b), dot(a, b), tan_of_15_degrees); }

Vote vote_of(const NearEdge& edge, Point centre, std::int64_t window) {
  const Point along = edge.to - edge.from;
  const Point axis = std::abs(along.x) >= std::abs(along.y) ? Point{1, 0} : Point{0, 1};
  const std::int64_t whole = std::abs(dot(along, axis));
  if (std::abs(cross(along, centre - edge.from)) > window * whole) return {};
  const auto within_window = [&](Point direction) {
    const std::int64_t low = std::max(dot(edge.bounds.min - centre, direction), -window);
    return std::max<std::int64_t>(std::min(dot(edge.bounds.max - centre, direction), window) - low, 0);
  };
  std::int64_t length = within_window(axis);
  // It may also leave the window across that axis.
  const Point across{axis.y, axis.x};
  if (const std::int64_t slant = std::abs(dot(along, across)); slant > within_window(across))
    length = std::min(length, (within_window(across) + 1) * whole / slant);
  const Point offset = edge.from - centre + (edge.to - centre);
  return {outward(along), length, whole, std::int64_t{std::abs(offset.x)} + std::abs(offset.y)};
}

/// The mean of the votes that agree with one direction.
struct Tally {
  std::int64_t length = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;
  /// Each vote's distance times its length. It tells the two sides of a dip apart, as it would in a mirror.
  std::int64_t remoteness = 0;

  void add(const Vote& vote) {
    constexpr std::int64_t fine = 64;  // Parts of a unit, so that a short window still gives a fine direction.
    length += vote.length;
    remoteness += vote.distance * vote.length;
    x += portion(vote.normal.x, vote.length * fine, vote.whole);
    y += portion(vote.normal.y, vote.length * fine, vote.whole);
  }
  [[nodiscard]] Point normal() const {
    const std::int64_t shrink = std::max(std::abs(x), std::abs(y)) / coordinate_limit + 1;
    return Point{static_cast<std::int32_t>(x / shrink), static_cast<std::int32_t>(y / shrink)};
  }
};

/// Whether an edge is part of the run-up to a place.
bool leads_up_to(const NearEdge& edge, Point place, Point heading) {
  const std::int64_t play = std::int64_t{roughness} * trig_one + extent(edge.bounds);  // A unit normal is rounded too.
  // Measured from the edge's middle, since a mirror image swaps its ends.
  const std::int64_t height = dot(place - edge.from + (place - edge.to), unit(outward(edge.to - edge.from))) / 2;
  const std::int64_t from_behind = dot(place - edge.from, heading);
  const std::int64_t to_behind = dot(place - edge.to, heading);
  const std::int64_t end_behind = std::min(from_behind, to_behind);
  // One that points under the place must end well before it, which the floor under a ramp does not.
  if (height > play) return end_behind > height;
  // One that points over it is on the way up a round crest, unless it is a tip that has only just been passed.
  return from_behind > -to_behind && (height >= -play || end_behind < tip_reach * trig_one);
}

/// The vote, among the edges that pass test(edge, the centre of the window).
template <class Test>
Point elect_normal(Space& space, Point position, const Face& face, Point previous, bool walkable_only, Test&& test) {
  const Stance& stance = space.stance;
  const HullPart part = touching_part(space.hull(), face);
  const Point centre = face.at_corner ? face.from + part.leading : position + part.middle();
  const Point side = face.at_corner ? Point{} : part.leading - part.trailing;
  const std::int32_t window =
      std::clamp(2 * stance.climb, least_window, most_window) + std::max(std::abs(side.x), std::abs(side.y)) / 2;
  const Box box{centre - Point{window, window}, centre + Point{window, window}};
  const std::span<const NearEdge> edges = space.near.edges(box);

  const auto vote = [&](const NearEdge& edge) {
    const Point normal = outward(edge.to - edge.from);
    const bool holds = edge.kind == ColliderKind::solid || edge.collider == face.collider;
    const bool counts = holds && edge.bounds.meets(box) && dot(normal, face.normal()) > 0 && test(edge, centre);
    return counts && (!walkable_only || stance.walkable(normal)) ? vote_of(edge, centre, window) : Vote{};
  };
  // Calls visit(const Tally&) for the direction of each edge.
  const auto for_each_tally = [&](auto&& visit) {
    for (const NearEdge& candidate : edges) {
      const Vote own = vote(candidate);
      if (own.length == 0 || own.whole < slight_length) continue;
      Tally tally;
      for (const NearEdge& edge : edges)
        if (agree(outward(edge.to - edge.from), own.normal)) tally.add(vote(edge));
      visit(tally);
    }
  };

  Tally best;
  std::int64_t runner_up = 0;
  for_each_tally([&](const Tally& tally) {
    if (tally.normal() != best.normal()) runner_up = std::max(runner_up, std::min(tally.length, best.length));
    if (tally.length > best.length) best = tally;
  });
  // All that come close to the longest are tied, in whatever order the edges were found.
  if (const std::int64_t least = best.length - slight_length; runner_up > 0 && runner_up >= least) {
    const auto rank = [&](const Tally& tally) {
      return std::tuple(dot(unit(tally.normal()), previous), tally.length, -tally.remoteness);
    };
    Tally twin = best;
    for_each_tally([&](const Tally& tally) {
      if (tally.length < least || rank(tally) < rank(best)) return;
      if (rank(tally) > rank(best)) best = twin = tally;
      if (tally.normal() != best.normal()) twin = tally;
    });
    // At the very bottom of an even dip nothing tells its sides apart, so they count alike.
    if (twin.normal() != best.normal()) best = {best.length, best.x + twin.x, best.y + twin.y};
  }
  Point normal = best.normal();
  if (normal == Point{} || (walkable_only && !stance.walkable(normal))) normal = face.normal();
  if (walkable_only && !stance.walkable(normal)) normal = stance.up;
  assert(normal != Point{});
  return normal;
}

}  // namespace

Point prevailing_normal(Space& space, Point position, const Face& face, Point previous, bool walkable_only) {
  return elect_normal(space, position, face, previous, walkable_only, [](const NearEdge&, Point) { return true; });
}

Point normal_of_run_up(Space& space, Point position, const Face& face, Point heading, bool walkable_only) {
  return elect_normal(space, position, face, face.normal(), walkable_only,
                      [&](const NearEdge& edge, Point centre) { return leads_up_to(edge, centre, heading); });
}

Point steadied_normal(Space& space, Trail& trail, const Foot& foot, Point normal) {
  const Stance& stance = space.stance;
  const Point uphill = scaled(stance.right, -sign(dot(normal, stance.right)));
  const std::int64_t run = std::min<std::int64_t>(steady_climbs * stance.climb, 2 * most_window);
  if (uphill == Point{} || run < foothold_width || dot(normal, stance.up) <= 0) return normal;

  // All rises are uphill, over that run.
  const std::int64_t claimed = portion(run, -dot(normal, uphill), dot(normal, stance.up));
  const auto rise_towards = [&](Point side) {
    const Trail::Mark start = trail.mark();
    walk(space, trail, foot, side, run);
    const Point way = trail.position() - start.position;
    trail.rewind(start);
    const std::int64_t across = dot(way, side);
    return across < foothold_width ? 0 : portion(run, dot(way, stance.up) * dot(side, uphill), across);
  };
  const std::int64_t above = rise_towards(uphill);
  const std::int64_t below = rise_towards(-uphill);
  // On a smooth curve, one side is at least as steep as the normal says. On a peak or in a notch, the two cancel.
  const std::int64_t found = std::max({above, below, std::int64_t{0}}) + std::min({above, below, std::int64_t{0}});
  // It goes in coarse steps, or a unit of difference in the ground around would change every jump a little.
  const std::int64_t grain = stance.climb / 8 + 1;
  if (found > claimed - grain) return normal;
  // Stones make up to `climb` of what was found. The further it falls short, the more is put down to them.
  const std::int64_t rise = std::max<std::int64_t>(found - std::min<std::int64_t>(claimed - found, stance.climb), 0);
  return scaled(stance.up, run) - scaled(uphill, std::min<std::int64_t>(rise - rise % grain, coordinate_limit));
}

}  // namespace karst::detail
