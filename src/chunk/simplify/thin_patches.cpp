// The chunk is cut into triangles. The distance from a segment is greatest at a corner of any convex piece, so a
// triangle is near an edge if its corners are. Only the edges that end at those corners are tried.
#include "chunk/simplify/thin_patches.hpp"

#include <algorithm>
#include <cstdlib>

#include "chunk/overlay/detour.hpp"
#include "chunk/simplify/chunk_triangles.hpp"
#include "chunk/simplify/simplify.hpp"
#include "core/errors.hpp"

namespace karst::detail {
namespace {

/// With fewer edges between two materials than this, it is not patches that crowd a chunk.
constexpr std::size_t least_inner_borders = 48;
/// A chunk has a grating if this many long edges have something thin on both sides.
constexpr std::size_t least_grating_borders = 16;
/// A *vein* is a thin patch with long axis-aligned edges. It may be there on purpose if its material has no more of
/// those than this.
constexpr std::uint32_t most_vein_borders = 16;

std::int32_t length_or_more(const Arrow& arrow) { return std::abs(arrow.run().x) + std::abs(arrow.run().y); }
bool may_bound_vein(const Arrow& arrow) { return !arrow.is_slanted() && length_or_more(arrow) > units_per_pixel; }

/// The sides of a *blade* are within the tolerance of each other at one end, and part by no more than 1 in so many.
constexpr std::int64_t blade_ratio = 8;

bool has_blade(const ChunkBrush& brush) {
  const std::span<const ChunkEdge> pieces = brush.outline.edges;
  const auto is_side_of_blade = [&](const ChunkEdge& piece) {
    const Arrow one = arrow_of(piece);
    return std::any_of(pieces.begin(), pieces.end(), [&](const ChunkEdge& other_piece) {
      const Arrow other = arrow_of(other_piece);
      return is_parallel_within(blade_ratio, one.run(), -other.run()) &&
             (is_within(brush.tolerance, other, one.from) || is_within(brush.tolerance, other, one.to));
    });
  };
  // A brush with very many pieces is not searched.
  constexpr std::size_t most_pieces = 512;
  return pieces.size() > most_pieces || std::any_of(pieces.begin(), pieces.end(), is_side_of_blade);
}

class PatchMerger {
 public:
  PatchMerger(const ChunkTriangles& halves, const ChunkBrush& brush, Allocator* allocator)
      : halves_(halves), brush_(brush), triangles_(allocator), stretch_(allocator) {}

  /// Finds what is thin. False when memory runs out.
  bool survey() {
    const std::uint32_t count = halves_.half_count() / 3;
    if (!triangles_.reserve(count) || !stretch_.reserve(count)) return false;
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
      const bool narrow = is_narrow(triangle);
      triangles_.push_reserved({halves_[3 * triangle].tag.left, narrow, narrow && is_thin(triangle)});
    }
    for (std::uint32_t half = 0; half < halves_.half_count(); ++half) {
      if (!is_border(half)) continue;
      const EdgeTag tag = halves_[half].tag;
      inner_halves_ += tag.left != no_material && tag.right != no_material ? 1 : 0;
      if (!triangles_[half / 3].is_thin) continue;
      beside_thin_.insert(tag.right);
      vein_borders_[tag.left] += may_bound_vein(halves_.arrow(half)) ? 1 : 0;
      const bool is_long = length_or_more(halves_.arrow(half)) > 2 * brush_.tolerance;
      grating_halves_ += is_long && triangles_[halves_[half].twin / 3].is_thin ? 1 : 0;
    }
    return true;
  }

  [[nodiscard]] bool has_grating() const { return grating_halves_ >= 2 * least_grating_borders; }

  /// Relabels triangles, and says whether there were any.
  bool merge() {
    if (!has_grating() && !is_patchy()) return false;
    has_blade_ = has_blade(brush_);
    for (int rank = 3 << 8; rank > 0; --rank) {
      const auto heir = static_cast<MaterialId>(rank);
      if (beside_thin_.contains(heir) && rank_of(heir) == rank) bequeath_to(heir);
    }
    return has_merged_;
  }

