#include "mover/straight/whole_edges.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <utility>

#include "core/hash.hpp"

namespace karst::detail {
namespace {

/// A vertex is left out if it is within this many half units of the edge that takes its place. One cut rounds by half a
/// unit, and so does each bend since. They seldom all err the same way.
constexpr int most_slack = 3;
/// Once left out, it may come to lie this far off as its neighbours are left out too.
constexpr int most_drift = most_slack + 1;
/// A joint that is further off the line through its neighbours is a corner. They may be off to the other side.
constexpr int sure_corner = most_slack + 2;
/// Fits are compared in these parts of a unit.
constexpr int fit_scale = 256;
/// A longer chain is left as it is.
constexpr std::size_t longest_chain = 256;
/// Pieces that run along an axis for this long belong to no slope, and are followed only this far beyond the box.
constexpr std::int32_t flush_reach = 32 * units_per_pixel;
/// Ground that rises by less is taken for no slope if it has a level piece of a pixel or more. It is a low step.
constexpr std::int32_t least_rise = most_slack + 2;

std::int64_t taxicab_length(Point way) { return std::int64_t{std::abs(way.x)} + std::abs(way.y); }

/// Whether a way is level or upright, and at least so long.
bool is_flush(Point way, std::int32_t length) { return (way.x == 0 || way.y == 0) && taxicab_length(way) >= length; }

std::size_t hash_of(Point p) { return static_cast<std::size_t>(mix(pack(p.x, p.y))); }

}  // namespace

template <class Visit>
void Straightener::for_each_piece(const Box& box, Visit&& visit) const {
  TerrainSolid(*terrain_).for_each_border(FixedRegion{box, box.min}, [&](const Edge& edge) {
    if (edge.tag.right == no_material) visit(Piece{edge.a, edge.b, edge.tag.left, edge.tag.wear});
    if (edge.tag.left == no_material) visit(Piece{edge.b, edge.a, edge.tag.right, edge.tag.wear});
    return true;
  });
}

/// Says whether there was memory.
bool Straightener::list_pieces() {
  bool has_memory = true;
  pieces_.clear();
  by_ends_.clear();
  for_each_piece(box_, [&](const Piece& piece) { has_memory = has_memory && pieces_.push_back(piece); });
  if (!has_memory || !by_ends_.resize(std::bit_ceil(4 * pieces_.size()))) return false;
  const std::size_t mask = by_ends_.size() - 1;
  for (Piece& piece : pieces_) {
    for (const Point end : {piece.from, piece.to}) {
      std::size_t i = hash_of(end);
      while (by_ends_[i & mask]) ++i;
      by_ends_[i & mask] = &piece;
    }
  }
  return true;
}

/// Calls visit(Piece&) for each listed piece that has an end at a joint, perhaps twice, and for a few others.
template <class Visit>
void Straightener::for_each_listed_at(Point joint, Visit&& visit) {
  const std::size_t mask = by_ends_.size() - 1;
  for (std::size_t i = hash_of(joint); by_ends_[i & mask]; ++i) visit(*by_ends_[i & mask]);
}

/// How much a joint looks like a cut, as the misfit that it is worth to be rid of it. A cut lies on a seam or where a
/// paint ends, and wears both its pieces. Hardly any falls on a whole pixel, and many corners do.
int Straightener::suspicion_of(const Piece& before, const Piece& after) const {
  const Point joint = after.from;
  if (joint.x % units_per_pixel == 0 && joint.y % units_per_pixel == 0) return -fit_scale;
  const std::int32_t within_chunk = state_->chunk_size() - 1;
  const bool is_on_seam = (joint.x & within_chunk) == 0 || (joint.y & within_chunk) == 0;
  const int marks = before.material != after.material ? 4 : is_on_seam ? 1 : 0;
  return (marks + std::min(before.wear, after.wear)) * fit_scale / 2;
}

bool Straightener::may_be_cut(const Piece& before, const Piece& after) const {
  if (state_->hazards.contains(before.material) != state_->hazards.contains(after.material)) return false;
  return passes_near(before.from, after.to, after.from, sure_corner);
}

/// The piece that comes after or before another, if their joint may be a cut. Where outlines touch, it is not.
std::optional<Straightener::Piece> Straightener::piece_beyond(const Piece& piece, bool forwards) {
  const Point joint = forwards ? piece.to : piece.from;
  std::optional<Piece> next;
  bool is_only = true;
  const auto consider = [&](const Piece& other) {
    if ((forwards ? other.from : other.to) != joint) return;
    is_only = is_only && (!next || next->is_same(other));
    next = other;
  };
  if (box_.contains(joint)) {
    for_each_listed_at(joint, consider);
  } else {
    for_each_piece({joint, joint}, consider);
  }
  if (!next || !is_only || !(forwards ? may_be_cut(piece, *next) : may_be_cut(*next, piece))) return {};
  return next;
}

/// Most pieces are whole edges. Of a chain's pieces this marks at least one.
void Straightener::find_pieces_to_trace() {
  for (Piece& piece : pieces_) {
    piece.is_to_trace = !box_.contains(piece.from) || !box_.contains(piece.to);
    for_each_listed_at(piece.to, [&](const Piece& next) {
      if (next.from == piece.to && may_be_cut(piece, next)) piece.is_to_trace = true;
    });
  }
}

/// Notes the chunks that meet at a joint, which are four at most, unless they meet the box too.
void Straightener::note_reads(Point joint) {
  const ChunkRange near = state_->chunks_meeting(box_);
  const ChunkRange read = state_->chunks_meeting({joint, joint});
  for (std::int32_t y = read.min.y; y <= read.max.y; ++y)
    for (std::int32_t x = read.min.x; x <= read.max.x; ++x)
      if (x < near.min.x || x > near.max.x || y < near.min.y || y > near.max.y) reads_.push_reserved({x, y});
}

/// Appends the pieces that lead on from the chain's last, and says whether it has come to a corner. It does not in a
/// ring that has none, or in a chain that is too long.
bool Straightener::extend_chain(bool forwards) {
  Point flush_from = forwards ? chain_.back().from : chain_.back().to;
  while (chain_.size() <= longest_chain) {
    const Piece& last = chain_.back();
    const Point joint = forwards ? last.to : last.from;
    if (!is_flush(joint - flush_from, 0)) flush_from = joint;
    if (!box_.contains(joint)) {
      if (is_flush(joint - flush_from, flush_reach) && !grown(box_, flush_reach).contains(joint)) return true;
      note_reads(joint);
    }
    const std::optional<Piece> next = piece_beyond(last, forwards);
    if (!next) return true;
    if (next->is_same(chain_[0])) return false;
    chain_.push_reserved(*next);
  }
  return false;
}

/// How far the joints of some of the chain's pieces lie off one edge between their outer ends, in all.
/// Nothing if cutting that edge cannot have given those pieces.
std::optional<std::int64_t> Straightener::misfit(std::size_t first, std::size_t end, int slack) const {
  const std::span<const Piece> pieces = std::span(chain_).subspan(first, end - first);
  const Point from = pieces.front().from;
  const Point to = pieces.back().to;
  if (from == to) return {};
  std::int64_t sum = 0;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const Point joint = pieces[i].from;
    const int allowed = pieces[i].starts_edge ? slack : most_drift;
    if (!box_of(from, to).contains(joint) || !passes_near(from, to, joint, allowed)) return {};
    sum += std::abs(orient(from, to, joint));
  }
  const auto is_tread = [](const Piece& piece) { return is_flush(piece.to - piece.from, units_per_pixel); };
  const bool is_low = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) < least_rise;
  if (sum != 0 && is_low && std::any_of(pieces.begin(), pieces.end(), is_tread)) return {};
  return sum * fit_scale / taxicab_length(to - from);
}

