#include "chunk/overlay/slivers.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>

#include "chunk/overlay/detour.hpp"
#include "chunk/simplify/simplify.hpp"
#include "chunk/storage/slab.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "geometry/shapes/box_margin.hpp"

namespace karst::detail {
namespace {

/// The search compares the edges near the brush with its pieces and with each other. It stops short of this many
/// comparisons, so that an edit's cost stays near n log n.
constexpr std::int64_t most_comparisons = std::int64_t{1} << 24U;
/// How far one edit's rounding can part two edges that should coincide.
constexpr std::int32_t rounding_reach = 2;

std::int64_t squared(Point v) { return dot(v, v); }
bool is_longer(const Arrow& arrow, std::int64_t length) { return squared(arrow.run()) > length * length; }
bool is_slanted(const Arrow& arrow) { return arrow.from.x != arrow.to.x && arrow.from.y != arrow.to.y; }
bool is_exact(const Shore& shore) { return !is_slanted(shore) && !is_chord(shore.tag); }

/// Whether two directions part by no more than 1 in `steps`.
bool is_parallel_within(std::int64_t steps, Point u, Point v) { return steps * std::abs(cross(u, v)) <= dot(u, v); }

/// Whether a point is no farther than `distance` from a segment.
bool is_within(std::int64_t distance, const Arrow& segment, Point p) {
  const Point run = segment.run();
  const std::int64_t along = dot(p - segment.from, run);
  if (along > 0 && along < squared(run)) return segment.side(p) * segment.side(p) <= distance * distance * squared(run);
  return squared(p - (along <= 0 ? segment.from : segment.to)) <= distance * distance;
}

/// Whether two segments run the same way, with the shorter within a distance of the other's line and beside it.
bool lie_together(const Arrow& one, const Arrow& other, std::int64_t distance, std::int64_t least_overlap) {
  const bool one_is_longer = squared(one.run()) >= squared(other.run());
  const Arrow& longer = one_is_longer ? one : other;
  const Arrow& shorter = one_is_longer ? other : one;
  const std::int64_t length_squared = squared(longer.run());
  const std::int64_t side = std::max(std::abs(longer.side(shorter.from)), std::abs(longer.side(shorter.to)));
  if (side * side > distance * distance * length_squared) return false;
  const std::int64_t overlap = std::min(dot(shorter.to - longer.from, longer.run()), length_squared) -
                               std::max<std::int64_t>(dot(shorter.from - longer.from, longer.run()), 0);
  return overlap > 0 && overlap * overlap >= least_overlap * least_overlap * length_squared;
}

/// A grid point where `p` projects on a segment: on it, or less than a unit to its right.
Point foot_of(Point p, const Arrow& segment) {
  const Point run = segment.run();
  const std::int64_t along = std::clamp<std::int64_t>(dot(p - segment.from, run), 0, squared(run));
  // It takes whole steps along the axis that the segment mostly follows, and rounds across that.
  const bool follows_x = std::abs(run.x) >= std::abs(run.y);
  const std::int32_t major = follows_x ? run.x : run.y;
  const auto steps = static_cast<std::int32_t>(round_div(along * std::abs(major), squared(run)));
  const std::int32_t rise = steps * (follows_x ? run.y : run.x);
  const std::int32_t ahead = major > 0 ? steps : -steps;
  const std::int32_t across =
      follows_x == (major > 0) ? floor_div(rise, std::abs(major)) : ceil_div(rise, std::abs(major));
  const Point foot = segment.from + (follows_x ? Point{ahead, across} : Point{across, ahead});
  assert(segment.side(foot) <= 0 && is_within(1, segment, foot));
  return foot;
}

/// Where the way to a point in a box enters the box, to within rounding.
Point entry_into(const Box& box, Point from, Point to) {
  assert(box.contains(to));
  if (const std::int32_t x = std::clamp(from.x, box.min.x, box.max.x); x != from.x)
    from = Point{x, from.y + round_div((to.y - from.y) * std::abs(x - from.x), std::abs(to.x - from.x))};
  if (const std::int32_t y = std::clamp(from.y, box.min.y, box.max.y); y != from.y)
    from = Point{from.x + round_div((to.x - from.x) * std::abs(y - from.y), std::abs(to.y - from.y)), y};
  return from;
}

/// Whether `first` is met before `second` on turning clockwise from `start`, which itself comes last.
bool is_sooner_clockwise(Point start, Point first, Point second) {
  const auto in_first_half = [start](Point v) {
    return cross(start, v) < 0 || (cross(start, v) == 0 && dot(start, v) < 0);
  };
  return in_first_half(first) != in_first_half(second) ? in_first_half(first) : cross(first, second) < 0;
}

/// Calls visit(edge) for each edge whose box meets the given one.
template <class Visit>
void for_each_meeting(std::span<const ChunkEdge> edges, const Box& box, Visit&& visit) {
  const LocalWindow window(box, 0);
  const auto meets = [&](std::size_t i) {
    const EdgeLanes four = load_edges_at(edges, i);
    return window.meets(four.a, four.b);
  };
  for_each_lane(edges.size(), meets, [&](std::size_t i) { visit(edges[i]); });
}

/// The first of a chunk's edges, up to the last that starts before a box ends.
std::span<const ChunkEdge> edges_up_to(const Chunk& chunk, const Box& box) {
  const std::span<const ChunkEdge> all = chunk.edges();
  const auto is_before = [&box](const ChunkEdge& edge) { return to_point(edge.a).x <= box.max.x; };
  return {all.begin(), std::partition_point(all.begin(), all.end(), is_before)};
}

/// What a shore says of the edit by running along its outline, from the least to the most telling. Such a shore has
/// what the edit changes towards the brush, as the far side of a sliver has.
enum class Sign : std::uint8_t {
  none,
  hair,      ///< It is within rounding's drift, which may be by chance.
  retraced,  ///< It was made by the same outline, but for a rare chance.
  own,       ///< The same, and it cannot be a trace of this very edit, made before.
};

/// One edit's work on one chunk. Whatever returns a bool and takes memory returns false when that runs out.
class Closing {
 public:
  /// `whole` is the edit's map, of which the brush may have only the part for one material.
  Closing(ChunkPool& pool, ChunkOverlay& overlay, SliverLists& lists, const ChunkBrush& brush, const MaterialMap& whole,
          Closed& closed)
      : pool_(pool),
        overlay_(overlay),
        shores_(lists.shores),
        ring_(lists.ring),
        edges_(lists.edges),
        brush_(brush),
        whole_(whole),
        limits_(brush.sliver_width),
        window_(grown(brush.bounds, limits_.window)),
        closed_(closed) {}

