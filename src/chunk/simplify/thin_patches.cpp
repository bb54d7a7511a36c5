// One sweep finds the patches and cuts them into trapezoids. The distance from a segment is greatest at a corner of any
// convex piece, so a trapezoid is proved to be near some edges by halving it until each piece is near one of them.
#include "chunk/simplify/thin_patches.hpp"

#include <algorithm>
#include <cstdlib>

#include "chunk/simplify/simplify.hpp"
#include "core/disjoint_sets.hpp"
#include "core/errors.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "geometry/sweep.hpp"

namespace karst::detail {
namespace {

/// With fewer edges between two materials than this, it is not patches that crowd a chunk.
constexpr std::ptrdiff_t least_inner_borders = 48;
/// A patch with more edges stays, since the proof compares each of its trapezoids with each of them.
constexpr std::size_t most_patch_edges = 1024;
/// A *vein* is a thin patch with a long axis-aligned edge. It may be there on purpose if its material has no more thin
/// patches than this.
constexpr std::ptrdiff_t most_veins = 8;

/// Distances are measured in this many steps to the unit, so that halving a piece loses next to nothing.
constexpr std::int32_t fine_steps = 16;
constexpr Point in_fine_steps(Point p) { return Point{p.x * fine_steps, p.y * fine_steps}; }

/// The corners of a convex piece, in order and in fine steps. Some may coincide.
using Quad = std::array<Point, 4>;

/// The points within some distance of any of a few edges.
class Vicinity {
 public:
  explicit Vicinity(Allocator* allocator) : segments_(allocator) {}

  [[nodiscard]] bool reserve(std::size_t count) { return segments_.reserve(count); }
  void clear() { segments_.clear(); }
  /// Distances from this edge count as longer by `head_start` units.
  void add(const Edge& edge, std::int32_t head_start) {
    const Arrow line{in_fine_steps(edge.a), in_fine_steps(edge.b)};
    segments_.push_reserved(
        {line, box_of(line.from, line.to), isqrt(dot(line.run(), line.run())), head_start * fine_steps});
  }

  /// Whether all of a piece is within `reach` fine steps. It may say no if that is only just so.
  // NOLINTNEXTLINE(misc-no-recursion): every second call at least halves the piece.
  [[nodiscard]] bool holds(Quad piece, std::int32_t reach) const {
    Box bounds;
    for (const Point corner : piece) bounds.include(corner);
    bounds = grown(bounds, reach);
    constexpr unsigned all_corners = 0xf;
    unsigned near_any = 0;
    for (const Segment& segment : segments_) {
      if (!bounds.meets(segment.bounds)) continue;
      unsigned near_it = 0;
      for (unsigned i = 0; i < piece.size(); ++i) near_it |= (segment.is_near(piece[i], reach) ? 1U : 0U) << i;
      if (near_it == all_corners) return true;
      near_any |= near_it;
    }
    if (near_any != all_corners) return false;

    const auto length = [&piece](std::size_t from, std::size_t to) {
      return std::abs(piece[to].x - piece[from].x) + std::abs(piece[to].y - piece[from].y);
    };
    const std::int32_t one_way = length(0, 1) + length(3, 2);
    const std::int32_t other_way = length(1, 2) + length(0, 3);
    if (std::max(one_way, other_way) <= reach / 2 + fine_steps) return false;
    if (other_way > one_way) std::swap(piece[1], piece[3]);
    const auto middle = [](Point p, Point q) { return Point{(p.x + q.x) / 2, (p.y + q.y) / 2}; };
    const Point first = middle(piece[0], piece[1]);
    const Point second = middle(piece[3], piece[2]);
    return holds({piece[0], first, second, piece[3]}, reach) && holds({first, piece[1], piece[2], second}, reach);
  }

 private:
  struct Segment {
    Arrow line;
    Box bounds;
    std::int64_t length;
    std::int32_t head_start;