  /// Lists the edges between the labels, in no order, and gives the base. There must be room for them.
  MaterialId write(Array<Edge>& out) const {
    MaterialId base = no_material;
    for (std::uint32_t half = 0; half < halves_.half_count(); ++half) {
      const auto [from, to] = halves_.arrow(half);
      const std::uint32_t twin = halves_[half].twin;
      if (to == Point{} && from.x == 0) base = label_on(half);
      if (twin == none || to < from || label_on(half) == label_on(twin)) continue;
      EdgeTag tag{label_on(half), label_on(twin), halves_[half].tag.wear, halves_[half].tag.error};
      if (has_moved(half)) tag.error = error_for(tag, {gain_after(half), gain_after(twin)}, brush_.tolerance);
      out.push_reserved({from, to, tag});
    }
    return base;
  }

 private:
  static constexpr std::uint32_t none = ChunkTriangles::none;

  struct Triangle {
    MaterialId label;  ///< Its material, until an heir takes it.
    bool is_narrow;
    bool is_thin;
    MaterialId offered_to = no_material;  ///< The last heir whose search has reached it.
    std::uint32_t source = none;          ///< The half, with that heir across it, that all of it is near.
  };

  /// Of the outline of a stretch, as `length_or_more` measures it.
  struct Lengths {
    std::int64_t all = 0;  ///< Apart from the seams.
    std::int64_t on_seams = 0;
    std::int64_t mouths = 0;  ///< Where its material goes on.
    std::int64_t on_heir = 0;
    std::int64_t on_thin = 0;
    std::int64_t on_thin_heir = 0;
    std::int64_t on_other_wide = 0;  ///< On what is neither thin nor the heir.
    std::int64_t moved = 0;          ///< By a chord or an earlier merge.
    std::int64_t on_empty_space = 0;
    std::int64_t of_veins = 0;
  };

  [[nodiscard]] bool is_patchy() const { return inner_halves_ >= 2 * least_inner_borders; }
  /// A class above the id.
  [[nodiscard]] int rank_of(MaterialId material) const {
    return (brush_.indestructible->contains(material) ? 2 : brush_.hazards->contains(material) ? 1 : 0) << 8 | material;
  }
  [[nodiscard]] bool is_ordinary(MaterialId material) const {
    return material != no_material && rank_of(material) == material;
  }
  [[nodiscard]] MaterialId label_on(std::uint32_t half) const { return triangles_[half / 3].label; }
  [[nodiscard]] bool is_border(std::uint32_t half) const {
    return halves_[half].twin != none && !halves_.is_diagonal(half);
  }
  /// How far the material across a half may have gained there.
  [[nodiscard]] std::int32_t gain_across(std::uint32_t half) const {
    return gains_of(halves_[half].tag, brush_.tolerance).right;
  }

  /// The first of the borders that end at a triangle's corners for which test(half) holds, or `none`.
  template <class Test>
  [[nodiscard]] std::uint32_t find_border(std::uint32_t triangle, Test&& test) const {
    for (const std::uint32_t corner : ChunkTriangles::halves_of(triangle)) {
      for (const std::uint32_t half : {halves_[corner].leaving, halves_[corner].arriving}) {
        if (halves_[half].twin != none && test(half)) return half;
      }
    }
    return none;
  }

  /// Whether all of a triangle is within the tolerance of the true outline that a border stands for.
  [[nodiscard]] bool is_near(std::uint32_t triangle, std::uint32_t border) const {
    const std::int32_t reach = brush_.tolerance - gain_across(border);
    const std::array corners = ChunkTriangles::halves_of(triangle);
    return std::all_of(corners.begin(), corners.end(), [&](std::uint32_t corner) {
      return is_within(reach, halves_.arrow(border), halves_[corner].from);
    });
  }

  /// Whether its centre and the middle of each side are within half the tolerance of a border. Triangles of a round
  /// patch may be slim, and near a border too, but they are not all narrow. `truly` measures to the outline that the
  /// border stands for, so that a wide patch which chords have narrowed does not pass.
  [[nodiscard]] bool is_narrow(std::uint32_t triangle, bool truly = false) const {
    const Point a = halves_[3 * triangle].from;
    const Point b = halves_[3 * triangle + 1].from;
    const Point c = halves_[3 * triangle + 2].from;
    const std::int64_t two_sides = length_or_more({a, b}) + length_or_more({b, c});
    if (orient(a, b, c) > 2 * two_sides * brush_.tolerance) return false;  // This settles most.
    const Point sum = a + b + c;
    const std::array doubled{Point{2 * sum.x / 3, 2 * sum.y / 3}, a + b, b + c, c + a};
    return std::all_of(doubled.begin(), doubled.end(), [&](Point p) {
      return none != find_border(triangle, [&](std::uint32_t border) {
               const auto [from, to] = halves_.arrow(border);
               const std::int32_t reach = brush_.tolerance - (truly ? 2 * gain_across(border) : 0);
               return reach >= 0 && is_within(reach, {from + from, to + to}, p);
             });
    });
  }