  bool run(const Chunk& before) {
    if (!list_shores(before, window_)) return false;
    const auto [sign, witness] = read_signs();
    gain_ = sign >= Sign::retraced ? limits_.most_slack : listed_gain_;
    slack_ = gain_ > limits_.drift ? gain_ : 0;
    if (sign == Sign::none && gain_ == 0)
      return !cut_off_a_tip([](EdgeTag) { return true; }) || (find_specks() && close_found());
    closed_.took_back |= sign != Sign::none && has_shore_inside();

    if (!find_slivers() || !close_found() || !find_specks() || !close_found()) return false;
    if (slack_ == 0) return true;

    if (!list_shores(*closed_.chunk, window_)) return false;
    closed_.took_back |= sign == Sign::own && !is_listed(witness);
    // Marks that were passed on by every edit would spread for good.
    const bool took_last_sign = listed_gain_ <= limits_.drift;
    return sign >= Sign::retraced || took_last_sign ? cast_doubt() : true;
  }

  /// The kinds of ground that may be left with a lining, each once. They are written to the start of `found`.
  std::span<const MaterialId> find_lined(const Chunk& before, MaterialMap& found) const {
    std::size_t count = 0;
    const auto note = [&](MaterialId material) {
      MaterialId* const end = found.data() + count;
      if (material != no_material && std::find(found.data(), end, material) == end) found[count++] = material;
    };
    bool has_border = false;
    for_each_meeting(edges_up_to(before, window_), window_, [&](const ChunkEdge& stored) {
      const Edge edge = stored.at({});
      if (!brush_.changes(edge.tag.left) || !brush_.changes(edge.tag.right)) return;
      has_border = true;
      const std::int32_t reach = names_gainer(edge.tag) ? limits_.most_slack + limits_.hair : limits_.drift;
      any_piece_near({edge.a, edge.b}, reach, [&](const Arrow& piece) {
        const bool brush_on_left = dot(edge.b - edge.a, piece.run()) > 0;
        const Shore shore{brush_on_left ? Arrow{edge.a, edge.b} : Arrow{edge.b, edge.a}, edge.tag};
        if (names_gainer(edge.tag) ? lie_together(shore, piece, reach, 0) : sign_of(shore, piece) != Sign::none)
          note(brush_on_left ? edge.tag.left : edge.tag.right);
        return false;
      });
    });
    const auto note_tip = [&](EdgeTag tag) {
      note(brush_.changes(tag.left) ? tag.left : tag.right);
      return false;
    };
    if (has_border) cut_off_a_tip(note_tip);
    return std::span(found).first(count);
  }

