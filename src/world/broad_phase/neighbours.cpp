#include "world/broad_phase/neighbours.hpp"

#include "query/spatial/boxes.hpp"

namespace karst::detail {
namespace {

/// Longer claims would cost more in pairs than they save in sweeps.
constexpr std::int32_t max_horizon = 11;
/// For that reason too, a claim reaches ahead by no more than so many sizes.
constexpr std::int64_t sizes_claimed = 4;
/// It allows for a change of course by 1/16 of the way.
constexpr int swerve_bits = 4;

Box claim_of(const Proxy& proxy, std::int64_t horizon) {
  if (proxy.bounds.empty()) return {};
  const Point way = way_ahead(proxy.position - proxy.previous_position, horizon, sizes_claimed * extent(proxy.bounds));
  const std::int32_t swerve = std::max(std::abs(way.x), std::abs(way.y)) >> swerve_bits;
  const Box room = grown(proxy.bounds, swerve);
  return common(joined(lanes_of(room), lanes_of(moved(room, way))), world_box);
}

}  // namespace

bool Neighbours::update(std::span<const Proxy> proxies, StripSweep& sweep) {
  // Fewer slots come only from a restore. The list may then name some that are gone.
  const bool usable = !claims_.empty() && claims_.size() <= proxies.size();
  if (!bounds_.resize_for_overwrite(proxies.size()) || !strays_.resize_for_overwrite(proxies.size()) ||
      !claims_.resize(proxies.size())) {
    claims_.clear();
    return false;
  }
  const SweptBox* const claims = claims_.data();
  Box* const bounds = bounds_.data();
  std::uint32_t* stray = strays_.data();
  for (std::uint32_t index = 0; index < proxies.size(); ++index) {
    const Proxy& proxy = proxies[index];
    const Lanes own = lanes_of(proxy.bounds);
    bounds[index] = std::bit_cast<Box>(inward(own));
    const bool keeps_claim =
        sign_bits(beyond(own, lanes_of(claims[index].box))) == 0 &&
        std::bit_cast<std::uint64_t>(proxy.filter) == std::bit_cast<std::uint64_t>(claims[index].filter);
    if (!keeps_claim && !proxy.bounds.empty()) *stray++ = index;
  }
  strays_.truncate(static_cast<std::size_t>(stray - strays_.data()));
  searches_ += strays_.size();
  if (!usable || searches_ > proxies.size() / sweeps_per_search) return renew(proxies, sweep);
  age_ = std::min(age_ + 1, max_horizon + 1);
  return true;
}

bool Neighbours::renew(std::span<const Proxy> proxies, StripSweep& sweep) {
  if (age_ > horizon_) {
    horizon_ = std::min(4 * horizon_ + 3, max_horizon);
  } else if (age_ <= (horizon_ + 1) / 2) {
    horizon_ /= 2;
  }
  age_ = 1;
  searches_ = 0;
  strays_.clear();
  pairs_.clear();
  std::transform(proxies.begin(), proxies.end(), claims_.begin(), [horizon = horizon_](const Proxy& proxy) {
    return SweptBox{claim_of(proxy, horizon), proxy.filter};
  });
  if (sweep.find_pairs(claims_, pairs_) && sort_pairs(pairs_, spare_, claims_.size())) return true;
  claims_.clear();
  return false;
}

bool Neighbours::meeting(Array<IndexPair>& out) const {
  if (!out.resize_for_overwrite(pairs_.size())) return false;
  IndexPair* next = out.data();
  const Box* const bounds = bounds_.data();
  for (const IndexPair pair : pairs_) {
    const Box& first = bounds[first_of(pair)];
    *next = pair;
    // Each pair is written, and kept only by moving on, which needs no branch. The bounds are stored in the `inward`
    // form of box_lanes.hpp; swapping the corners of that and inverting all bits gives the `outward` form.
    next += meets(lanes_of(bounds[second_of(pair)]), load_pairs(&first.max, &first.min) ^ splat(UINT32_MAX));
  }
  out.truncate(static_cast<std::size_t>(next - out.data()));
  return true;
}

}  // namespace karst::detail