  /// Whether it is near one of two borders that face each other. One that only cuts off a blunt corner is not thin.
  [[nodiscard]] bool is_thin(std::uint32_t triangle) const {
    return none != find_border(triangle, [&](std::uint32_t near) {
             const auto faces_it = [&](std::uint32_t other) {
               return dot(halves_.arrow(near).run(), halves_.arrow(other).run()) < 0;
             };
             return is_near(triangle, near) && find_border(triangle, faces_it) != none;
           });
  }

  void bequeath_to(MaterialId heir) {
    for (std::uint32_t first = 0; first < triangles_.size(); ++first) {
      stretch_.clear();
      offer(first, heir);
      // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
      for (std::size_t i = 0; i < stretch_.size(); ++i) {
        for (const std::uint32_t half : ChunkTriangles::halves_of(stretch_[i])) {
          if (halves_.is_diagonal(half)) offer(halves_[half].twin / 3, heir);
        }
      }
      if (stretch_.empty() || !may_take_stretch(heir)) continue;
      for (const std::uint32_t triangle : stretch_) triangles_[triangle].label = heir;
      has_merged_ = true;
    }
  }

  /// Adds a triangle to the stretch if it is near an heir. No triangle changes hands twice, or serves after it has.
  void offer(std::uint32_t index, MaterialId heir) {
    Triangle& triangle = triangles_[index];
    if (!triangle.is_narrow || triangle.offered_to == heir || triangle.label != halves_[3 * index].tag.left) return;
    triangle.offered_to = heir;
    triangle.source = find_border(index, [&](std::uint32_t half) {
      return halves_[half].tag.right == heir && label_on(halves_[half].twin) == heir && is_near(index, half);
    });
    if (triangle.source != none) stretch_.push_reserved(index);
  }

  [[nodiscard]] Lengths measure_stretch(MaterialId heir) const {
    Lengths lengths;
    for (const std::uint32_t triangle : stretch_) {
      for (const std::uint32_t half : ChunkTriangles::halves_of(triangle)) {
        const std::int32_t length = length_or_more(halves_.arrow(half));
        if (halves_[half].twin == none) {
          lengths.on_seams += length;
          continue;
        }
        const Triangle& across = triangles_[halves_[half].twin / 3];
        if (halves_.is_diagonal(half) && across.offered_to == heir && across.source != none) continue;
        lengths.all += length;
        lengths.mouths += across.label == label_on(half) ? length : 0;
        lengths.on_heir += across.label == heir ? length : 0;
        lengths.on_thin += across.is_thin ? length : 0;
        lengths.on_thin_heir += across.label == heir && across.is_thin ? length : 0;
        lengths.on_other_wide += !across.is_thin && across.label != heir && across.label != label_on(half) ? length : 0;
        lengths.moved += is_chord(halves_[half].tag) ? length : 0;
        lengths.on_empty_space += across.label == no_material ? length : 0;
        lengths.of_veins += may_bound_vein(halves_.arrow(half)) ? length : 0;
      }
    }
    return lengths;
  }

  /// What the brush may have made itself is not undone, or it could never wear the ground away. If it has no blade,
  /// that is only the notches that its corners cut, whose mouths are wide for their depth.
  [[nodiscard]] bool wins_stripe(MaterialId heir, MaterialId material, const Lengths& lengths) const {
    if (has_blade_ && heir == brush_.laid && is_ordinary(material)) return true;
    const bool undoes = brush_.map[heir] == material;
    return rank_of(heir) > rank_of(material) &&
           (!undoes || (!has_blade_ && 3 * blade_ratio * lengths.mouths <= lengths.all));
  }