 private:
  /// Whether test(piece) holds for a piece of the outline that may be within a distance of a segment.
  template <class Test>
  bool any_piece_near(const Arrow& segment, std::int32_t distance, Test&& test) const {
    bool found = false;
    for_each_meeting(brush_.outline.edges, grown(box_of(segment.from, segment.to), distance),
                     [&](const ChunkEdge& piece) { found = found || test(arrow_of(piece)); });
    return found;
  }

  [[nodiscard]] bool is_beside_outline(Point p) const {
    const std::int32_t reach = limits_.window - 1;
    return any_piece_near({p, p}, reach, [&](const Arrow& piece) { return is_within(reach, piece, p); });
  }

  /// Whether a segment lies on a piece, or on a slanted one if so asked. It allows for rounding, which moves only
  /// those.
  [[nodiscard]] bool is_on_outline(const Arrow& segment, bool of_slanted_pieces) const {
    return any_piece_near(segment, rounding_reach, [&](const Arrow& piece) {
      const std::int32_t reach = is_slanted(piece) ? rounding_reach : 0;
      return (is_slanted(piece) || !of_slanted_pieces) && is_within(reach, piece, segment.from) &&
             is_within(reach, piece, segment.to);
    });
  }

  [[nodiscard]] bool is_shore(EdgeTag tag) const { return brush_.changes(tag.left) != brush_.changes(tag.right); }

  /// Whether it is a shore of the whole edit too. Closing what has none would open a crack in thick ground.
  [[nodiscard]] bool is_open(const Shore& shore) const {
    const auto changes = [this](MaterialId material) { return whole_[material] != material; };
    return changes(shore.tag.left) != changes(shore.tag.right) && !along_side(shore.from, shore.to, brush_.size);
  }

  /// Whether it runs into a side of the chunk, so that it may be long however little of it is here.
  [[nodiscard]] bool goes_on(const Shore& shore) const {
    return (on_side(to_local(shore.from), brush_.size) || on_side(to_local(shore.to), brush_.size)) &&
           !along_side(shore.from, shore.to, brush_.size);
  }

  void add_shore(const Edge& edge, bool changes_left) {
    const std::array<Point, 2> ends{edge.a, edge.b};
    shores_.push_reserved({{ends[!changes_left], ends[changes_left]}, edge.tag});
  }

  /// Lists the shores that meet a box, in sweep order, with room for the chunk's runs. It sets `listed_gain_`.
  bool list_shores(const Chunk& chunk, const Box& box) {
    shores_.clear();
    listed_gain_ = 0;
    if (!shores_.reserve(std::accumulate(chunk.run_counts.begin(), chunk.run_counts.end(), chunk.edges().size())))
      return false;
    for_each_meeting(edges_up_to(chunk, box), box, [&](const ChunkEdge& stored) {
      const Edge edge = stored.at({});
      listed_gain_ = std::max(listed_gain_, gain_at(edge.tag));
      if (is_shore(edge.tag)) add_shore(edge, brush_.changes(edge.tag.left));
    });
    return true;
  }

