// Vertices are removed one at a time, the one whose chord strays least first. Each chord is measured against the edges
// as they were given, and not against earlier chords, so that errors add up only from one run to the next.
#include "chunk/simplify/simplify.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <optional>

#include "chunk/overlay/detour.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"

namespace karst::detail {
namespace {

/// A few cuts leave a vertex within this many units of the edge that they split. Removing it again costs no tolerance,
/// or an edge that is often cut would use up its own, and then keep every vertex for good.
constexpr std::int64_t rounding_error = 2;
/// An axis-aligned edge may be a step of a staircase if it is no longer than this many tolerances.
constexpr std::int32_t longest_step = 8;
/// No chord replaces more edges than this, which bounds the cost of measuring it.
constexpr std::size_t longest_chain = 256;

/// A chord follows a gentle curve if it is this many times as long as it strays.
constexpr std::int64_t gentle_ratio = 8;

/// Taking less than one in so many edges from a layer is not worth moving its outlines.
constexpr std::size_t worthwhile_share = 7;
/// A layer that loses less than one in so many is mostly real detail.
constexpr std::size_t slight_share = 3;
/// The vertices that were held back are what crowds a layer if they are one in so many. A level's own have fewer.
constexpr std::size_t crowding_share = 4;

/// A chord no longer than this many tolerances may be filling in one bite of a brush.
constexpr std::int32_t widest_bite = 4;
/// How many tenths of the tolerance such a chord may give back of what the edit changes, and how many a longer one may.
constexpr std::int32_t bite_undoing = 3;
constexpr std::int32_t long_undoing = 2;

/// Whether chords may give back some of what the edit changes.
enum class Undoing : std::uint8_t { allowed, forbidden };

/// How far something reaches to the left of a chord, and to its right. One is negative if it lies all on one side.
struct Reach {
  std::int64_t left = 0;
  std::int64_t right = 0;

  [[nodiscard]] Reach joined(Reach other) const { return {std::max(left, other.left), std::max(right, other.right)}; }
  [[nodiscard]] std::int64_t most() const { return std::max(left, right); }
};

/// Where a brush that turns or wanders is likely to bite next: its bounds, and a quarter of their size around them.
Box range_of(const ChunkBrush& brush) {
  const Point extent = brush.bounds.max - brush.bounds.min;
  const std::int32_t margin = std::max(extent.x, extent.y) / 4;
  return {brush.bounds.min - Point{margin, margin}, brush.bounds.max + Point{margin, margin}};
}

class Simplifier {
 public:
  Simplifier(const Array<Edge>& edges, const ChunkBrush& brush, std::int32_t tolerance, Undoing undoing)
      : edges_(edges),
        map_(brush.map),
        brush_range_(range_of(brush)),
        ends_(edges.allocator()),
        vertex_of_(edges.allocator()),
        vertices_(edges.allocator()),
        queue_(edges.allocator()),
        tolerance_(tolerance),
        size_(brush.size),
        undoing_(undoing) {}

  /// Chooses the vertices that go. False when memory runs out.
  bool run() {
    if (!index_vertices() || !queue_.reserve(3 * vertices_.size())) return false;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (!must_stay(edge)) continue;
      vertices_[vertex_of_[2 * edge]].removable = vertices_[vertex_of_[2 * edge + 1]].removable = false;
    }
    for (std::uint32_t v = 0; v + 1 < vertices_.size(); ++v) offer(v);
    remove_queued();
    const auto is_held_back = [](const Vertex& vertex) { return vertex.cost == held_back; };
    const auto held = static_cast<std::size_t>(std::count_if(vertices_.begin(), vertices_.end(), is_held_back));
    const std::size_t left = edges_.size() - removed_;
    is_last_round_ = left >= least_crowd && held * crowding_share >= left;
    if (!is_last_round_) return true;
    for (std::uint32_t v = 0; v + 1 < vertices_.size(); ++v) {
      if (is_held_back(vertices_[v])) offer(v);
    }
    remove_queued();
    return true;
  }

  [[nodiscard]] bool removes_one_in(std::size_t share) const { return removed_ * share >= edges_.size(); }

  /// Writes each chain as one edge, from its lesser end. False when memory runs out.
  bool write(Array<Edge>& out) const {
    if (!out.reserve(2 * edges_.size())) return false;
    for (std::uint32_t place = 0; place < ends_.size(); ++place) {
      const End start = end_at(place);
      if (vertex(start).removed) continue;
      const Chain chain = follow(start);
      if (vertex_of_[chain.last] > vertex_of_[start]) out.push_reserved(chord_of(start, chain));
    }
    return true;
  }

