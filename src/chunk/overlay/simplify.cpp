// Vertices are removed one at a time, the one whose chord strays least first. Each chord is measured against the edges
// as they were given, and not against earlier chords, so that errors add up only from one run to the next.
#include "chunk/overlay/simplify.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "chunk/overlay/detour.hpp"
#include "core/rounding.hpp"

namespace karst::detail {
namespace {

/// A few cuts leave a vertex within this many units of the edge that they split. Removing it again costs no tolerance,
/// or an edge that is often cut would use up its own, and then keep every vertex for good.
constexpr std::int64_t rounding_error = 2;
/// An axis-aligned edge may be a step of a staircase if it is no longer than this many tolerances.
constexpr std::int32_t longest_step = 8;
/// No chord replaces more edges than this, which bounds the cost of measuring it.
constexpr std::size_t longest_chain = 256;

/// Taking less than one in so many edges from a layer is not worth moving its outlines.
constexpr std::size_t worthwhile_share = 7;
/// A layer that loses less than one in so many is mostly real detail.
constexpr std::size_t slight_share = 3;

/// Whether chords may give back some of what the edit has changed.
enum class Undoing : std::uint8_t { allowed, forbidden };

class Simplifier {
 public:
  Simplifier(const Array<Edge>& edges, const MaterialMap& map, std::int32_t tolerance, std::int32_t size,
             Undoing undoing)
      : edges_(edges),
        map_(map),
        ends_(edges.allocator()),
        vertex_of_(edges.allocator()),
        vertices_(edges.allocator()),
        queue_(edges.allocator()),
        tolerance_(tolerance),
        quantum_(error_quantum(tolerance)),
        size_(size),
        undoing_(undoing) {}

  /// Chooses the vertices that go. False when memory runs out.
  bool run() {
    if (!index_vertices() || !queue_.reserve(3 * vertices_.size())) return false;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (!must_stay(edge)) continue;
      vertices_[vertex_of_[2 * edge]].removable = vertices_[vertex_of_[2 * edge + 1]].removable = false;
    }
    for (std::uint32_t v = 0; v + 1 < vertices_.size(); ++v) offer(v);
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
      const auto v = static_cast<std::uint32_t>(queue_.back());
      const bool current = queue_.back() >> 32U == vertices_[v].cost;
      queue_.pop_back();
      if (current) try_remove(v);
    }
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

  struct Vertex {
    Point at;
    std::uint32_t first;  ///< Where its ends start in `ends_`.
    /// How far the chord that would replace it strays, in quarter units; `no_cost` if that is too far.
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
    std::uint8_t error;  ///< The chord's `EdgeTag::error`.
  };

  bool index_vertices() {
    if (!ends_.reserve(2 * edges_.size()) || !vertex_of_.resize_for_overwrite(2 * edges_.size()) ||
        !vertices_.reserve(2 * edges_.size() + 1)) {
      return false;
    }
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      ends_.push_reserved(std::uint64_t{to_local(edges_[edge].a)} << 32U | (2 * edge));
      ends_.push_reserved(std::uint64_t{to_local(edges_[edge].b)} << 32U | (2 * edge + 1));
    }
    std::sort(ends_.begin(), ends_.end());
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
    if (edges_[edge].tag.error == immovable) return true;
    const Point run = run_from(2 * edge);
    if (run.x != 0 && run.y != 0) return false;
    if (run.x + run.y > longest_step * std::min(tolerance_, units_per_pixel / longest_step)) return true;
    if (!has_two_ends(2 * edge) || !has_two_ends(2 * edge + 1)) return false;
    const Point before = run_from(onward(2 * edge));
    const Point after = run_from(onward(2 * edge + 1));
    return dot(before, run) == 0 && dot(after, run) == 0 && dot(before, after) > 0;
  }

  /// How far an edge may be from the outline that it stands for, in units. If cuts have left only a stub of a chord,
  /// they have cut that outline back on both sides too, and what remains of it is no farther off than the stub is long.
  [[nodiscard]] std::int64_t error_of(std::uint32_t edge) const {
    const std::uint8_t error = edges_[edge].tag.error;
    const std::int64_t length = run_from(2 * edge).x + std::abs(run_from(2 * edge).y);
    const auto was_cut_at = [&](End end) { return has_two_ends(end) && 2 * edges_[onward(end) / 2].tag.error < error; };
    return length < error * quantum_ && was_cut_at(2 * edge) && was_cut_at(2 * edge + 1) ? length : error * quantum_;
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
    const auto distance_to = [&](Point p) {
      if (dot(p - from, to - from) < 0) return scale * (isqrt(dot(p - from, p - from)) + 1);
      if (dot(p - to, from - to) < 0) return scale * (isqrt(dot(p - to, p - to)) + 1);
      return std::abs(orient(from, to, p));
    };
    std::int64_t farthest = 0;
    std::int64_t error = 0;
    std::int64_t at_start = 0;
    for (End end = start;; end = onward(end ^ 1U)) {
      const std::int64_t at_end = distance_to(vertex(end ^ 1U).at);
      const std::int64_t moved = std::max(std::exchange(at_start, at_end), at_end);
      const bool is_free = moved <= rounding_error * scale;
      const std::int64_t total = error_of(end / 2) * scale + (is_free ? 0 : moved);
      if (!is_free && total > tolerance_ / quantum_ * quantum_ * scale) return std::nullopt;
      farthest = std::max(farthest, moved);
      error = std::max(error, total);
      if (--length == 0) break;
    }
    return Fit{static_cast<std::uint32_t>(ceil_div(4 * farthest, scale)),
               static_cast<std::uint8_t>(ceil_div(error, quantum_ * scale))};
  }

