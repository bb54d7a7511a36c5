#include "world/broad_phase/strip_sweep.hpp"

#include <numeric>

#include "query/spatial/boxes.hpp"

namespace karst::detail {
namespace {

// A box has a key for each strip that it reaches. From the top bit down, a key holds:
//
//   0 | strip | column of the box's least x | starts_here | index of the box
//
// The strip and the column are its *place*, which the keys are sorted by, and the rest is its *payload*.
constexpr int index_bits = 25;
/// Set in the key of a box's first strip. Two boxes may share several strips, and are paired only in the one where the
/// later of them starts.
constexpr std::uint64_t starts_here = std::uint64_t{1} << index_bits;
constexpr int payload_bits = index_bits + 1;
constexpr std::uint64_t payload_mask = (std::uint64_t{1} << payload_bits) - 1;
/// The top bit stays clear, so that a key of all ones ends the sweep.
constexpr int place_bits = 63 - payload_bits;

/// The heights of a rank differ by up to 2^6, and the greatest is two strips. In the rank of the median box, a strip is
/// 2 to 4 times as high as that. It is sorted by columns of 1/64 of its height.
constexpr int rank_bits = 6;
constexpr int most_over_median_bits = 2;
constexpr std::uint32_t max_strips = 3;
constexpr int strip_over_column_bits = 6;
/// So few boxes are quicker to test against all than to sort.
constexpr std::size_t few_boxes = 12;

int bits_of(std::int32_t value) { return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(value))); }
int height_bits(const Box& box) { return bits_of(box.max.y - box.min.y); }
std::uint32_t index_of(std::uint64_t key) { return static_cast<std::uint32_t>(key % starts_here); }

}  // namespace

/// The boxes whose heights take more than `top - rank_bits` bits and at most `top`, and the grid that they are sorted
/// on.
struct StripSweep::Rank {
  int top;
  Point origin;
  int strip_shift;
  int column_shift;
  int column_bits;
  /// Where the key has no room for all strips, distant ones share a number. That costs tests but loses no pair.
  int strip_bits;

  Rank(int top_bits, const Box& whole)
      : top(top_bits),
        origin(whole.min),
        strip_shift(std::clamp(top - 1, 0, 30)),
        column_shift(std::max(0, strip_shift - strip_over_column_bits)),
        column_bits(bits_of((whole.max.x - whole.min.x) >> column_shift)),
        strip_bits(std::min(bits_of((whole.max.y - whole.min.y) >> strip_shift), place_bits - column_bits)) {}

  [[nodiscard]] bool takes(const Box& box) const { return !box.empty() && height_bits(box) <= top; }
  /// Whether a box that it `takes` is of this very rank, and not of a lower one.
  [[nodiscard]] bool owns(const Box& box) const { return height_bits(box) > top - rank_bits; }
  [[nodiscard]] std::uint32_t strip(std::int32_t y) const { return (y - origin.y) >> strip_shift; }
  [[nodiscard]] std::uint64_t column(std::int32_t x) const {
    return std::uint64_t{static_cast<std::uint32_t>(x - origin.x) >> column_shift} << payload_bits;
  }
};

bool StripSweep::find_pairs(std::span<const SweptBox> boxes, Array<IndexPair>& pairs) {
  constexpr int most_bits = 30;
  std::array<std::size_t, most_bits + 1> by_height{};
  Box whole;
  for (const SweptBox& swept : boxes) {
    if (swept.box.empty()) continue;
    whole = joined(whole, swept.box);
    ++by_height[height_bits(swept.box)];
  }
  std::partial_sum(by_height.begin(), by_height.end(), by_height.begin());
  const auto up_to = [&](int bits) { return bits < 0 ? 0 : by_height[std::min(bits, most_bits)]; };
  int median = 0;
  while (2 * up_to(median) < up_to(most_bits)) ++median;

  for (int top = (median + most_over_median_bits) % rank_bits; top - rank_bits < most_bits; top += rank_bits) {
    const std::size_t count = up_to(top) - up_to(top - rank_bits);
    if (count == 0) continue;
    const Rank rank(top, whole);
    if (count <= few_boxes ? !test_all(boxes, rank, pairs)
                           : !make_keys(boxes, rank) || !gather_entries(boxes, rank) || !sweep(rank, pairs))
      return false;
  }
  return true;
}

