#include "chunk/overlay/convex_cut.hpp"

#include "chunk/overlay/splice.hpp"
#include "geometry/boolean/snap_round.hpp"

namespace karst::detail {
namespace {

constexpr std::size_t most_pieces = 64;
constexpr std::size_t most_crossings = 32;
static_assert(most_cut_edges == Splice::most_fresh);

/// Tells the points that may be pins of an edge: those within half a pixel of its line, and between its ends.
class PinTest {
 public:
  PinTest(Local a, Local b, std::uint32_t normal, std::uint32_t reach)
      : normal_(splat(normal)), run_(sub16(splat(b), splat(a))) {
    // Each range is moved to the top of the signed numbers, where one comparison tests both its ends.
    const Lanes top = splat(INT32_MAX);
    side_shift_ = sub32(sub32(top, splat(reach)), dot16(splat(a), normal_));
    side_floor_ = sub32(top, splat(2 * reach + 1));
    along_shift_ = sub32(add32(top, splat(1)), dot16(splat(b), run_));
    along_floor_ = add32(dot16(splat(a), run_), along_shift_);
  }

  Lanes operator()(Lanes points) const {
    return greater32(add32(dot16(points, normal_), side_shift_), side_floor_) &
           greater32(add32(dot16(points, run_), along_shift_), along_floor_);
  }

 private:
  Lanes normal_, run_, side_shift_, side_floor_, along_shift_, along_floor_;
};

/// Where an edge of the ground crosses a piece of the brush.
struct Crossing {
  std::int64_t order;  ///< By piece, and then along it.
  Local at;
  std::uint32_t piece;
  std::uint32_t change;  ///< Of the ground's material along the piece, by xor.
};

class Cut {
 public:
  Cut(const Chunk& ground, Layer brush, const MaterialMap& map, std::int32_t size)
      : ground_(ground),
        map_(map),
        size_(size),
        first_piece_((ground.edge_count + lane_count - 1) / lane_count * lane_count),
        pieces_(brush.edges.size()) {
    load_edges(brush);
  }

  /// False if it declines.
  bool run() { return check_chains() && cut_ground() && cut_brush(); }

  CutOutcome write(Array<ChunkEdge>& out) {
    if (splice_.changes_nothing()) return CutOutcome::unchanged;
    const Splice::Outcome outcome = splice_.write(ground_.edges(), all_.a.data(), all_.normal.data(), out.data());
    out.truncate(outcome.count);
    return outcome.has_straight_vertex ? CutOutcome::needs_joining : CutOutcome::done;
  }

 private:
  [[nodiscard]] const Local* from() const { return &all_.a[first_piece_]; }
  [[nodiscard]] const Local* to() const { return &all_.b[first_piece_]; }
  [[nodiscard]] const std::uint32_t* piece_normals() const { return &all_.normal[first_piece_]; }

  void load_edges(Layer brush) {
    for (std::size_t i = 0; i < first_piece_; i += lane_count) {
      const EdgeLanes edges = load_edges_at(ground_.edges(), i);
      store_edges(i, edges.a, edges.b);
    }
    const Lanes size = splat(static_cast<std::uint32_t>(size_));
    for (std::size_t j = 0; j < pieces_; j += lane_count) {
      const EdgeLanes pieces = load_edges_at(brush.edges, j);
      const Lanes swap = and_not(pieces.a ^ pieces.b, equal32(pieces.tags, splat(1)));
      store_edges(first_piece_ + j, pieces.a ^ swap, pieces.b ^ swap);
      starts_ |= std::uint64_t{sign_bits(on_sides(pieces.a ^ swap, size))} << j;
      ends_ |= std::uint64_t{sign_bits(on_sides(pieces.b ^ swap, size))} << j;
    }
  }