  /// If the chord from `start` to `to` undoes the edit as it passes a corner: the distance in quarter units, weighted.
  /// A short chord weighs less, so that a bite out of a long one can always be filled in again.
  [[nodiscard]] std::int64_t cost_of_undoing(End start, Point to, Point corner) const {
    const Point from = vertex(start).at;
    const std::int64_t side = orient(from, to, corner);
    // The chord's material on the corner's side takes the place of the other.
    const EdgeTag tag = edges_[start / 2].tag;
    const bool left_gains = (side > 0) == (start % 2 == 0);
    if (map_[left_gains ? tag.left : tag.right] != (left_gains ? tag.right : tag.left)) return 0;
    if (undoing_ == Undoing::forbidden) return side != 0 ? no_cost : 0;
    const std::int64_t length = isqrt(dot(to - from, to - from));
    const std::int64_t weight = length <= 4 * tolerance_ ? 3 : 8;
    return std::abs(side) <= rounding_error * length ? 0 : ceil_div(4 * weight * std::abs(side), length);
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
    if (from == to || back.length + ahead.length > longest_chain ||
        std::abs(orient(from, to, mine.at)) > tolerance_ * length_or_more) {
      return;
    }
    const std::optional<Fit> chord = fit(back.last, back.length + ahead.length, to);
    if (!chord) return;
    const std::int64_t cost = std::max<std::int64_t>(chord->cost, cost_of_undoing(back.last, to, mine.at));
    if (cost > 4 * tolerance_) return;
    mine.cost = static_cast<std::uint32_t>(cost);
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

  /// The chord for the edges from `start` on, with its wear and its error.
  [[nodiscard]] Edge chord_of(End start, const Chain& chain) const {
    Edge chord{vertex(start).at, vertex(chain.last).at, edges_[start / 2].tag};
    if (start % 2 == 1) std::swap(chord.tag.left, chord.tag.right);
    if (chain.length == 1) return chord;
    Gainer gainer = undoing_ == Undoing::forbidden ? gainer_under(map_, chord.tag) : Gainer::either;
    for (End end = start;; end = onward(end ^ 1U)) {
      const EdgeTag old = edges_[end / 2].tag;
      chord.tag.wear = std::max(chord.tag.wear, old.wear);
      if (names_gainer(old) && gainer_of(old) != gainer) gainer = Gainer::either;
      if ((end ^ 1U) == chain.last) break;
    }
    const std::optional<Fit> measured = fit(start, chain.length, chord.b);
    assert(measured);
    chord.tag.error = error_naming(gainer, std::max(measured->error, least_chord_error));
    return chord;
  }

  const Array<Edge>& edges_;
  const MaterialMap& map_;
  Array<std::uint64_t> ends_;       ///< Each end's `Local` point above the `End`, sorted.
  Array<std::uint32_t> vertex_of_;  ///< For each end.
  Array<Vertex> vertices_;          ///< Sorted.
  /// A heap of each candidate's cost above its index. An entry whose cost is no longer the vertex's is stale.
  Array<std::uint64_t> queue_;
  std::int32_t tolerance_;
  std::int64_t quantum_;
  std::int32_t size_;
  Undoing undoing_;
  std::size_t removed_ = 0;  ///< Vertices, and as many edges.
};

}  // namespace

bool simplify(Array<Edge>& edges, const MaterialMap& map, std::int32_t tolerance, std::int32_t size) {
  const auto adopt = [&edges](const Simplifier& choice) {
    if (!choice.removes_one_in(worthwhile_share)) return true;
    Array<Edge> simpler(edges.allocator());
    if (!choice.write(simpler)) return false;
    edges.swap(simpler);
    return true;
  };
  Simplifier freely(edges, map, tolerance, size, Undoing::allowed);
  if (!freely.run()) return false;
  // A chord that undoes is doubted by the very edits that made it, and each of them then searches for slivers. That is
  // too dear for a spray of bullets, which gains little by it, unless it has to search already.
  const bool gains_little = freely.removes_one_in(worthwhile_share) && !freely.removes_one_in(slight_share);
  const auto is_doubted = [&map](const Edge& edge) { return is_chord(edge.tag) && doubts(edge.tag, map); };
  if (!gains_little || std::any_of(edges.begin(), edges.end(), is_doubted)) return adopt(freely);
  Simplifier one_way(edges, map, tolerance, size, Undoing::forbidden);
  return one_way.run() && adopt(one_way);
}

}  // namespace karst::detail