  /// Whether a listed shore ends deeper inside a convex brush than a cut leaves any.
  [[nodiscard]] bool has_shore_inside() const {
    const auto is_inside = [this](Point p) {
      return std::all_of(brush_.outline.edges.begin(), brush_.outline.edges.end(), [p](const ChunkEdge& edge) {
        const Arrow piece = arrow_of(edge);
        return piece.side(p) * std::abs(piece.side(p)) >= rounding_reach * rounding_reach * squared(piece.run());
      });
    };
    return std::any_of(shores_.begin(), shores_.end(),
                       [&](const Shore& s) { return is_inside(s.from) || is_inside(s.to); });
  }

  /// Whether a listed shore still runs through the middle of an earlier one.
  [[nodiscard]] bool is_listed(const Arrow& earlier) const {
    const Point middle{(earlier.from.x + earlier.to.x) / 2, (earlier.from.y + earlier.to.y) / 2};
    return std::any_of(shores_.begin(), shores_.end(), [&](const Shore& shore) {
      return dot(shore.run(), earlier.run()) > 0 && is_within(2 * rounding_reach, shore, middle);
    });
  }

  // Step 1: the slack. `SliverWatch` must suspect every chunk that has a sign, a gain or a tip.

  /// How far what the edit changes may have spread at an edge. It is 0 only if the edit does not doubt the edge.
  [[nodiscard]] std::int32_t gain_at(EdgeTag tag) const {
    if (!doubts(tag, brush_.map)) return 0;
    if (!is_chord(tag)) return limits_.most_slack;
    const auto [left, right] = gains_of(tag, brush_.tolerance);
    return std::min(limits_.width,
                    std::max({1, brush_.changes(tag.left) ? left : 0, brush_.changes(tag.right) ? right : 0}));
  }

  /// Whether the brush has left a tiny shore of its own for which test(tag) holds. The edges that meet it may have been
  /// too long to give a sign.
  template <class Test>
  bool cut_off_a_tip(Test&& test) const {
    for (const ChunkEdge& edge : edges_up_to(*closed_.chunk, window_)) {
      if (!is_tiny(edge.a, edge.b) || !is_tiny(edge.b, edge.a) || !is_shore(edge.tag)) continue;
      const Arrow cut{to_point(edge.a), to_point(edge.b)};
      const auto holds_it = [&](const Arrow& piece) {
        return is_within(1, piece, cut.from) && is_within(1, piece, cut.to) &&
               is_between_corners(piece, edge.a, edge.b, brush_.size);
      };
      if (window_.contains(cut.from) && any_piece_near(cut, 1, holds_it) && test(edge.tag)) return true;
    }
    return false;
  }

  /// The most telling sign among the listed shores, and for `own` the shore that gives it.
  std::pair<Sign, Arrow> read_signs() {
    Sign most = Sign::none;
    for (Shore& shore : shores_) {
      const bool is_own = any_piece_near(shore, limits_.drift, [&](const Arrow& piece) {
        const Sign sign = sign_of(shore, piece);
        most = std::max(most, sign);
        shore.noted |= sign != Sign::none && is_parallel_within(2, shore.run(), piece.run());
        return sign == Sign::own;
      });
      // Two that face each other across the brush hold a thin part of its very shape.
      const auto faces_it = [&](const Shore& other) {
        return other.noted && is_parallel_within(2, shore.run(), -other.run()) &&
               shore.side(other.from) + shore.side(other.to) > 0 &&
               lie_together(shore, {other.to, other.from}, 2 * limits_.width, 4 * rounding_reach);
      };
      if (is_own || (shore.noted && std::any_of(shores_.begin(), &shore, faces_it))) return {Sign::own, shore};
    }
    return {most, {}};
  }