  [[nodiscard]] bool may_take_stretch(MaterialId heir) const {
    const MaterialId material = triangles_[stretch_[0]].label;
    const Lengths lengths = measure_stretch(heir);
    const auto has_eighths = [&lengths](int count, std::int64_t part) { return 8 * part >= count * lengths.all; };
    // A stripe beside wide ground of a third kind waits for the next ones, which may rank higher than this heir. Even
    // so, the last of one round can be left between wide patches of the heir, beside an edge that has moved.
    const bool is_inner = has_eighths(2, lengths.on_thin_heir) && !has_eighths(3, lengths.on_other_wide);
    const bool is_left_over = has_eighths(7, lengths.on_heir) && has_eighths(2, lengths.moved);
    const bool loses =
        (is_inner || is_left_over) && !has_eighths(2, lengths.mouths) && wins_stripe(heir, material, lengths);
    if (loses && has_grating()) return true;

    if (!is_patchy() || !is_ordinary(material) || !is_ordinary(heir) || lengths.on_seams > brush_.tolerance)
      return false;
    if (loses && (is_left_over || lengths.mouths == 0)) return true;
    if (lengths.mouths != 0) return false;
    // If stripes could go to a lower rank too, they would only become wider stripes.
    if (rank_of(heir) < rank_of(material) && has_eighths(2, lengths.on_thin)) return false;
    const bool may_be_meant =
        lengths.on_empty_space != 0 || (lengths.of_veins != 0 && vein_borders_[material] <= most_vein_borders);
    return !may_be_meant && (lengths.on_heir == lengths.all || heir == brush_.laid) &&
           std::all_of(stretch_.begin(), stretch_.end(),
                       [this](std::uint32_t triangle) { return is_narrow(triangle, true); });
  }

  /// Whether merging has moved the outline that now runs along a half. The error of an edge against empty space says
  /// how far the solid has moved, whatever its material.
  [[nodiscard]] bool has_moved(std::uint32_t half) const {
    const EdgeTag was = halves_[half].tag;
    const EdgeTag now{label_on(half), label_on(halves_[half].twin)};
    const bool is_old_surface = is_border(half) && (now.left == no_material || now.right == no_material);
    return was.error != tucked && !is_old_surface && (now.left != was.left || now.right != was.right);
  }

  /// How far the label on a half has gained there, with what merging has added.
  [[nodiscard]] std::int32_t gain_after(std::uint32_t half) const {
    const MaterialId heir = label_on(half);
    if (heir == halves_[half].tag.left) return gain_across(halves_[half].twin);
    const std::uint32_t source = triangles_[half / 3].source;
    const Arrow edge = halves_.arrow(half);
    const auto touches_heir = [&](std::uint32_t corner) {
      return halves_[halves_[corner].leaving].tag.right == heir || halves_[halves_[corner].arriving].tag.right == heir;
    };
    const bool bridges = touches_heir(half) && touches_heir(ChunkTriangles::next(half));
    for (std::int32_t step = 1; step < gain_steps; ++step) {
      const std::int32_t gain = brush_.tolerance * step / gain_steps;
      const std::int64_t reach = gain - gain_across(source);
      if (reach < 0) continue;
      if (bridges && dot(edge.run(), edge.run()) <= 4 * reach * reach) return gain;
      if (is_within(reach, halves_.arrow(source), edge.from) && is_within(reach, halves_.arrow(source), edge.to))
        return gain;
    }
    return brush_.tolerance;
  }

  const ChunkTriangles& halves_;
  const ChunkBrush& brush_;
  Array<Triangle> triangles_;
  Array<std::uint32_t> stretch_;  ///< Connected triangles of one patch that are all near one heir.
  MaterialSet beside_thin_;
  std::array<std::uint32_t, 256> vein_borders_{};  ///< For each material.
  std::size_t inner_halves_ = 0;
  std::size_t grating_halves_ = 0;
  bool has_blade_ = false;
  bool has_merged_ = false;
};

}  // namespace

Result<Merged> merge_thin_patches(const Chunk& chunk, const ChunkBrush& brush, bool needs_grating,
                                  Array<ChunkEdge>& out) {
  if (chunk.edge_count > ChunkTriangles::most_edges) return Merged{chunk.layer()};
  ChunkTriangles halves(out.allocator());
  PatchMerger merger(halves, brush, out.allocator());
  if (!halves.build(chunk, brush.size) || !merger.survey()) return out_of_memory;
  if ((needs_grating && !merger.has_grating()) || !merger.merge()) return Merged{chunk.layer()};
  Array<Edge> edges(out.allocator());
  if (!edges.reserve(halves.half_count() / 2)) return out_of_memory;
  const MaterialId base = merger.write(edges);
  if (!contract(edges, out)) return out_of_memory;
  assert(is_well_formed({base, out}, brush.size));
  return Merged{{base, out}, merger.has_grating()};
}

}  // namespace karst::detail