/// Joins the chain's edges into the fewest that fit within a slack, by dynamic programming over their corners. Where a
/// cut lies so near a corner that either would do, it keeps the one that fits better and looks less like a cut.
void Straightener::join_edges(int slack) {
  choices_.clear();
  choices_.push_reserved({});
  for (std::size_t end = 1; end <= chain_.size(); ++end) {
    Choice best{.edges = INT32_MAX};
    const bool may_end = end == chain_.size() || chain_[end].starts_edge;
    for (std::size_t first = 0; may_end && first < end; ++first) {
      const Choice& before = choices_[first];
      const std::optional<std::int64_t> off = before.edges < best.edges ? misfit(first, end, slack) : std::nullopt;
      if (!off) continue;
      const int suspicion = first > 0 ? suspicion_of(chain_[first - 1], chain_[first]) : 0;
      const Choice choice{before.edges + 1, before.cost + suspicion + *off, first};
      if (std::pair(choice.edges, choice.cost) < std::pair(best.edges, best.cost)) best = choice;
    }
    assert(!may_end || best.edges != INT32_MAX);  // The edges so far still fit.
    choices_.push_reserved(best);
  }
  for (Piece& piece : chain_) piece.starts_edge = false;
  for (std::size_t end = chain_.size(); end > 0; end = choices_[end].first)
    chain_[choices_[end].first].starts_edge = true;
}

