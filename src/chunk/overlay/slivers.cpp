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
/// The sides of a handful of slivers.
constexpr std::size_t few_pieces = 24;
/// Fewer thin walls may run along a brush by chance.
constexpr int least_walls = 4;
/// How far one edit's rounding can part two edges that should coincide.
constexpr std::int32_t rounding_reach = 2;

bool is_surface(const Shore& shore) { return shore.tag.left == no_material || shore.tag.right == no_material; }
bool is_exact(const Shore& shore) { return !shore.is_slanted() && !is_chord(shore.tag); }

bool has_lost_count(EdgeTag tag) { return tag.error == 1 || tag.error >= least_chord_error; }

/// Whether a segment lies on a piece, which must be slanted if so asked. It allows for rounding, which moves only
/// those.
bool lies_on(const Arrow& piece, const Arrow& segment, bool must_be_slanted) {
  const std::int32_t reach = piece.is_slanted() ? rounding_reach : 0;
  return (piece.is_slanted() || !must_be_slanted) && is_within(reach, piece, segment.from) &&
         is_within(reach, piece, segment.to);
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

    if (!find_slivers()) return false;
    if (is_creeping(sign)) return true;
    if (!close_found() || !find_specks() || !close_found()) return false;
    if (slack_ == 0) return true;

    if (!list_shores(*closed_.chunk, window_)) return false;
    closed_.took_back |= sign == Sign::own && !is_listed(witness);
    // Marks that were passed on by every edit would spread for good.
    const bool took_last_sign = listed_gain_ <= limits_.drift;
    return sign >= Sign::retraced || took_last_sign ? cast_doubt() : true;
  }

  /// The kinds of ground that may be left with a lining, each once. They are written to the start of `found`.
  std::span<const MaterialId> find_lined(const Chunk& before, MaterialMap& found) const {
    MaterialSet unnoted;  // Only ground that borders on something else which changes can be a lining.
    const auto is_inner = [this](EdgeTag tag) { return brush_.changes(tag.left) && brush_.changes(tag.right); };
    const std::span<const ChunkEdge> edges = edges_up_to(before, window_);
    for_each_meeting(edges, window_, [&](const ChunkEdge& edge) {
      if (!is_inner(edge.tag)) return;
      unnoted.insert(edge.tag.left);
      unnoted.insert(edge.tag.right);
    });
    unnoted.erase(no_material);
    if (unnoted == MaterialSet()) return {};

    std::size_t count = 0;
    const auto note = [&](MaterialId material) {
      if (unnoted.contains(material)) found[count++] = material;
      unnoted.erase(material);
      return false;
    };
    for_each_meeting(edges, window_, [&](const ChunkEdge& stored) {
      const Edge edge = stored.at({});
      if (!unnoted.contains(edge.tag.left) && !unnoted.contains(edge.tag.right)) return;
      const bool has_moved = is_inner(edge.tag) && names_gainer(edge.tag);
      const std::int32_t reach = has_moved ? limits_.most_slack + limits_.hair : limits_.drift;
      any_piece_near({edge.a, edge.b}, reach, [&](const Arrow& piece) {
        const bool brush_on_left = dot(edge.b - edge.a, piece.run()) > 0;
        const Shore shore{brush_on_left ? Arrow{edge.a, edge.b} : Arrow{edge.b, edge.a}, edge.tag};
        const bool is_along = has_moved ? lie_together(shore, piece, reach, 0) : sign_of(shore, piece) != Sign::none;
        return is_along && note(brush_on_left ? edge.tag.left : edge.tag.right);
      });
    });
    cut_off_a_tip([&](EdgeTag tag) { return note(brush_.changes(tag.left) ? tag.left : tag.right); });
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

  [[nodiscard]] bool is_on_outline(const Arrow& segment, bool of_slanted_pieces) const {
    return any_piece_near(segment, rounding_reach,
                          [&](const Arrow& piece) { return lies_on(piece, segment, of_slanted_pieces); });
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
    if (!piece.is_slanted() || !lie_together(shore, piece, limits_.drift, 0)) return Sign::none;
    if (shore.from == piece.from && shore.to == piece.to) return Sign::own;
    const bool is_close = lie_together(shore, piece, limits_.drift_of(shore.tag), 0);
    if (is_close && (shore.from == piece.from || shore.to == piece.to)) {
      // Ends on a side of the chunk meet by chance far more often than corners do.
      const bool at_corner = !on_side(to_local(shore.from == piece.from ? shore.from : shore.to), brush_.size);
      if (shore.is_slanted() && lie_together(shore, piece, limits_.hair, (at_corner ? 2 : 4) * limits_.width))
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
    // One end of a sliver is beside the outline, and both its shores are within a mouth of that.
    const std::int32_t reach = limits_.window + limits_.longest_mouth;
    const auto is_far = [&](const Shore& shore) {
      return !any_piece_near(shore, reach, [&](const Arrow& piece) {
        const std::int64_t most = std::int64_t{reach} * (std::abs(piece.run().x) + std::abs(piece.run().y));
        const auto [least, greatest] = std::minmax({piece.side(shore.from), piece.side(shore.to)});
        return least <= most && greatest >= -most;
      });
    };
    shores_.truncate(
        static_cast<std::size_t>(std::remove_if(shores_.begin(), shores_.end(), is_far) - shores_.begin()));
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

  /// Whether the brush has left mostly real gaps, as one does that creeps and takes turns with another edit.
  /// Its slivers are then the tips of stripes. Between materials they block nothing, and closing many would only make
  /// more. Of thin walls they are the roots, without which those would fall. The stripes are merged later.
  [[nodiscard]] bool is_creeping(Sign sign) const {
    return (stripe_length_ > sliver_length_ && edges_.size() > few_pieces) ||
           (wall_count_ >= least_walls && sign != Sign::own);
  }

  /// How far the outline that a shore stands for may lie inside it.
  [[nodiscard]] std::int32_t chord_gain(const Shore& shore) const {
    return is_chord(shore.tag) ? gain_at(shore.tag) : 0;
  }

  /// Whether a shore is long, and tells how far it may have moved since a brush made it. Between two materials its
  /// error is taken at its word, since what is left there blocks nothing.
  [[nodiscard]] bool is_trusted(const Shore& shore) const {
    const bool is_doubted = is_surface(shore) && (has_lost_count(shore.tag) || doubts(shore.tag, brush_.map));
    return is_longer(shore, (goes_on(shore) ? 2 : 4) * limits_.width) && !is_doubted &&
           !along_side(shore.from, shore.to, brush_.size);
  }

  /// How much of a gap a trusted shore explains, in units. Beside a mark, which is then the opposite edit's, that is
  /// its wear alone. Elsewhere even an unworn shore may stand for a line between grid points, and a gap that was closed
  /// for that comes back a little wider when the shapes round it are taken back.
  [[nodiscard]] std::int32_t leeway_of(const Shore& shore, bool is_beside_mark) const {
    if (has_lost_count(shore.tag)) return is_chord(shore.tag) ? chord_gain(shore) + limits_.hair : limits_.most_slack;
    if (is_beside_mark) return shore.tag.wear;
    const std::int32_t widening = is_longer(shore, SliverLimits::long_stretch / 2) ? 1 : limits_.hair / 2;
    return std::max<std::int32_t>(shore.tag.wear, 1) + (slack_ != 0 && is_surface(shore) ? widening : 0);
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
    if (!is_longer(direct, direct.is_slanted() ? depth : limits_.longest_mouth)) return direct;
    return ends_first ? Arrow{corner, foot_of(corner, opposite)} : Arrow{foot_of(corner, opposite), corner};
  }

  /// Whether two shores that face each other are both trusted, and farther apart than rounding explains.
  [[nodiscard]] bool is_real_gap(const Shore& one, const Shore& other) const {
    if (!is_trusted(one) || !is_trusted(other)) return false;
    const bool has_mark = is_mere_doubt(one.tag) || is_mere_doubt(other.tag);
    const std::int32_t depth = leeway_of(one, has_mark) + leeway_of(other, has_mark);
    return !mouth(one, other, depth) || !mouth(other, one, depth);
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

    const std::int32_t length =
        std::max(std::abs(ahead->from.x - behind->to.x), std::abs(ahead->from.y - behind->to.y));
    if (is_real_gap(one, other)) {
      if (!is_surface(one) && !is_surface(other)) stripe_length_ += length;
      if (is_surface(one) && is_surface(other) && !brush_.changes(no_material)) ++wall_count_;
      return true;
    }
    sliver_length_ += length;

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
                       [&](const Arrow& side) { return add_piece(side, gain != 0 || side.is_slanted() ? error : 0); });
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
    // A sliver that was real comes back as a speck, so with much slack this is above a sliver's depth. Likewise a
    // pinhole that a fill has closed comes back as a lining, which is sought with a part of the edit's map.
    const std::int32_t rounding = &brush_.map == &whole_ ? rounding_reach : 2 * rounding_reach;
    const std::int64_t most = slack_ != 0 ? slack_ + slack_ / 3 + limits_.hair / 2 : own_gain + rounding;
    if (twice_area <= 0 || twice_area > most * perimeter_or_more) return false;

    // Shorter axis-aligned edges may be the steps that a chord has replaced, or what one has buried of them.
    const std::int64_t least_face = has_long_chord ? 8 * limits_.width : slack_;
    const bool has_mark = std::any_of(ring_.begin(), ring_.end(), [](const Shore& s) { return is_mere_doubt(s.tag); });
    std::int64_t perimeter = 0;
    std::int64_t in_faces = 0;
    std::int64_t on_sides = 0;
    std::int64_t open = 0;
    std::int64_t trusted = 0;
    std::int64_t area_of_leeway = 0;
    for (const Shore& side : ring_) {
      const std::int64_t length = isqrt(squared(side.run()));
      perimeter += length;
      in_faces += is_exact(side) && (length > least_face || goes_on(side)) && !is_on_outline(side, true) ? length : 0;
      on_sides += along_side(side.from, side.to, brush_.size) ? length : 0;
      open += is_open(side) || is_on_outline(side, true) ? length : 0;
      trusted += is_trusted(side) ? length : 0;
      area_of_leeway += length * leeway_of(side, has_mark);
    }
    // What lies along a side of the chunk may go on as thick ground in the next one, so only rounding's share of that
    // is taken. A thin strip that crosses the chunk has two short ends there.
    const std::int64_t thickness = on_sides > 2 * limits_.width ? 1 : most;
    const bool is_wall = 4 * in_faces > 3 * perimeter;
    const bool is_real = 5 * trusted >= 4 * (perimeter - on_sides) && twice_area > 2 * area_of_leeway;
    if (twice_area > thickness * perimeter || is_wall || is_real || open == 0) return false;
    // What does not follow the outline is taken only if it could block something. A vein that ends at the brush would
    // become a crack, unless it is very short. And what the brush cuts across at a side of the chunk is no leftover.
    const bool is_mostly_open = 4 * open + 2 * limits_.width >= perimeter - on_sides;
    const bool may_block = is_mostly_open && std::any_of(ring_.begin(), ring_.end(), is_surface);
    return (may_block && on_sides <= limits_.drift + slack_) || ring_follows_outline();
  }

  /// Whether each corner of `ring_` is near the line of a piece that passes the ring. The piece may go on in the next
  /// chunk.
  [[nodiscard]] bool ring_follows_outline() const {
    Box bounds;
    for (const Shore& side : ring_) bounds.include(side.from);
    const std::int64_t reach = slack_ + limits_.drift;
    return std::all_of(ring_.begin(), ring_.end(), [&](const Shore& side) {
      return any_piece_near({bounds.min, bounds.max}, limits_.window, [&](const Arrow& piece) {
        return piece.side(side.from) * piece.side(side.from) <= reach * reach * squared(piece.run());
      });
    });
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
    closed_.pieces += edges_.size();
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
                                               [](const ChunkEdge& piece) { return arrow_of(piece).is_slanted(); });
    bool marked = false;
    for (ChunkEdge& edge : edges_) {
      // The brush's own edges run as its pieces do if what it changes is on their right.
      const Arrow stored{to_point(edge.a), to_point(edge.b)};
      const Arrow segment = brush_.changes(edge.tag.right) ? stored : Arrow{stored.to, stored.from};
      const auto has_made_it = [&](const Arrow& piece) {
        return dot(piece.run(), segment.run()) > 0 && lies_on(piece, segment, has_slanted_piece);
      };
      if (edge.tag.error != 0 || !window_.contains(stored.from) || !is_shore(edge.tag) ||
          !any_piece_near(segment, rounding_reach, has_made_it))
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
  std::int64_t sliver_length_ = 0;
  int wall_count_ = 0;              ///< Of the real gaps that are ground, with empty space on both sides.
  std::int64_t stripe_length_ = 0;  ///< Of the real gaps with ground on both sides.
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