    [[nodiscard]] bool is_near(Point p, std::int32_t reach) const {
      const std::int64_t most = reach - head_start;
      if (std::abs(line.side(p)) > most * length) return false;
      const bool is_before = dot(p - line.from, line.run()) < 0;
      const Point beyond = p - (is_before ? line.from : line.to);
      return (!is_before && dot(beyond, line.run()) <= 0) || dot(beyond, beyond) <= most * most;
    }
  };

  Array<Segment> segments_;
};

class PatchMerger {
 public:
  /// The edges are a closed subdivision in sweep order, and stay so.
  PatchMerger(Array<Edge>& edges, const ChunkBrush& brush)
      : edges_(edges),
        brush_(brush),
        banks_(edges.allocator()),
        trapezoids_(edges.allocator()),
        thin_(edges.allocator()),
        vicinity_(edges.allocator()) {}

  /// Relabels the edges. False when memory runs out.
  bool run() {
    if (!find_patches() || !vicinity_.reserve(most_patch_edges) || !thin_.reserve(banks_.size())) return false;
    for (std::uint32_t patch = 0; patch < banks_.size(); ++patch) {
      if (banks_[patch].parent != patch || !may_merge(material_on(patch)) || !is_thin(patch)) continue;
      banks_[patch].is_thin = true;
      thin_.push_reserved(std::uint64_t{material_on(patch)} << 32U | patch);
    }
    // Lesser materials go first, and to the greatest. With the same winner in every run, stripes end up as one patch,
    // and not as wider stripes.
    sort_compactly(thin_.begin(), thin_.end());
    for (const std::uint64_t key : thin_) merge(static_cast<std::uint32_t>(key));
    return true;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// One side of an edge. Its index is twice the edge's, and 1 more for the right, so `bank ^ 1` lies across the edge.
  /// A patch is known by the root of its banks, which heads the list of them.
  struct Bank {
    std::uint32_t parent = 0;
    std::uint32_t next = none;
    std::uint32_t trapezoid = none;  ///< Of a left bank, the last of those that stand on it.
    bool is_thin = false;            ///< Of a root.
  };

  struct Trapezoid {
    std::uint32_t upper;  ///< The edge.
    std::int32_t from_x;
    std::int32_t to_x;
    std::uint32_t previous;  ///< On the same bank.
  };

  [[nodiscard]] MaterialId material_on(std::uint32_t bank) const {
    return bank % 2 == 0 ? edges_[bank / 2].tag.left : edges_[bank / 2].tag.right;
  }
  [[nodiscard]] bool is_on_seam(std::uint32_t bank) const {
    return along_side(edges_[bank / 2].a, edges_[bank / 2].b, brush_.size);
  }
  [[nodiscard]] bool may_merge(MaterialId material) const {
    return material != no_material && !brush_.distinct->contains(material);
  }
  /// How far the material on a bank may have gained there.
  [[nodiscard]] std::int32_t gain_on(std::uint32_t bank) const {
    const Gains gains = gains_of(edges_[bank / 2].tag, brush_.tolerance);
    return bank % 2 == 0 ? gains.left : gains.right;
  }

  bool find_patches() {
    // Each edge starts one trapezoid, and each vertex another.
    if (!banks_.resize_for_overwrite(2 * edges_.size()) || !trapezoids_.reserve(2 * edges_.size())) return false;
    for (std::uint32_t bank = 0; bank < banks_.size(); ++bank) banks_[bank] = {bank};
    if (!Sweep(edges_.allocator()).run<Edge>(edges_, [this](const SweepEvent& event) { pass(event); })) return false;
    for (std::uint32_t bank = 0; bank < banks_.size(); ++bank) {
      const std::uint32_t root = root_of(banks_, bank);
      if (root != bank) banks_[bank].next = std::exchange(banks_[root].next, bank);
    }
    return true;
  }

  /// Ends the trapezoids that touch a vertex, and starts the next ones. Empty space has none.
  void pass(const SweepEvent& event) {
    std::uint32_t top = no_edge;
    const auto finish = [&](std::uint32_t lower) {
      if (lower == no_edge || edges_[lower].tag.left == no_material) return;
      Trapezoid& trapezoid = trapezoids_[banks_[2 * lower].trapezoid];
      trapezoid.to_x = event.at.x;
      top = trapezoid.upper;
    };
    finish(event.below);
    for (const std::uint32_t edge : event.ended) finish(edge);

    std::uint32_t lower = event.below;
    for (std::uint32_t next = event.first; next <= event.end; lower = next++) {
      if (lower == no_edge || edges_[lower].tag.left == no_material) continue;
      const std::uint32_t upper = next < event.end ? next : top;
      assert(edges_[upper].tag.right == edges_[lower].tag.left);
      const auto index = static_cast<std::uint32_t>(trapezoids_.size());
      trapezoids_.push_reserved({upper, event.at.x, event.at.x, std::exchange(banks_[2 * lower].trapezoid, index)});
      const std::uint32_t root = root_of(banks_, 2 * lower);
      banks_[root_of(banks_, 2 * upper + 1)].parent = root;
    }
  }

  /// Whether all of a patch is within `reach` fine steps of the edges in `vicinity_`.
  [[nodiscard]] bool is_within(std::uint32_t patch, std::int32_t reach) const {
    const auto at = [this](std::uint32_t index, std::int32_t x) {
      const Edge& edge = edges_[index];
      const std::int64_t rise = std::int64_t{edge.b.y - edge.a.y} * fine_steps * (x - edge.a.x) / (edge.b.x - edge.a.x);
      return in_fine_steps(Point{x, edge.a.y}) + Point{0, static_cast<std::int32_t>(rise)};
    };
    for (std::uint32_t bank = patch; bank != none; bank = banks_[bank].next) {
      for (std::uint32_t i = banks_[bank].trapezoid; i != none; i = trapezoids_[i].previous) {
        const auto [upper, from, to, previous] = trapezoids_[i];
        if (from != to &&
            !vicinity_.holds({at(bank / 2, from), at(bank / 2, to), at(upper, to), at(upper, from)}, reach))
          return false;
      }
    }
    return true;
  }

  bool is_thin(std::uint32_t patch) {
    std::int64_t twice_area = 0;
    std::int64_t perimeter_or_more = 0;
    std::size_t count = 0;
    for (std::uint32_t bank = patch; bank != none; bank = banks_[bank].next, ++count) {
      const Edge& edge = edges_[bank / 2];
      twice_area += bank % 2 == 0 ? cross(edge.a, edge.b) : cross(edge.b, edge.a);
      perimeter_or_more += edge.b.x - edge.a.x + std::abs(edge.b.y - edge.a.y);
    }
    // This settles nearly all that are wide.
    if (twice_area > brush_.tolerance * perimeter_or_more || count > most_patch_edges) return false;
    // A wide patch that chords have narrowed is not thin.
    vicinity_.clear();
    for (std::uint32_t bank = patch; bank != none; bank = banks_[bank].next) {
      if (!is_on_seam(bank)) vicinity_.add(edges_[bank / 2], gain_on(bank ^ 1U));
    }
    return is_within(patch, brush_.tolerance * fine_steps / 2);
  }

  /// The greatest material below `limit` that may gain on a patch; `no_material` if there is none.
  MaterialId heir_below(std::uint32_t patch, int limit) {
    MaterialId least = max_materials;
    MaterialId greatest = no_material;
    MaterialId thin = no_material;
    MaterialId laid = no_material;
    bool is_vein = false;
    std::int32_t on_seams = 0;
    for (std::uint32_t bank = patch; bank != none; bank = banks_[bank].next) {
      const Point run = edges_[bank / 2].b - edges_[bank / 2].a;
      if (is_on_seam(bank)) {
        on_seams += run.x + run.y;
        continue;
      }
      const MaterialId other = material_on(bank ^ 1U);
      if (other == material_on(patch)) return no_material;  // It has taken a patch, and may no longer be thin.
      least = std::min(least, other);
      greatest = std::max(greatest, other);
      is_vein |= (run.x == 0 || run.y == 0) && run.x + run.y > units_per_pixel;
      if (other >= limit || !may_merge(other)) continue;
      if (banks_[root_of(banks_, bank ^ 1U)].is_thin) thin = std::max(thin, other);
      if (other == brush_.laid) laid = other;
    }
    if (least == no_material || on_seams > brush_.tolerance || (is_vein && !is_one_of_many(patch))) return thin;
    const bool is_enclosed = least == greatest && greatest < limit && may_merge(greatest);
    return is_enclosed ? greatest : std::max(thin, laid);
  }

  [[nodiscard]] bool is_one_of_many(std::uint32_t patch) const {
    const std::uint64_t material = material_on(patch);
    const std::uint64_t* first = std::lower_bound(thin_.begin(), thin_.end(), material << 32U);
    return thin_.end() - first > most_veins && first[most_veins] >> 32U == material;
  }

  void merge(std::uint32_t patch) {
    for (MaterialId heir = heir_below(patch, max_materials + 1); heir != no_material; heir = heir_below(patch, heir)) {
      vicinity_.clear();
      for (std::uint32_t bank = patch; bank != none; bank = banks_[bank].next) {
        if (material_on(bank ^ 1U) == heir) vicinity_.add(edges_[bank / 2], gain_on(bank ^ 1U));
      }
      if (!is_within(patch, brush_.tolerance * fine_steps)) continue;
      for (std::uint32_t bank = patch; bank != none; bank = banks_[bank].next) relabel(bank, heir);
      return;
    }
  }

  /// `vicinity_` holds the heir's edges.
  void relabel(std::uint32_t bank, MaterialId heir) {
    Edge& edge = edges_[bank / 2];
    const std::int32_t gain_across = gain_on(bank ^ 1U);
    const MaterialId across = material_on(bank ^ 1U);
    (bank % 2 == 0 ? edge.tag.left : edge.tag.right) = heir;
    // The error of an edge against empty space says how far the solid has moved, and it has not.
    if (across == heir || across == no_material || edge.tag.error == tucked) return;
    const Point a = in_fine_steps(edge.a);
    const Point b = in_fine_steps(edge.b);
    std::int32_t gain = 0;
    for (std::int32_t step = 1; step <= gain_steps; ++step) {
      gain = brush_.tolerance * step / gain_steps;
      if (vicinity_.holds({a, b, b, a}, gain * fine_steps)) break;
    }
    const Gains gains = bank % 2 == 0 ? Gains{gain, gain_across} : Gains{gain_across, gain};
    edge.tag.error = error_for(edge.tag, gains, brush_.tolerance);
  }

  Array<Edge>& edges_;
  const ChunkBrush& brush_;
  Array<Bank> banks_;
  Array<Trapezoid> trapezoids_;
  Array<std::uint64_t> thin_;  ///< Each thin patch's material above its root.
  Vicinity vicinity_;
};

}  // namespace

Result<Layer> merge_thin_patches(const Chunk& chunk, const ChunkBrush& brush, Array<ChunkEdge>& out) {
  const auto is_inner = [](const ChunkEdge& e) { return e.tag.left != no_material && e.tag.right != no_material; };
  if (!brush.distinct || std::count_if(chunk.edges().begin(), chunk.edges().end(), is_inner) < least_inner_borders)
    return chunk.layer();
  Array<Edge> edges(out.allocator());
  if (!closed_edges(chunk, brush.size, {}, edges) || !PatchMerger(edges, brush).run()) return out_of_memory;
  out.clear();
  const Result<MaterialId> base = open_layer(edges, brush.size, out);
  if (!base) return out_of_memory;
  assert(is_well_formed({*base, out}, brush.size));
  return Layer{*base, out};
}

}  // namespace karst::detail
