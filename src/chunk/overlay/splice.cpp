#include "chunk/overlay/splice.hpp"

namespace karst::detail {
namespace {

/// Counts the edges that come before each of four in sweep order. Each of the four fills all lanes of its vectors.
struct Counters {
  Counters(const Local* a, const Local* b) {
    for (std::size_t k = 0; k < lane_count; ++k) {
      start[k] = splat(a[k]);
      run[k] = sub16(splat(b[k]), start[k]);
      before[k] = splat(0);
    }
  }

  /// Counts four others for edge k, and returns how far it turns left from each.
  Lanes count(std::size_t k, Lanes starts, Lanes normals) {
    // Another edge comes first if its start is less, or is the same and edge k turns left from it. A comparison gives
    // -1 for true. So subtracting the inner one turns "less" into "less or equal", and subtracting the outer one
    // counts.
    const Lanes turn = dot16(run[k], normals);
    before[k] = sub32(before[k], greater32(sub32(start[k], greater32(turn, splat(0))), starts));
    return turn;
  }

  std::array<Lanes, lane_count> start;
  std::array<Lanes, lane_count> run;
  std::array<Lanes, lane_count> before;
};

}  // namespace

void Splice::turn_forwards(Column& normals) {
  store(&starts_[count_], splat(nowhere - 1));
  store(&ends_[count_], splat(nowhere));
  store(&tags_[count_], splat(0));
  for (std::size_t i = 0, count = count_; i < count; i += lane_count) {
    const Lanes from = load(&starts_[i]);
    const Lanes to = load(&ends_[i]);
    const Lanes tags = load(&tags_[i]);
    // Xor with the difference of two values exchanges them. The product copies a byte into the one above it.
    const Lanes backwards = greater32(from, to);
    const Lanes swap_ends = (from ^ to) & backwards;
    const Lanes swap_labels = (tags ^ shift_right32(tags, 8)) & backwards & splat(0xffU);
    store(&starts_[i], from ^ swap_ends);
    store(&ends_[i], to ^ swap_ends);
    store(&tags_[i], tags ^ dot16(swap_labels, splat(0x101U)));
    store(&normals[i], normals_of(from ^ swap_ends, to ^ swap_ends));
  }
}

Splice::Outcome Splice::write(std::span<const ChunkEdge> old, const OldColumns& columns, ChunkEdge* out) {
  // A dropped edge counts as one that comes after all others.
  alignas(16) std::array<Local, most_old> kept_starts;
  for (std::size_t i = 0; i < old.size(); i += lane_count) {
    const Lanes gone = lanes_of_bits(static_cast<unsigned>(dropped_[i / 64] >> (i % 64)));
    store(&kept_starts[i], load(&columns.a[i]) | (gone & splat(nowhere)));
  }
  const std::size_t count = count_;
  alignas(16) Column normals;
  turn_forwards(normals);

  // A fresh edge's place is the number of edges, old and fresh, that come before it.
  alignas(16) std::array<std::uint32_t, most_fresh> places;
  Lanes straight = splat(0);
  for (std::size_t first = 0; first < count; first += lane_count) {
    Counters four(&starts_[first], &ends_[first]);
    for (std::size_t i = 0; i < old.size(); i += lane_count) {
      for (std::size_t k = 0; k < lane_count; ++k) four.count(k, load(&kept_starts[i]), load(&columns.normal[i]));
    }
    for (std::size_t i = 0; i < count; i += lane_count) {
      for (std::size_t k = 0; k < lane_count; ++k) {
        const Lanes turn = four.count(k, load(&starts_[i]), load(&normals[i]));
        // Zero where an edge ends at the start of edge k, and there is no turn between them.
        straight = straight | equal32(turn | (load(&ends_[i]) ^ four.start[k]), splat(0));
      }
    }
    store(&places[first], sums_of(four.before));
  }

  std::array<std::uint64_t, (most_old + most_fresh) / 64 + 1> taken{};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t place = places[i];
    out[place] = {starts_[i], ends_[i], unpack_tag(tags_[i])};
    taken[place / 64] |= std::uint64_t{1} << (place % 64);
  }

  // The old edges that stay go, in order, to the places that are left.
  std::size_t word = 0;
  std::uint64_t vacant = ~taken[0];
  for (std::size_t first = 0; first < old.size(); first += 64) {
    for (std::uint64_t kept = ~dropped_[first / 64] & low_bits(old.size() - first); kept != 0; kept &= kept - 1) {
      while (vacant == 0) vacant = ~taken[++word];
      out[64 * word + std::countr_zero(vacant)] = old[first + std::countr_zero(kept)];
      vacant &= vacant - 1;
    }
  }
  return {old.size() - dropped_count_ + count, sign_bits(straight) != 0};
}

EdgeDifference Splice::write_difference(std::span<const ChunkEdge> old, ChunkEdge* out) const {
  const EdgeDifference difference{{out, dropped_count_}, {out + dropped_count_, count_}};
  for (std::size_t first = 0; first < old.size(); first += 64) {
    for (std::uint64_t rest = dropped_[first / 64]; rest != 0; rest &= rest - 1)
      *out++ = old[first + std::countr_zero(rest)];
  }
  for (std::size_t i = 0; i < count_; ++i) *out++ = {starts_[i], ends_[i], unpack_tag(tags_[i])};
  return difference;
}

}  // namespace karst::detail