  [[nodiscard]] Sign sign_of(const Shore& shore, const Arrow& piece) const {
    // Axis-aligned edges coincide all the time, as where a girder stands on a floor.
    if (!is_slanted(piece) || !lie_together(shore, piece, limits_.drift, 0)) return Sign::none;
    if (shore.from == piece.from && shore.to == piece.to) return Sign::own;
    const bool is_close = lie_together(shore, piece, limits_.drift_of(shore.tag), 0);
    if (is_close && (shore.from == piece.from || shore.to == piece.to)) {
      // Ends on a side of the chunk meet by chance far more often than corners do.
      const bool at_corner = !on_side(to_local(shore.from == piece.from ? shore.from : shore.to), brush_.size);
      if (is_slanted(shore) && lie_together(shore, piece, limits_.hair, (at_corner ? 2 : 4) * limits_.width))
        return Sign::own;
      if (at_corner) return Sign::retraced;
    }
    // Round brushes have parallel edges, so one that is farther off than its wear explains is mostly there by chance.
    if (lie_together(shore, piece, limits_.drift, SliverLimits::long_stretch))
      return is_close || shore.tag.error != 0 ? Sign::retraced : Sign::hair;
    return is_close ? Sign::hair : Sign::none;
  }

  // Step 2: slivers. Each is a quadrilateral: a stretch of each shore, and a mouth at either end.

  bool find_slivers() {
    edges_.clear();
    if (!list_shores(*closed_.chunk, window_)) return false;
    std::int64_t comparisons = 0;
    for (const Shore* one = shores_.begin(); one != shores_.end() && comparisons < most_comparisons; ++one) {
      const Box box = grown(box_of(one->from, one->to), std::max(gain_ + limits_.hair, limits_.drift));
      for (const Shore* other = one + 1; other != shores_.end(); ++other, ++comparisons) {
        if (std::min(other->from.x, other->to.x) > box.max.x) break;
        const auto [least_y, most_y] = std::minmax(other->from.y, other->to.y);
        if (((least_y <= box.max.y) & (most_y >= box.min.y)) && !add_sliver(*one, *other)) return false;
      }
    }
    return true;
  }

  /// How far the outline that a shore stands for may lie inside it.
  [[nodiscard]] std::int32_t chord_gain(const Shore& shore) const {
    return is_chord(shore.tag) ? gain_at(shore.tag) : 0;
  }

  /// The widest gap between two shores that is a sliver; 0 if none is.
  [[nodiscard]] std::int32_t depth_between(const Shore& one, const Shore& other) const {
    // What a chord replaced may run at any angle to it, as the teeth of a saw do to its back.
    const std::int32_t gain = std::max(chord_gain(one), chord_gain(other));
    if (gain != 0) return limits_.hair + std::max(gain, slack_);
    // Other shores are just a corner if they meet at over 45 degrees, and make a strip up to 14.
    if (!is_parallel_within(1, one.run(), -other.run())) return 0;
    const bool is_strip = is_parallel_within(4, one.run(), -other.run());
    if (slack_ != 0) return limits_.hair + (is_strip ? slack_ : 0);
    if (is_strip && is_longer(one, SliverLimits::long_stretch) && is_longer(other, SliverLimits::long_stretch))
      return limits_.drift;
    const bool is_hair = is_strip && is_longer(one, limits_.drift) && is_longer(other, limits_.drift);
    return is_hair ? std::max(limits_.drift_of(one.tag), limits_.drift_of(other.tag)) : 0;
  }

  /// The way across from the end of one shore to the start of another that faces it, if they are that close there.
  /// Where one runs on well past the other it is cut off square, so that thick ground beyond keeps its edge.
  [[nodiscard]] std::optional<Arrow> mouth(const Arrow& ending, const Arrow& starting, std::int32_t depth) const {
    const bool ends_first = dot(ending.to - starting.from, starting.run()) > 0;
    const Point corner = ends_first ? ending.to : starting.from;
    const Arrow& opposite = ends_first ? starting : ending;
    if (opposite.side(corner) < 0 || !is_within(depth, opposite, corner)) return std::nullopt;
    // A hair that leans on a level floor has a longer root, and the floor is to stay exact.
    const Arrow direct{ending.to, starting.from};
    if (!is_longer(direct, is_slanted(direct) ? depth : 4 * limits_.width)) return direct;
    return ends_first ? Arrow{corner, foot_of(corner, opposite)} : Arrow{foot_of(corner, opposite), corner};
  }