bool StripSweep::test_all(std::span<const SweptBox> boxes, const Rank& rank, Array<IndexPair>& pairs) {
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    if (!rank.takes(boxes[i].box) || !rank.owns(boxes[i].box)) continue;
    const Lanes own = outward(boxes[i].box);
    for (std::uint32_t j = 0; j < boxes.size(); ++j) {
      const Box& other = boxes[j].box;
      if (meets(inward(lanes_of(other)), own) == 0 || !rank.takes(other) || (j <= i && rank.owns(other))) continue;
      if (boxes[i].filter.interacts_with(boxes[j].filter) && !pairs.push_back(pair_of(i, j))) return false;
    }
  }
  return true;
}

bool StripSweep::make_keys(std::span<const SweptBox> boxes, const Rank& rank) {
  if (!keys_.resize_for_overwrite(max_strips * boxes.size())) return false;
  const std::uint64_t strip_mask = (std::uint64_t{1} << rank.strip_bits) - 1;
  const int strip_position = payload_bits + rank.column_bits;
  std::uint64_t* out = keys_.data();
  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    const Box box = boxes[index].box;
    if (!rank.takes(box)) continue;
    const std::uint32_t first = rank.strip(box.min.y);
    const std::uint64_t rest = rank.column(box.min.x) | index;
    // Writing all and keeping some avoids a branch that cannot be predicted.
    for (std::uint32_t i = 0; i < max_strips; ++i) out[i] = ((first + i) & strip_mask) << strip_position | rest;
    out[0] |= starts_here;
    out += rank.strip(box.max.y) - first + 1;
  }
  keys_.truncate(static_cast<std::size_t>(out - keys_.data()));
  return radix_sort(keys_, spare_, payload_bits, strip_position + rank.strip_bits);
}

bool StripSweep::gather_entries(std::span<const SweptBox> boxes, const Rank& rank) {
  own_.clear();
  lower_.clear();
  for (const std::uint64_t key : keys_) {
    const SweptBox& swept = boxes[index_of(key)];
    if (!(rank.owns(swept.box) ? own_ : lower_).push_back({swept.box, swept.filter, key})) return false;
  }
  // Each list ends with a default entry, whose key of all ones stops every scan.
  return own_.push_back({}) && lower_.push_back({});
}

bool StripSweep::sweep(const Rank& rank, Array<IndexPair>& pairs) const {
  const std::uint64_t strip_mask = UINT64_MAX << (payload_bits + rank.column_bits);
  const std::size_t most = keys_.size();
  std::size_t count = pairs.size();
  // Tests an entry against those from `next` on that start before its end.
  const auto scan = [&](const Entry a, const Entry* next) {
    const std::uint64_t last_key = (a.key & strip_mask) | rank.column(a.box.max.x) | payload_mask;
    const Lanes own = outward(a.box);
    IndexPair* out = pairs.data() + count;
    for (; next->key <= last_key; ++next) {
      // Both payloads are written, and kept only if the boxes meet, either starts in this strip (the shift brings
      // `starts_here` to bit 0), and the filters agree. The end of `sweep` cuts them down to indices.
      *out = a.key << 32U | (next->key & payload_mask);
      out += meets(inward(lanes_of(next->box)), own) & (a.key | next->key) >> index_bits &
             (a.filter.interacts_with(next->filter) ? 1U : 0U);
    }
    count = static_cast<std::size_t>(out - pairs.data());
  };
  const std::size_t first_new = count;
  const Entry* own = own_.data();
  const Entry* lower = lower_.data();
  for (std::size_t left = most; left > 0; --left) {
    if (pairs.size() < count + most && !pairs.resize_for_overwrite(count + 2 * most)) return false;
    if (lower->key < own->key) {
      scan(*lower++, own);
      continue;
    }
    scan(*own, own + 1);
    if (lower->key != UINT64_MAX) scan(*own, lower);
    ++own;
  }
  pairs.truncate(count);
  for (IndexPair& pair : std::span(pairs).subspan(first_new)) pair = pair_of(index_of(pair >> 32U), index_of(pair));
  return true;
}

}  // namespace karst::detail