  void store_edges(std::size_t i, Lanes a, Lanes b) {
    const Lanes normal = normals_of(a, b);
    store(&all_.a[i], a);
    store(&all_.b[i], b);
    store(&all_.normal[i], normal);
    store(&reach_[i], shift_right32(dot16(max16(normal, sub16(splat(0), normal)), splat(0x10001)), 1));
  }

  /// The pieces run in chains from side to side. Only a chain's ends were rounded, so only its first and last piece
  /// can keep the brush from being the intersection of its half-planes.
  bool check_chains() {
    bool convex = true;
    for (std::uint64_t rest = starts_ | ends_; rest != 0; rest &= rest - 1) {
      const int j = std::countr_zero(rest);
      const std::uint64_t self = std::uint64_t{1} << j;
      const Lanes normal = splat(piece_normals()[j]);
      const Lanes bound = add32(dot16(splat(from()[j]), normal), splat(1));
      std::uint64_t from_out = 0;
      std::uint64_t to_out = 0;
      for (std::size_t k = 0; k < pieces_; k += lane_count) {
        from_out |= std::uint64_t{sign_bits(sub32(dot16(load(from() + k), normal), bound))} << k;
        to_out |= std::uint64_t{sign_bits(sub32(dot16(load(to() + k), normal), bound))} << k;
      }
      convex &= (from_out & low_bits(pieces_)) == (self | (self & ~ends_) << 1U);
      convex &= (to_out & low_bits(pieces_)) == (self | (self & ~starts_) >> 1U);
    }
    return convex;
  }

  /// Sorts the ground's edges into those outside one half-plane, those inside all, and those to be looked at.
  bool cut_ground() {
    std::array<std::array<Lanes, 2>, most_pieces> planes;
    for (std::size_t j = 0; j < pieces_; ++j) {
      const Lanes normal = splat(piece_normals()[j]);
      planes[j] = {normal, dot16(splat(from()[j]), normal)};
    }
    const std::span<const ChunkEdge> edges = ground_.edges();
    for (std::size_t first = 0; first < edges.size(); first += 64) {
      const std::size_t count = std::min<std::size_t>(64, edges.size() - first);
      std::uint64_t outside = 0;
      std::uint64_t inside = 0;
      for (std::size_t i = 0; i < count; i += lane_count) {
        const Lanes a = load(&all_.a[first + i]);
        const Lanes b = load(&all_.b[first + i]);
        Lanes out = splat(0);
        Lanes in = splat(~0U);
        for (std::size_t j = 0; j < pieces_; ++j) {
          const auto& [normal, offset] = planes[j];
          const Lanes a_side = dot16(a, normal);
          const Lanes b_side = dot16(b, normal);
          out = out | (greater32(offset, a_side) & greater32(offset, b_side));
          in = in & greater32(a_side, offset) & greater32(b_side, offset);
        }
        outside |= std::uint64_t{sign_bits(out)} << i;
        inside |= std::uint64_t{sign_bits(in)} << i;
      }
      inside &= low_bits(count);
      for (std::uint64_t rest = ~(outside | inside) & low_bits(count); rest != 0; rest &= rest - 1) {
        if (!cut_edge(first + std::countr_zero(rest))) return false;
      }
      if (splice_.room() <= count) return false;
      for (std::uint64_t rest = inside; rest != 0; rest &= rest - 1) {
        const ChunkEdge& edge = edges[first + std::countr_zero(rest)];
        splice_.add(edge.a, edge.b, map_[edge.tag.left], map_[edge.tag.right], pack_tag(edge.tag) & 0xffff0000U);
      }
      splice_.drop(first, inside);
    }
    return true;
  }