  /// Whether a stretch of a shore may be the face of a wall that is thin on purpose. Opposite an inexact shore it is
  /// none if it is a short step, or the brush's own work. Otherwise only rounding can have made it axis-aligned.
  [[nodiscard]] bool is_wall_face(const Shore& shore, const Arrow& stretch, const Shore& opposite) const {
    return is_exact(shore) && (is_exact(opposite) || is_longer(shore, 4 * limits_.width) || goes_on(shore)) &&
           !is_on_outline(stretch, is_exact(opposite));
  }

  /// Adds the sliver between two shores to the second brush, if there is one.
  bool add_sliver(const Shore& one, const Shore& other) {
    const bool face_each_other = dot(one.run(), other.run()) < 0 && dot(other.from - one.from, one.run()) > 0 &&
                                 dot(other.to - one.to, one.run()) < 0;
    if (!face_each_other || !(is_open(one) || is_open(other))) return true;
    const std::int32_t depth = depth_between(one, other);
    std::optional<Arrow> ahead = depth != 0 ? mouth(one, other, depth) : std::nullopt;
    std::optional<Arrow> behind = ahead ? mouth(other, one, depth) : std::nullopt;
    if (!behind || !(is_beside_outline(ahead->from) || is_beside_outline(behind->from))) return true;

    // An edit stays local: a thin rope that it cuts is not taken all along its length.
    const auto shorten = [&](Arrow& end, Point inside, const Arrow& ending, const Arrow& starting) {
      if (window_.contains(end.from)) return;
      const Point limit = entry_into(window_, end.from, inside);
      end = {foot_of(limit, ending), foot_of(limit, starting)};
    };
    shorten(*ahead, behind->from, one, other);
    shorten(*behind, ahead->from, other, one);

    const std::array<Arrow, 4> sides{Arrow{behind->to, ahead->from}, *ahead, Arrow{ahead->to, behind->from}, *behind};
    if (is_wall_face(one, sides[0], other) || is_wall_face(other, sides[2], one)) return true;
    // A mouth may leave the sliver's root behind, so it counts as a chord. An axis-aligned one between exact shores
    // does not, or the floor that it joins would.
    const std::int32_t gain = std::max(chord_gain(one), chord_gain(other));
    const std::uint8_t error =
        error_naming(Gainer::either, std::max<std::int32_t>(gain / error_quantum(brush_.tolerance), least_chord_error));
    return std::all_of(sides.begin(), sides.end(),
                       [&](const Arrow& side) { return add_piece(side, gain != 0 || is_slanted(side) ? error : 0); });
  }

  // Step 3: specks, which are what closing slivers leaves of a patch, or too round to have any.

  bool find_specks() {
    edges_.clear();
    const Box box = gain_ != 0 ? grown(brush_.bounds, 16 * limits_.width) : window_;
    if (!list_shores(*closed_.chunk, box)) return false;
    for_each_run(*closed_.chunk, brush_.size, {}, [&](const Edge& run) {
      const bool chunk_on_left = run.a.x == run.b.x ? run.a.x != 0 : run.a.y == 0;
      if (box_meets(box, run.a, run.b) && brush_.changes(chunk_on_left ? run.tag.left : run.tag.right))
        add_shore(run, chunk_on_left);
    });
    if (!ring_.reserve(shores_.size())) return false;
    sort_compactly(shores_.begin(), shores_.end(),
                   [](const Shore& s, const Shore& t) { return s.from != t.from ? s.from < t.from : s.to < t.to; });
    for (Shore& first : shores_) {
      if (first.noted || !trace_ring(first, box) || !is_speck()) continue;
      if (!std::all_of(ring_.begin(), ring_.end(), [this](const Arrow& side) { return add_piece(side, 0); }))
        return false;
    }
    return true;
  }