/// The plainest cuts go first. So whether a slight corner goes too is decided among corners, wherever the cuts were.
void Straightener::choose_corners() {
  for (int slack = 1; slack <= most_slack; ++slack) {
    if (misfit(0, chain_.size(), slack)) {  // Most chains are one edge.
      for (Piece& piece : std::span(chain_).subspan(1)) piece.starts_edge = false;
      return;
    }
    join_edges(slack);
  }
}

void Straightener::append_chain(Array<WholeEdge>& edges) const {
  std::size_t end = chain_.size();
  for (std::size_t first = end; first-- > 0;) {
    if (!chain_[first].starts_edge) continue;
    const std::span<const Piece> pieces = std::span(chain_).subspan(first, end - first);
    end = first;
    const MaterialId material = pieces[0].material;
    const bool is_plain =
        std::all_of(pieces.begin(), pieces.end(), [&](const Piece& piece) { return piece.material == material; });
    const Point from = pieces.front().from;
    const Point to = pieces.back().to;
    const bool is_bent =
        std::any_of(pieces.begin(), pieces.end(), [&](const Piece& piece) { return orient(from, to, piece.to) != 0; });
    edges.push_reserved({from, to, is_plain ? material : no_material, state_->hazards.contains(material), is_bent});
  }
}

bool Straightener::run(const TerrainView& terrain, const Box& box, Array<WholeEdge>& edges) {
  terrain_ = &terrain;
  state_ = &TerrainAccess::state(terrain);
  box_ = grown(box, most_bend);
  reads_.clear();
  if (!chain_.reserve(longest_chain + 1) || !choices_.reserve(longest_chain + 1) || !list_pieces()) return false;
  find_pieces_to_trace();

  for (const Piece& piece : pieces_) {
    if (!piece.is_to_trace) continue;
    if (!reads_.reserve(reads_.size() + 4 * (longest_chain + 2)) || !edges.reserve(edges.size() + longest_chain))
      return false;
    chain_.clear();
    chain_.push_reserved(piece);
    bool has_ends = extend_chain(false);
    std::reverse(chain_.begin(), chain_.end());
    has_ends = has_ends && extend_chain(true);
    if (chain_.size() == 1) continue;

    for (const Piece& link : chain_) {
      for_each_listed_at(link.from, [&](Piece& listed) {
        if (!listed.is_same(link)) return;
        listed.is_to_trace = false;
        listed.is_replaced = has_ends;
      });
    }
    if (!has_ends) continue;
    choose_corners();
    append_chain(edges);
  }

  sort_unique(reads_);
  if (!edges.reserve(edges.size() + pieces_.size())) return false;
  for (const Piece& piece : pieces_) {
    if (!piece.is_replaced)
      edges.push_reserved({piece.from, piece.to, piece.material, state_->hazards.contains(piece.material)});
  }
  return true;
}

}  // namespace karst::detail