 private:
  /// One end of an edge: twice its index, and 1 more for `b`. So `end ^ 1` is its other end.
  using End = std::uint32_t;
  static constexpr std::uint32_t no_cost = UINT32_MAX;
  /// In place of a cost, for a vertex that goes only if its like still crowd the layer once the others have gone.
  static constexpr std::uint32_t held_back = no_cost - 1;

  struct Vertex {
    Point at;
    std::uint32_t first;  ///< Where its ends start in `ends_`.
    /// How far the chord that would replace it strays, in quarter units and weighted; `no_cost` if it may not.
    std::uint32_t cost = no_cost;
    bool removable = false;
    bool removed = false;
  };

  /// The edges from one vertex that stays to the next.
  struct Chain {
    End last;  ///< Where it arrives.
    std::size_t length;
  };

  struct Fit {
    std::uint32_t cost;
    Gains gains;
    Gains inherited;  ///< The most that the edges which it replaces had already.
  };

  /// The edges come sorted by their first ends, so only their second ends need sorting. It borrows the queue's memory.
  bool sort_ends() {
    const std::size_t count = edges_.size();
    if (!queue_.resize_for_overwrite(2 * count) || !ends_.resize_for_overwrite(2 * count)) return false;
    std::uint64_t* firsts = queue_.data();
    std::uint64_t* seconds = firsts + count;
    for (std::uint32_t edge = 0; edge < count; ++edge) {
      firsts[edge] = std::uint64_t{to_local(edges_[edge].a)} << 32U | (2 * edge);
      seconds[edge] = std::uint64_t{to_local(edges_[edge].b)} << 32U | (2 * edge + 1);
    }
    assert(std::is_sorted(firsts, seconds));
    sort_compactly(seconds, seconds + count);
    std::merge(firsts, seconds, seconds, seconds + count, ends_.data());
    queue_.clear();
    return true;
  }

  bool index_vertices() {
    if (!sort_ends() || !vertex_of_.resize_for_overwrite(ends_.size()) || !vertices_.reserve(ends_.size() + 1))
      return false;
    for (std::uint32_t i = 0; i < ends_.size(); ++i) {
      const auto at = static_cast<Local>(ends_[i] >> 32U);
      if (vertices_.empty() || vertices_.back().at != to_point(at)) vertices_.push_reserved({to_point(at), i});
      vertices_.back().removable = i == vertices_.back().first + 1 && !on_side(at, size_);
      vertex_of_[end_at(i)] = static_cast<std::uint32_t>(vertices_.size() - 1);
    }
    vertices_.push_reserved({{}, static_cast<std::uint32_t>(ends_.size())});  // It only ends the last one's list.
    return true;
  }

  [[nodiscard]] End end_at(std::uint32_t place) const { return static_cast<End>(ends_[place]); }
  [[nodiscard]] const Vertex& vertex(End end) const { return vertices_[vertex_of_[end]]; }
  [[nodiscard]] bool has_two_ends(End end) const {
    return vertices_[vertex_of_[end] + 1].first - vertex(end).first == 2;
  }
  /// The other end at a vertex that has two.
  [[nodiscard]] End onward(End end) const { return end_at(vertex(end).first) ^ end_at(vertex(end).first + 1) ^ end; }
  [[nodiscard]] Point run_from(End end) const { return vertex(end ^ 1U).at - vertex(end).at; }

  /// Axis-aligned edges are exact, unless they are short steps. One that caps a wall or a slot is no step.
  [[nodiscard]] bool must_stay(std::uint32_t edge) const {
    const Point run = run_from(2 * edge);
    if (run.x != 0 && run.y != 0) return false;
    if (run.x + run.y > longest_step * std::min(tolerance_, units_per_pixel / longest_step)) return true;
    if (!has_two_ends(2 * edge) || !has_two_ends(2 * edge + 1)) return false;
    const Point before = run_from(onward(2 * edge));
    const Point after = run_from(onward(2 * edge + 1));
    return dot(before, run) == 0 && dot(after, run) == 0 && dot(before, after) > 0;
  }

  /// An edge's tag, with left and right as seen from one of its ends.
  [[nodiscard]] EdgeTag tag_from(End end) const {
    EdgeTag tag = edges_[end / 2].tag;
    if (end % 2 == 1) std::swap(tag.left, tag.right);
    return tag;
  }