  /// An edge that the half-planes did not settle.
  bool cut_edge(std::size_t index) {
    const Lanes a = splat(all_.a[index]);
    const Lanes b = splat(all_.b[index]);
    const Lanes normal = splat(all_.normal[index]);
    const auto apart = [](Lanes p, Lanes q) { return (p & q) | (sub32(splat(0), p) & sub32(splat(0), q)); };
    std::uint64_t missed = 0;
    std::uint64_t at_from = 0;
    std::uint64_t at_to = 0;
    for (std::size_t j = 0; j < pieces_; j += lane_count) {
      const Lanes p = load(from() + j);
      const Lanes q = load(to() + j);
      const Lanes across = load(piece_normals() + j);
      const Lanes misses = apart(dot16(sub16(a, p), across), dot16(sub16(b, p), across)) |
                           apart(dot16(sub16(p, a), normal), dot16(sub16(q, a), normal));
      missed |= std::uint64_t{sign_bits(misses)} << j;
      at_from |= std::uint64_t{sign_bits(equal32(p, a) | equal32(p, b))} << j;
      at_to |= std::uint64_t{sign_bits(equal32(q, a) | equal32(q, b))} << j;
    }
    const std::uint64_t met = low_bits(pieces_) & ~missed;
    if (met == 0) return true;
    if (splice_.room() < 3) return false;
    splice_.drop(index / 64 * 64, std::uint64_t{1} << (index % 64));
    touched_ |= at_from;
    const std::uint64_t crossed = met & ~(at_from | at_to);
    return crossed != 0 ? cross_edge(index, crossed) : touch_edge(index, at_from, at_to);
  }

  /// An edge that meets the brush's outline only at corners of both. The masks tell the pieces that start and that end
  /// there.
  bool touch_edge(std::size_t index, std::uint64_t at_from, std::uint64_t at_to) {
    const ChunkEdge& edge = ground_.edges()[index];
    std::array<MaterialId, 2> labels{map_[edge.tag.left], map_[edge.tag.right]};
    const std::array<MaterialId, 2> old{edge.tag.left, edge.tag.right};
    if (const std::uint64_t same = at_from & at_to; same != 0) {
      on_edges_ |= same;
      const std::size_t outer = from()[std::countr_zero(same)] == edge.a ? 1 : 0;
      labels[outer] = old[outer];
    } else {
      // It stays inside unless it leaves the half-plane of a piece at the corner, or runs on from one in a line.
      bool leads_out = false;
      for (const std::uint64_t pieces : {at_from != 0 ? at_from : at_to, at_to != 0 ? at_to : at_from}) {
        const Local p = from()[std::countr_zero(pieces)];
        const Local q = to()[std::countr_zero(pieces)];
        const std::int64_t side =
            orient(to_point(p), to_point(q), to_point(edge.a)) + orient(to_point(p), to_point(q), to_point(edge.b));
        if (side == 0 && std::max(p, q) != edge.a && std::min(p, q) != edge.b) return false;
        leads_out |= side <= 0;
      }
      corner_changes_[std::countr_zero(leads_out ? at_from : 0)] ^= static_cast<MaterialId>(old[0] ^ old[1]);
      labels = leads_out ? old : labels;
    }
    splice_.add(edge.a, edge.b, labels[0], labels[1], pack_tag(edge.tag) & 0xffff0000U);
    return true;
  }