  /// Follows the shores into `ring_`, and says whether they come round within the box.
  bool trace_ring(Shore& first, const Box& box) {
    ring_.clear();
    Shore* at = &first;
    for (; !at->noted; at = next_of(*at)) {
      at->noted = true;
      if (!box.contains(at->to)) return false;
      ring_.push_reserved(*at);
    }
    return at == &first;
  }

  /// The sharpest turn to the left, which keeps to one patch where several touch.
  Shore* next_of(const Arrow& arrival) {
    Shore* next =
        std::partition_point(shores_.begin(), shores_.end(), [&](const Shore& s) { return s.from < arrival.to; });
    assert(next != shores_.end() && next->from == arrival.to);
    for (Shore* other = next + 1; other != shores_.end() && other->from == arrival.to; ++other) {
      if (is_sooner_clockwise(-arrival.run(), other->run(), next->run())) next = other;
    }
    return next;
  }

  /// Twice its area over its perimeter is the thickness of a strip, and half that of a disc.
  [[nodiscard]] bool is_speck() const {
    std::int64_t twice_area = 0;
    std::int64_t perimeter_or_more = 0;
    std::int32_t own_gain = 0;
    bool has_long_chord = false;
    for (const Shore& side : ring_) {
      twice_area += cross(side.from, side.to);
      perimeter_or_more += std::abs(side.run().x) + std::abs(side.run().y);
      own_gain = std::min(own_gain + chord_gain(side), limits_.drift);
      has_long_chord = has_long_chord || (chord_gain(side) != 0 && is_longer(side, limits_.hair));
    }
    // A sliver that was real comes back as a speck, so with much slack this is above a sliver's depth.
    const std::int64_t most = slack_ != 0 ? slack_ + slack_ / 3 + limits_.hair / 2 : own_gain + rounding_reach;
    if (twice_area <= 0 || twice_area > most * perimeter_or_more) return false;

    // Shorter axis-aligned edges may be the steps that a chord has replaced, or what one has buried of them.
    const std::int64_t least_face = has_long_chord ? 8 * limits_.width : slack_;
    std::int64_t perimeter = 0;
    std::int64_t in_faces = 0;
    std::int64_t on_sides = 0;
    std::int64_t open = 0;
    for (const Shore& side : ring_) {
      const std::int64_t length = isqrt(squared(side.run()));
      perimeter += length;
      in_faces += is_exact(side) && (length > least_face || goes_on(side)) && !is_on_outline(side, true) ? length : 0;
      on_sides += along_side(side.from, side.to, brush_.size) ? length : 0;
      open += is_open(side) || is_on_outline(side, true) ? length : 0;
    }
    // A vein that only ends at the brush is no lining, unless it is too short to become a crack.
    if (open == 0 || 4 * open + 2 * limits_.width < perimeter - on_sides) return false;
    // What lies along a side of the chunk may go on as thick ground in the next one, so only rounding's share of that
    // is taken. A thin strip that crosses the chunk has two short ends there.
    const std::int64_t thickness = on_sides > 2 * limits_.width ? 1 : most;
    const bool is_wall = 4 * in_faces > 3 * perimeter;
    return twice_area <= thickness * perimeter && !is_wall;
  }

  // The second brush. Its rings may overlap, and run along the chunk's sides.

  /// The brush is on its left. Where it becomes an edge of the ground, that has the given `EdgeTag::error`.
  bool add_piece(const Arrow& side, std::uint8_t error) {
    const auto [a, b] = std::minmax(side.from, side.to);
    const std::uint8_t winding = a == side.from ? 1 : UINT8_MAX;
    return a == b || edges_.push_back({to_local(a), to_local(b), {winding, 0, 0, error}});
  }