  /// Follows the edges from an end, past the vertices that have been removed.
  [[nodiscard]] Chain follow(End start) const {
    Chain chain{start ^ 1U, 1};
    for (; vertex(chain.last).removed; ++chain.length) chain.last = onward(chain.last) ^ 1U;
    return chain;
  }

  /// How the chord to `to` fits the `length` edges that follow `start`; nothing if it strays too far.
  [[nodiscard]] std::optional<Fit> fit(End start, std::size_t length, Point to) const {
    const Point from = vertex(start).at;
    // Distances are kept multiplied by the chord's length, as `orient` gives them.
    const std::int64_t scale = isqrt(dot(to - from, to - from));
    const auto is_beside = [&](Point p) { return dot(p - from, to - from) >= 0 && dot(p - to, from - to) >= 0; };
    const auto reach_of = [&](Point p) {
      const std::int64_t side = orient(from, to, p);
      if (is_beside(p)) return Reach{side, -side};
      const std::int64_t distance = scale * (isqrt(std::min(dot(p - from, p - from), dot(p - to, p - to))) + 1);
      return side > 0 ? Reach{distance, -side} : Reach{side, distance};
    };
    std::int64_t farthest = 0;
    Reach outline;
    Gains inherited;
    Reach at_start;
    for (End end = start;; end = onward(end ^ 1U)) {
      const Point p = vertex(end).at;
      const Point q = vertex(end ^ 1U).at;
      Reach at_end = reach_of(q);
      farthest = std::max(farthest, at_end.most());
      if (at_end.most() <= rounding_error * scale) at_end = {};
      const Reach moved = std::exchange(at_start, at_end).joined(at_end);
      const EdgeTag tag = tag_from(end);
      if (tag.error == tucked && moved.most() > 0) return std::nullopt;
      Gains gains = gains_of(tag, tolerance_);
      inherited = {std::max(inherited.left, gains.left), std::max(inherited.right, gains.right)};
      // A move to one side makes up for a gain on that side only if the edge runs beside the chord, and its way.
      if (gains.left != gains.right && !(dot(q - p, to - from) > 0 && is_beside(p) && is_beside(q)))
        gains.left = gains.right = std::max(gains.left, gains.right);
      outline = outline.joined({moved.left + gains.left * scale, moved.right + gains.right * scale});
      if (outline.most() > tolerance_ * scale) return std::nullopt;
      if (--length == 0) break;
    }
    const auto in_units = [scale](std::int64_t scaled) { return static_cast<std::int32_t>(ceil_div(scaled, scale)); };
    return Fit{static_cast<std::uint32_t>(in_units(4 * farthest)),
               {in_units(outline.left), in_units(outline.right)},
               inherited};
  }

  /// Of a value for each side of an edge, the one of the material that the edit turns into the other; else 0.
  /// To a fill, all ground is alike.
  [[nodiscard]] std::int32_t on_changed_side(EdgeTag tag, Gains gains) const {
    const auto turns_into = [this](MaterialId from, MaterialId to) {
      return map_[from] == to || (from == no_material && map_[from] != no_material && map_[to] == to);
    };
    return turns_into(tag.left, tag.right) ? gains.left : turns_into(tag.right, tag.left) ? gains.right : 0;
  }

  /// Whether the edit turns the material on one side of an edge into the other. `side` is positive for its left.
  [[nodiscard]] bool changes_side(EdgeTag tag, std::int64_t side) const {
    return on_changed_side(tag, {side > 0 ? 1 : 0, side < 0 ? 1 : 0}) != 0;
  }

  /// Whether a chord from an end to a point would be the flank of a tooth: an acute corner of what the edit changes.
  [[nodiscard]] bool flanks_tooth(End end, Point to) const {
    if (!has_two_ends(end)) return false;
    const Point flank = to - vertex(end).at;
    const Point other_flank = vertex(follow(onward(end)).last).at - vertex(end).at;
    return dot(flank, other_flank) > 0 && changes_side(tag_from(end), cross(flank, other_flank));
  }

  /// How much the edge that a chain joins at one of its ends has given back of what the edit changes.
  [[nodiscard]] std::int32_t undone_beyond(End end) const {
    if (!has_two_ends(end)) return 0;
    const EdgeTag tag = edges_[onward(end) / 2].tag;
    return on_changed_side(tag, gains_of(tag, tolerance_));
  }

