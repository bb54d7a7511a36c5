// Nearly every part keeps an edge, or a stretch of the chunk's side. Only the rest are tested for overlap.
#include "islands/loose/part_match.hpp"

namespace karst::detail {

bool PartMatch::start(const ChunkParts& before, const ChunkParts& after, std::int32_t size, const Box& reach,
                      bool may_add) {
  constexpr std::size_t merged_edges_per_step = 64;
  steps_ += static_cast<std::int64_t>(before.edges().size() / merged_edges_per_step);
  assert(!is_pairing());
  before_ = &before;
  after_ = &after;
  size_ = size;
  next_ = end_ = 0;
  pairs.clear();
  if (!before_fates.assign(before.count(), {}) || !after_fates.assign(after.count(), {})) return false;
  // All that is left of a lone part comes from it, so the first sign that it was touched settles everything.
  has_one_source_ = before.count() == 1 && !may_add;
  for (std::uint32_t part = 0; has_one_source_ && part < after.count(); ++part) {
    if (!pair(0, part)) return false;
  }
  if (!match_edges({before, 0, before.first_run(low_x)}, {after, 0, after.first_run(low_x)}, reach)) return false;
  for (const Side side : all_sides) {
    if (is_settled()) return true;
    const Stretch old_runs{before, before.first_run(side), before.first_run(side + 1)};
    const Stretch new_runs{after, after.first_run(side), after.first_run(side + 1)};
    if (!match_edges(old_runs, new_runs, reach) || !match_runs(old_runs, new_runs)) return false;
  }
  if (before.count() > 0 && after.count() > 0) end_ = after.count() + (may_add ? before.count() : 0);
  skip_paired();
  return true;
}

bool PartMatch::pair_next() {
  const bool is_old = next_ >= after_->count();
  if (!pair_by_overlap(is_old ? next_ - after_->count() : next_, is_old)) return false;
  if (is_pairing()) return true;
  ++next_;
  skip_paired();
  return true;
}

void PartMatch::skip_paired() {
  const std::uint32_t new_parts = after_->count();
  while (next_ < end_ && (next_ < new_parts ? after_fates[next_] : before_fates[next_ - new_parts]).paired) ++next_;
}

inline bool PartMatch::pair(std::uint32_t before, std::uint32_t after) {
  if (!pairs.empty() && pairs.back().before == before && pairs.back().after == after) return true;
  before_fates[before].paired = after_fates[after].paired = true;
  return pairs.push_back({before, after});
}

/// Merges two lists in sweep order.
bool PartMatch::match_edges(Stretch before, Stretch after, const Box& reach) {
  const auto pass_unmatched = [&reach](Stretch& list, Array<Fate>& fates) {
    fates[list.part()].touched |= bounds_meet(list.edge(), reach);
    ++list.next;
  };
  while (!before.done() && !after.done()) {
    if (is_settled()) return true;
    const ChunkEdge& old_edge = before.edge();
    const ChunkEdge& new_edge = after.edge();
    if (old_edge.a == new_edge.a && old_edge.b == new_edge.b && old_edge.tag.left == new_edge.tag.left &&
        old_edge.tag.right == new_edge.tag.right) {
      if (!pair(before.part(), after.part())) return false;
      ++before.next;
      ++after.next;
    } else if (old_edge.a != new_edge.a ? old_edge.a < new_edge.a
                                        : SweepOrder()(old_edge.at(Point()), new_edge.at(Point()))) {
      pass_unmatched(before, before_fates);
    } else {
      pass_unmatched(after, after_fates);
    }
  }
  while (!before.done()) pass_unmatched(before, before_fates);
  while (!after.done()) pass_unmatched(after, after_fates);
  return true;
}

/// Pairs the parts whose runs along one side share a length.
bool PartMatch::match_runs(Stretch before, Stretch after) {
  while (!before.done() && !after.done()) {
    const bool overlap = before.edge().a < after.edge().b && after.edge().a < before.edge().b;
    if (overlap && !pair(before.part(), after.part())) return false;
    ++(before.edge().b < after.edge().b ? before : after).next;
  }
  return true;
}

bool PartMatch::pair_by_overlap(std::uint32_t part, bool is_old) {
  const ChunkParts& other = is_old ? *after_ : *before_;
  if (!is_pairing() &&
      !(touching_.assign(other.count(), 0) && contact_.focus(is_old ? *before_ : *after_, part, size_)))
    return false;
  if (!contact_.mark_more(other, touching_)) return false;
  if (is_pairing()) return true;
  for (std::uint32_t met = 0; met < other.count(); ++met) {
    if (touching_[met] != 0 && !(is_old ? pair(part, met) : pair(met, part))) return false;
  }
  return true;
}

}  // namespace karst::detail