  /// An edge that meets some pieces away from their corners.
  bool cross_edge(std::size_t index, std::uint64_t crossed) {
    const ChunkEdge& edge = ground_.edges()[index];
    const Point e = to_point(edge.a);
    const Point f = to_point(edge.b);
    std::array<Local, 2> within{edge.a, edge.b};
    bool bent = false;
    for (; crossed != 0; crossed &= crossed - 1) {
      const auto piece = static_cast<std::uint32_t>(std::countr_zero(crossed));
      const Point p = to_point(from()[piece]);
      const Point q = to_point(to()[piece]);
      const std::int64_t a_side = orient(p, q, e);
      const std::int64_t b_side = orient(p, q, f);
      if (a_side * b_side == 0 || orient(e, f, p) * orient(e, f, q) == 0) return false;
      const std::int64_t part = std::abs(a_side);
      const std::int64_t whole = part + std::abs(b_side);
      const Point at = e + Point{static_cast<std::int32_t>(round_div((f.x - e.x) * part, whole)),
                                 static_cast<std::int32_t>(round_div((f.y - e.y) * part, whole))};
      if (crossing_count_ == most_crossings || !is_lone(to_local(at), index, first_piece_ + piece)) return false;
      bent |= orient(e, f, at) != 0;
      within[a_side < 0 ? 0 : 1] = to_local(at);
      bent_ |= std::uint64_t{orient(p, q, at) != 0} << piece;
      crossings_[crossing_count_++] = {(std::int64_t{piece} << 32U) + dot(at - p, q - p), to_local(at), piece,
                                       static_cast<std::uint32_t>(edge.tag.left ^ edge.tag.right)};
    }
    const std::uint32_t history = pack_tag({0, 0, worn(edge.tag.wear, bent), edge.tag.error});
    splice_.add(edge.a, within[0], edge.tag.left, edge.tag.right, history);
    splice_.add(within[0], within[1], map_[edge.tag.left], map_[edge.tag.right], history);
    splice_.add(within[1], edge.b, edge.tag.left, edge.tag.right, history);
    return true;
  }

  /// Whether two edges can be led through their crossing with no effect on any other, or from any other.
  [[nodiscard]] bool is_lone(Local at, std::size_t edge, std::size_t piece) const {
    const std::array<Local, 4> ends{all_.a[edge], all_.b[edge], all_.a[piece], all_.b[piece]};
    const Lanes point = splat(at);
    if (on_side(at, size_) || sign_bits(equal32(point, load(ends.data()))) != 0) return false;

    const PinTest pins_edge(ends[0], ends[1], all_.normal[edge], reach_[edge]);
    const PinTest pins_piece(ends[2], ends[3], all_.normal[piece], reach_[piece]);
    const auto misses = [&](std::size_t i) {
      const Lanes side = dot16(sub16(point, load(&all_.a[i])), load(&all_.normal[i]));
      return greater32(side, load(&reach_[i])) | greater32(sub32(splat(0), load(&reach_[i])), side);
    };
    const std::size_t end = first_piece_ + pieces_;
    Lanes pins = splat(0);
    Lanes near = splat(0);
    for (std::size_t i = 0; i < end; i += lane_count) {
      const Lanes a = load(&all_.a[i]);
      const Lanes b = load(&all_.b[i]);
      pins = pins | pins_edge(a) | pins_edge(b) | pins_piece(a) | pins_piece(b);
      near = add32(near, add32(misses(i), splat(1)));
    }
    if (sign_bits(pins) != 0) return false;
    if (sum_of(near) == 2) return true;

    // A third line passes by. That matters if its edge does too, or may now go straight on into one of the two.
    bool lone = true;
    for_each_lane(
        end, [&](std::size_t i) { return misses(i) ^ splat(~0U); },
        [&](std::size_t i) {
          const Lanes a = splat(all_.a[i]);
          const Lanes b = splat(all_.b[i]);
          const Lanes beyond = greater16(min16(a, b), point) | greater16(point, max16(a, b));
          const Lanes theirs = load(ends.data());
          const Lanes harm = equal32(beyond, splat(0)) | equal32(a, theirs) | equal32(b, theirs);
          lone &= i == edge || i == piece || sign_bits(harm) == 0;
        });
    return lone;
  }

  /// The material along the side that leads away from the brush where a chain starts.
  [[nodiscard]] MaterialId material_on_side(Local start) const {
    const Point p = to_point(start);
    const bool forwards = (p.y == 0) | ((p.x == size_) & (p.y != size_));
    const bool along_x = forwards ? p.x != size_ : p.x != 0;
    const auto side = static_cast<Side>((along_x ? 2 : 0) + (along_x == forwards ? 0 : 1));
    const std::int32_t along = (along_x ? p.x : p.y) - (forwards ? 0 : 1);
    std::uint32_t material = 0;
    for (const Run run : ground_.runs(side)) material = run.start <= along ? run.material : material;
    return static_cast<MaterialId>(material);
  }