  bool close_found() {
    if (edges_.empty()) return true;
    closed_.reshaped = true;
    const Result<Layer> layer =
        overlay_.run(closed_.chunk->layer(), {0, edges_}, {&brush_.map}, brush_.size, Tangles::anywhere);
    return layer && adopt(*layer);
  }

  bool adopt(Layer layer) {
    closed_.chunk = ChunkRef(pool_, pool_.make(layer, brush_.size));
    return static_cast<bool>(closed_.chunk);
  }

  // Step 4: marks. The next shape to be taken back may have no edge left that retraces it, and is then known by these.

  bool cast_doubt() {
    if (!edges_.assign(closed_.chunk->edges())) return false;
    // Axis-aligned edges are left as they are, unless the brush has no others.
    const bool has_slanted_piece = std::any_of(brush_.outline.edges.begin(), brush_.outline.edges.end(),
                                               [](const ChunkEdge& piece) { return is_slanted(arrow_of(piece)); });
    bool marked = false;
    for (ChunkEdge& edge : edges_) {
      const Arrow segment{to_point(edge.a), to_point(edge.b)};
      if (edge.tag.error != 0 || !window_.contains(segment.from) || !is_shore(edge.tag) ||
          !is_on_outline(segment, has_slanted_piece))
        continue;
      const bool changes_greater = brush_.changes(std::max(edge.tag.left, edge.tag.right));
      edge.tag.error = error_naming(changes_greater ? Gainer::greater : Gainer::lesser, least_doubt);
      marked = true;
    }
    return !marked || adopt({closed_.chunk->base, edges_});
  }

  ChunkPool& pool_;
  ChunkOverlay& overlay_;
  Array<Shore>& shores_;
  Array<Shore>& ring_;
  Array<ChunkEdge>& edges_;
  const ChunkBrush& brush_;
  const MaterialMap& whole_;
  SliverLimits limits_;
  Box window_;
  Closed& closed_;
  std::int32_t listed_gain_ = 0;  ///< The most `gain_at` of the edges in the box that was last listed.
  std::int32_t gain_ = 0;         ///< How far what the edit changes may have spread in the window, by all signs.
  std::int32_t slack_ = 0;        ///< The same if the edit is taking something back, and otherwise 0.
};

/// Whether an edit changes both empty space and some ground that borders on it.
bool places_over_ground(const Chunk& chunk, const ChunkBrush& brush) {
  const auto changes_both = [&](const ChunkEdge& e) { return brush.changes(e.tag.left) && brush.changes(e.tag.right); };
  return brush.changes(no_material) && std::any_of(chunk.edges().begin(), chunk.edges().end(), changes_both);
}

}  // namespace

Closed SliverCloser::run(const Chunk& before, ChunkRef after, const ChunkBrush& brush) {
  const auto piece_count = std::ssize(brush.outline.edges);
  const bool is_too_large = piece_count * std::max(before.edge_count, after->edge_count) > most_comparisons;
  Closed closed{std::move(after)};
  if (piece_count == 0 || brush.sliver_width == 0 || is_too_large) return closed;

  const auto close_only = [&](MaterialId material) {
    MaterialMap map;
    std::iota(map.begin(), map.end(), MaterialId{0});
    map[material] = brush.map[material];
    const ChunkBrush part{brush.outline, brush.bounds, map, brush.size, brush.sliver_width, brush.tolerance};
    // A crack is filled wherever it runs.
    return Closing(pool_, overlay_, lists_, part, material == no_material ? map : brush.map, closed).run(before);
  };
  Closing whole(pool_, overlay_, lists_, brush, brush.map, closed);
  MaterialMap found;
  const std::span<const MaterialId> lined = whole.find_lined(before, found);
  // A place changes the ground on the far side of a crack too, so it finds cracks only by acting as a fill.
  if (places_over_ground(before, brush) && !close_only(no_material)) return {{pool_, nullptr}};
  if (!std::all_of(lined.begin(), lined.end(), close_only) || !whole.run(before)) return {{pool_, nullptr}};
  return closed;
}

}  // namespace karst::detail