  /// Whether the chord between two ends gives back too much of what the edit changes. It may always restore an earlier
  /// chord that the brush has bitten into, or the bites would pile up. But it may not go much farther, or each round of
  /// bites would be deeper than the last.
  [[nodiscard]] bool undoes_too_much(End first, End last, const Fit& chord, bool is_bite) const {
    const EdgeTag tag = tag_from(first);
    const std::int32_t undone = on_changed_side(tag, chord.gains);
    if (undone <= on_changed_side(tag, chord.inherited)) return false;
    if (!is_bite) return undone * gain_steps > long_undoing * tolerance_;
    return undone * gain_steps > bite_undoing * tolerance_ &&
           undone > std::max(undone_beyond(first), undone_beyond(last)) + rounding_error;
  }

  /// Works out what removing a vertex would cost, and queues it if that is allowed.
  void offer(std::uint32_t v) {
    Vertex& mine = vertices_[v];
    mine.cost = no_cost;
    if (!mine.removable) return;
    const Chain back = follow(end_at(mine.first));
    const Chain ahead = follow(end_at(mine.first + 1));
    const Point from = vertex(back.last).at;
    const Point to = vertex(ahead.last).at;
    const std::int64_t length_or_more = std::abs(to.x - from.x) + std::abs(to.y - from.y);
    const std::int64_t side = orient(from, to, mine.at);
    if (from == to || back.length + ahead.length > longest_chain || std::abs(side) > tolerance_ * length_or_more)
      return;
    // The chord's material on the vertex's side takes the place of the other.
    const bool undoes = changes_side(tag_from(back.last), side);
    if (undoes && undoing_ == Undoing::forbidden) return;
    const std::optional<Fit> chord = fit(back.last, back.length + ahead.length, to);
    if (!chord) return;
    const bool is_bite = length_or_more <= widest_bite * tolerance_;
    const bool moves = chord->cost > 4 * rounding_error;
    // A tooth that is made wider stays taller than it truly is when the brush next cuts it aslant. With the error of
    // its flanks on top of that, no chord could take it even once it is well within the tolerance.
    if (undoes && moves && (flanks_tooth(back.last, to) || flanks_tooth(ahead.last, from))) return;
    bool is_last_resort = moves && gainer_under(map_, tag_from(back.last)) == Gainer::either;
    if (undoes_too_much(back.last, ahead.last, *chord, is_bite)) {
      const bool is_gentle = gentle_ratio * chord->cost <= 4 * length_or_more;
      if (!is_gentle || brush_range_.contains(mine.at) || undoing_ == Undoing::forbidden) return;
      is_last_resort = true;
    }
    if (is_last_resort && !is_last_round_) {
      mine.cost = held_back;
      return;
    }
    // Chords that carry on the edit's work come first, then those that fill in its bites.
    mine.cost = chord->cost * (!undoes || !moves ? 1 : is_bite ? 3 : 8);
    queue_.push_reserved(std::uint64_t{mine.cost} << 32U | v);
    std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
  }

  /// No edge crosses u-v or v-w, so none can cross u-w without a vertex in the triangle, or lie on it but as u-w.
  [[nodiscard]] bool can_shortcut(std::uint32_t u, std::uint32_t v, std::uint32_t w) const {
    const Point a = vertices_[u].at;
    const Point b = vertices_[v].at;
    const Point c = vertices_[w].at;
    if (along_side(a, c, size_)) return false;
    if (orient(a, b, c) == 0) return true;
    for (std::uint32_t place = vertices_[u].first; place < vertices_[u + 1].first; ++place) {
      if (vertex_of_[follow(end_at(place)).last] == w) return false;
    }
    // The vertices are sorted, so those in the triangle lie between its corners.
    for (std::uint32_t i = std::min({u, v, w}) + 1, end = std::max({u, v, w}); i < end; ++i) {
      if (i != u && i != v && i != w && !vertices_[i].removed && in_triangle(a, b, c, vertices_[i].at)) return false;
    }
    return true;
  }

  void try_remove(std::uint32_t v) {
    Vertex& mine = vertices_[v];
    mine.cost = no_cost;
    const std::uint32_t u = vertex_of_[follow(end_at(mine.first)).last];
    const std::uint32_t w = vertex_of_[follow(end_at(mine.first + 1)).last];
    if (!can_shortcut(u, v, w)) return;
    mine.removed = true;
    ++removed_;
    offer(u);
    offer(w);
  }

