#include "chunk/overlay/splice.hpp"

namespace karst::detail {
namespace {

/// Four edges, each in all lanes, and how many others come before each.
struct Counters {
  Counters(const Local* a, const Local* b) {
    for (std::size_t k = 0; k < lane_count; ++k) {
      start[k] = splat(a[k]);
      run[k] = sub16(splat(b[k]), start[k]);
      before[k] = splat(0);
    }
  }
  /// An edge with the same start comes first if edge k turns left from it. Returns the turns.
  Lanes count(std::size_t k, Lanes starts, Lanes normals) {
    const Lanes turn = dot16(run[k], normals);
    before[k] = sub32(before[k], greater32(sub32(start[k], greater32(turn, splat(0))), starts));
    return turn;
  }

  std::array<Lanes, lane_count> start;
  std::array<Lanes, lane_count> run;
  std::array<Lanes, lane_count> before;
};

}  // namespace

Splice::Outcome Splice::write(std::span<const ChunkEdge> old, const Local* starts, const std::uint32_t* normals,
                              ChunkEdge* out) {
  // A dropped edge counts as one that comes after all others.
  alignas(16) std::array<Local, most_old> kept_starts;
  for (std::size_t i = 0; i < old.size(); i += lane_count) {
    const Lanes gone = lanes_of_bits(static_cast<unsigned>(dropped_[i / 64] >> (i % 64)));
    store(&kept_starts[i], load(starts + i) | (gone & splat(nowhere)));
  }
  const std::size_t count = count_;
  store(&fresh_.a[count], splat(nowhere));
  store(&fresh_.b[count], splat(nowhere - 1));
  for (std::size_t i = 0; i < count; i += lane_count) {
    store(&fresh_.normal[i], normals_of(load(&fresh_.a[i]), load(&fresh_.b[i])));
  }

  alignas(16) std::array<std::uint32_t, most_fresh> places;
  Lanes straight = splat(0);
  for (std::size_t first = 0; first < count; first += lane_count) {
    Counters four(&fresh_.a[first], &fresh_.b[first]);
    for (std::size_t i = 0; i < old.size(); i += lane_count) {
      for (std::size_t k = 0; k < lane_count; ++k) four.count(k, load(&kept_starts[i]), load(normals + i));
    }
    for (std::size_t i = 0; i < count; i += lane_count) {
      for (std::size_t k = 0; k < lane_count; ++k) {
        const Lanes turn = four.count(k, load(&fresh_.a[i]), load(&fresh_.normal[i]));
        straight = straight | equal32(turn | (load(&fresh_.b[i]) ^ four.start[k]), splat(0));
      }
    }
    store(&places[first], sums_of(four.before));
  }

  std::array<std::uint64_t, (most_old + most_fresh) / 64 + 1> taken{};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t place = places[i];
    out[place] = {fresh_.a[i], fresh_.b[i], unpack_tag(tags_[i])};
    taken[place / 64] |= std::uint64_t{1} << (place % 64);
  }

  std::size_t total = count;
  std::size_t word = 0;
  std::uint64_t vacant = ~taken[0];
  for (std::size_t first = 0; first < old.size(); first += 64) {
    for (std::uint64_t kept = ~dropped_[first / 64] & low_bits(old.size() - first); kept != 0; kept &= kept - 1) {
      while (vacant == 0) vacant = ~taken[++word];
      out[64 * word + std::countr_zero(vacant)] = old[first + std::countr_zero(kept)];
      vacant &= vacant - 1;
      ++total;
    }
  }
  return {total, sign_bits(straight) != 0};
}

}  // namespace karst::detail