  /// The material outside the last piece of a closed ring, worked back from a corner that is not on the outline.
  [[nodiscard]] std::uint32_t material_before_ring() const {
    const auto clear = static_cast<std::uint32_t>(std::countr_one(touched_));
    std::uint32_t material = material_at(ground_, to_point(from()[clear]));
    for (std::size_t j = 0; j < clear; ++j) material ^= corner_changes_[j];
    for (std::size_t i = 0; i < crossing_count_; ++i)
      material ^= crossings_[i].piece < clear ? crossings_[i].change : 0;
    return material;
  }

  /// Follows the brush's outline, which becomes an edge wherever the ground under it changes.
  bool cut_brush() {
    if (splice_.room() <= pieces_ + crossing_count_) return false;
    std::array<Crossing, most_crossings + 1> sorted;
    for (std::size_t i = 0; i < crossing_count_; ++i) {
      std::size_t place = 0;
      for (std::size_t k = 0; k < crossing_count_; ++k) place += crossings_[k].order < crossings_[i].order ? 1 : 0;
      sorted[place] = crossings_[i];
    }
    sorted[crossing_count_].piece = most_pieces;

    const Crossing* next = sorted.data();
    std::uint32_t material = 0;
    if ((starts_ & 1U) == 0 && pieces_ != 0) {
      if (starts_ != 0 || touched_ == low_bits(pieces_)) return false;
      material = material_before_ring();
    }
    for (std::uint64_t rest = starts_; rest != 0; rest &= rest - 1) {
      corner_changes_[std::countr_zero(rest)] ^= material_on_side(from()[std::countr_zero(rest)]);
    }
    for (std::size_t j = 0; j < pieces_; ++j) {
      material = (material & (static_cast<std::uint32_t>(starts_ >> j & 1U) - 1)) ^ corner_changes_[j];
      Local start = (on_edges_ >> j & 1U) != 0 ? to()[j] : from()[j];
      const std::uint32_t history = pack_tag({0, 0, worn(0, (bent_ >> j & 1U) != 0)});
      for (; next->piece == j; ++next) {
        splice_.add(std::exchange(start, next->at), next->at, map_[material], material, history);
        material ^= next->change;
      }
      splice_.add(start, to()[j], map_[material], material, history);
    }
    return true;
  }

  const Chunk& ground_;
  const MaterialMap& map_;
  std::int32_t size_;
  std::size_t first_piece_;
  std::size_t pieces_;
  std::uint64_t starts_ = 0;    ///< The pieces that start a chain.
  std::uint64_t ends_ = 0;      ///< Those that end one.
  std::uint64_t bent_ = 0;      ///< Those that rounding bends.
  std::uint64_t touched_ = 0;   ///< Those that start at a vertex of the ground.
  std::uint64_t on_edges_ = 0;  ///< Those that are edges of the ground already.
  /// How the material outside the brush changes where each piece starts, by xor. The last entry is never read.
  std::array<MaterialId, most_pieces + 1> corner_changes_{};
  /// The ground's edges, then from `first_piece_` the brush's, each directed so that the brush is on its left.
  EdgeColumns<Splice::most_old + most_pieces> all_;
  /// How far from 0 `orient` can be for an edge and a pixel that it passes through.
  alignas(16) decltype(all_)::Column reach_;
  std::array<Crossing, most_crossings> crossings_;
  std::size_t crossing_count_ = 0;
  Splice splice_;
};

}  // namespace

CutOutcome convex_cut(const Chunk& ground, Layer brush, const MaterialMap& map, std::int32_t size,
                      Array<ChunkEdge>& out) {
  if (ground.edge_count > Splice::most_old || brush.edges.size() > most_pieces) return CutOutcome::declined;
  Cut cut(ground, brush, map, size);
  return cut.run() ? cut.write(out) : CutOutcome::declined;
}

}  // namespace karst::detail