  void remove_queued() {
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
      const auto v = static_cast<std::uint32_t>(queue_.back());
      const bool current = queue_.back() >> 32U == vertices_[v].cost;
      queue_.pop_back();
      if (current) try_remove(v);
    }
  }

  /// The chord for the edges from `start` on, with its wear and its error.
  [[nodiscard]] Edge chord_of(End start, const Chain& chain) const {
    Edge chord{vertex(start).at, vertex(chain.last).at, tag_from(start)};
    if (chain.length == 1) return chord;
    bool is_tucked = false;
    for (End end = start;; end = onward(end ^ 1U)) {
      const EdgeTag old = edges_[end / 2].tag;
      chord.tag.wear = std::max(chord.tag.wear, old.wear);
      is_tucked |= old.error == tucked;
      if ((end ^ 1U) == chain.last) break;
    }
    const std::optional<Fit> measured = fit(start, chain.length, chord.b);
    assert(measured);
    // A move that counts as rounding can leave a speck all the same, so the search for those must doubt the chord.
    const std::int32_t least_gain = undoing_ == Undoing::allowed ? 1 : 0;
    const Gains gains{std::max(measured->gains.left, least_gain), std::max(measured->gains.right, least_gain)};
    chord.tag.error = is_tucked ? tucked : error_for(chord.tag, gains, tolerance_);
    return chord;
  }

  const Array<Edge>& edges_;
  const MaterialMap& map_;
  Box brush_range_;
  Array<std::uint64_t> ends_;       ///< Each end's `Local` point above the `End`, sorted.
  Array<std::uint32_t> vertex_of_;  ///< For each end.
  Array<Vertex> vertices_;          ///< Sorted.
  /// A heap of each candidate's cost above its index. An entry whose cost is no longer the vertex's is stale.
  Array<std::uint64_t> queue_;
  std::int32_t tolerance_;
  std::int32_t size_;
  Undoing undoing_;
  bool is_last_round_ = false;
  std::size_t removed_ = 0;  ///< Vertices, and as many edges.
};

}  // namespace

Gains gains_of(EdgeTag tag, std::int32_t tolerance) {
  if (!names_gainer(tag)) return {};
  std::int32_t lesser = gainer_of(tag) != Gainer::greater ? 1 : 0;
  std::int32_t greater = gainer_of(tag) != Gainer::lesser ? 1 : 0;
  if (tag.error >= least_two_sided_error) {
    lesser = (tag.error - least_two_sided_error) / (gain_steps + 1) * tolerance / gain_steps;
    greater = (tag.error - least_two_sided_error) % (gain_steps + 1) * tolerance / gain_steps;
  } else if (is_chord(tag)) {
    lesser = greater = tag.error * error_quantum(tolerance);
  }
  if (tag.left > tag.right) std::swap(lesser, greater);
  return {std::min(lesser, tolerance), std::min(greater, tolerance)};
}

std::uint8_t error_for(EdgeTag tag, Gains gains, std::int32_t tolerance) {
  const auto [lesser, greater] = tag.left < tag.right ? gains : Gains{gains.right, gains.left};
  const auto steps = [tolerance](std::int64_t gain) { return ceil_div(gain * gain_steps, std::int64_t{tolerance}); };
  return static_cast<std::uint8_t>(least_two_sided_error + steps(lesser) * (gain_steps + 1) + steps(greater));
}

bool simplify(Array<Edge>& edges, const ChunkBrush& brush, std::int32_t tolerance) {
  const auto adopt = [&edges](const Simplifier& choice) {
    if (!choice.removes_one_in(worthwhile_share)) return true;
    Array<Edge> simpler(edges.allocator());
    if (!choice.write(simpler)) return false;
    edges.swap(simpler);
    return true;
  };
  Simplifier freely(edges, brush, tolerance, Undoing::allowed);
  if (!freely.run()) return false;
  // A chord that undoes is doubted by the very edits that made it, and each of them then searches for slivers. That is
  // too dear for a spray of bullets, which gains little by it, unless it has to search already.
  const bool gains_little = freely.removes_one_in(worthwhile_share) && !freely.removes_one_in(slight_share);
  const auto is_doubted = [&](const Edge& edge) { return is_chord(edge.tag) && doubts(edge.tag, brush.map); };
  if (!gains_little || std::any_of(edges.begin(), edges.end(), is_doubted)) return adopt(freely);
  Simplifier one_way(edges, brush, tolerance, Undoing::forbidden);
  return one_way.run() && adopt(one_way);
}

}  // namespace karst::detail
