#include "terrain/provenance/convex_laying.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "chunk/storage/local_lanes.hpp"
#include "core/bit_set.hpp"
#include "core/errors.hpp"

namespace karst::detail {
namespace {

/// A point that is this close to the brush's outline, in units, counts as on it.
constexpr std::int32_t outline_margin = slack_of_one_edit;
constexpr std::size_t most_brush_corners = 128;
/// Of the edges that one laying sorts out, so that a set of them is one word.
constexpr std::size_t most_involved = 64;

/// The line of one side of the brush, in a chunk's coordinates.
struct BrushSide {
  /// How far a point of the chunk lies on the brush's side of the line, times the side's length.
  [[nodiscard]] std::int32_t depth(Point p) const {
    return static_cast<std::int16_t>(normal >> 16U) * p.x + static_cast<std::int16_t>(normal) * p.y + offset;
  }

  std::uint32_t normal;  ///< Points into the brush. Its halves are signed, with x in the high one, as in a `Local`.
  std::int32_t offset;
  std::int32_t margin;  ///< `outline_margin` as a depth.
};

/// Sets of edges, with a bit for each, by where they lie. An edge that is in none may cross the outline.
struct EdgePlaces {
  std::uint64_t outside = 0;
  std::uint64_t inside = ~std::uint64_t{0};
  std::uint64_t on_outline = 0;
};

/// A convex brush within one chunk, where it is all that lies behind those of its sides that meet the chunk.
class BrushSides {
 public:
  /// False if a side is too long for its depths to fit 32 bits.
  bool gather(const ConvexLaying& laying) {
    const std::span<const Point> corners = laying.brush.points();
    // A point's distances inside the four sides of the grown chunk are x and y less the low corner's, and the high
    // corner's less x and y. Xor with all ones makes v into -v - 1.
    const Point low = laying.origin - Point{outline_margin, outline_margin};
    const Point high = laying.origin + Point{laying.size + outline_margin, laying.size + outline_margin};
    const std::array<Point, 2> shifts{Point{} - low, high + Point{1, 1}};
    const auto room_at = [shift = load_pairs(shifts.data(), &shifts[1])](const Point& p) {
      return add32(load_pairs(&p, &p) ^ from_pairs(0, -1), shift);
    };
    std::array<std::uint8_t, most_brush_corners> ends;
    Lanes from = room_at(corners.back());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Lanes to = room_at(corners[i]);
      ends[count_] = static_cast<std::uint8_t>(i);
      count_ += sign_bits(from & to) == 0 ? 1 : 0;
      from = to;
    }
    for (std::size_t i = 0; i < count_; ++i) {
      const Point end = corners[ends[i]];
      const Point run = end - corners[(ends[i] == 0 ? corners.size() : ends[i]) - 1];
      const std::int32_t steps = std::abs(run.x) + std::abs(run.y);
      if (steps > INT16_MAX) return false;
      sides_[i] = {static_cast<std::uint32_t>(-run.y) << 16U | static_cast<std::uint16_t>(run.x),
                   static_cast<std::int32_t>(cross(end - laying.origin, run)), outline_margin * steps};
    }
    return true;
  }

  template <class L>
  [[nodiscard]] EdgePlaces place(std::span<const OpenEdge> edges) const {
    std::array<Local, most_involved + most_lanes> froms;
    std::array<Local, most_involved + most_lanes> tos;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      froms[i] = edges[i].from;
      tos[i] = edges[i].to;
    }
    store(&froms[edges.size()], splat<L>(0));
    store(&tos[edges.size()], splat<L>(0));

    EdgePlaces places;
    for (std::size_t i = 0; i < edges.size(); i += width_of<L>) {
      const L from = load<L>(&froms[i]);
      const L to = load<L>(&tos[i]);
      // Only the signs of these count. Each is set if some side says so.
      L outside = splat<L>(0);
      L shallow = splat<L>(0);
      L on_line = splat<L>(0);
      for (const BrushSide& side : sides()) {
        const L offset = splat<L>(static_cast<std::uint32_t>(side.offset));
        const L margin = splat<L>(static_cast<std::uint32_t>(side.margin));
        const L from_depth = add32(dot16(from, splat<L>(side.normal)), offset);
        const L to_depth = add32(dot16(to, splat<L>(side.normal)), offset);
        // Negative for an end that lies beyond the margin, and for one that is not yet deeper than it.
        const L from_beyond = add32(from_depth, margin);
        const L to_beyond = add32(to_depth, margin);
        const L from_shallow = sub32(from_depth, margin);
        const L to_shallow = sub32(to_depth, margin);
        outside = outside | (from_beyond & to_beyond);
        shallow = shallow | from_shallow | to_shallow;
        on_line = on_line | and_not(from_shallow & to_shallow, from_beyond | to_beyond);
      }
      places.outside |= std::uint64_t{sign_bits(outside)} << i;
      places.inside &= ~(std::uint64_t{sign_bits(shallow)} << i);
      places.on_outline |= std::uint64_t{sign_bits(and_not(on_line, outside))} << i;
    }
    return places;
  }

  /// Whether an edge lies on the outline with its empty space towards the brush.
  [[nodiscard]] bool is_faced_by(OpenEdge edge) const {
    const Point from = to_point(edge.from);
    const Point to = to_point(edge.to);
    const Point rightwards{to.y - from.y, from.x - to.x};
    return std::any_of(sides().begin(), sides().end(), [&](const BrushSide& side) {
      return std::max(std::abs(side.depth(from)), std::abs(side.depth(to))) <= side.margin &&
             side.depth(rightwards) >= side.offset;
    });
  }

  /// Writes what is left of an edge outside the brush, which is at most two parts, and gives their end.
  OpenEdge* clip(OpenEdge edge, OpenEdge* out) const {
    const Point from = to_point(edge.from);
    const Point run = to_point(edge.to) - from;
    // A slanted edge is left a little long, since the chunk's own edge along it may have been bent by rounding.
    const bool slanted = run.x != 0 && run.y != 0;
    constexpr int fraction_bits = 20;
    constexpr std::int64_t whole = std::int64_t{1} << fraction_bits;
    std::int64_t enter = 0;
    std::int64_t leave = whole;
    for (const BrushSide& side : sides()) {
      const std::int64_t start = side.depth(from) - (slanted ? side.margin : 0);
      const std::int64_t end = side.depth(from + run) - (slanted ? side.margin : 0);
      if (std::min(start, end) > 0) continue;
      if (start > 0) {
        leave = std::min(leave, start * whole / (start - end));
      } else {
        enter = end > 0 ? std::max(enter, start * whole / (start - end)) : whole;
      }
    }
    *out = edge;
    if (enter >= leave) return out + 1;
    const auto point_at = [&](std::int64_t way) {
      return to_local(from + Point{static_cast<std::int32_t>((run.x * way + whole / 2) >> fraction_bits),
                                   static_cast<std::int32_t>((run.y * way + whole / 2) >> fraction_bits)});
    };
    for (const OpenEdge part : {OpenEdge{edge.from, point_at(enter)}, OpenEdge{point_at(leave), edge.to}}) {
      *out = part;
      out += part.from != part.to ? 1 : 0;
    }
    return out;
  }

 private:
  [[nodiscard]] std::span<const BrushSide> sides() const { return {sides_.data(), count_}; }

  std::array<BrushSide, most_brush_corners> sides_;
  std::size_t count_ = 0;
};

/// A list that is written without a branch: each value is stored, and then counted or not.
template <class T>
class ShortList {
 public:
  void push_if(bool wanted, T value) {
    values_[std::min(size_, most_involved)] = value;
    size_ += static_cast<std::size_t>(wanted);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Values were lost. Otherwise `data` has `size` of them.
  [[nodiscard]] bool overflowed() const { return size_ > most_involved; }
  [[nodiscard]] const T* data() const { return values_.data(); }

 private:
  std::array<T, most_involved + 1> values_;
  std::size_t size_ = 0;
};

/// The edges that only one of two chunks has, whatever their tags, and now and then one that is in both.
struct LoneEdges {
  LoneEdges(const Chunk& before, const Chunk& after) {
    const auto ends = [](const ChunkEdge* edge) {
      std::uint64_t both = 0;
      std::memcpy(&both, edge, sizeof both);
      return both;
    };
    // `a` and then `b`. Edges are in the order of this key, but for those that start at one vertex.
    const auto key = [&](const ChunkEdge* edge) { return std::rotl(ends(edge), 32); };
    const ChunkEdge* old = before.edges().data();
    const ChunkEdge* old_end = old + before.edge_count;
    const ChunkEdge* now = after.edges().data();
    const ChunkEdge* now_end = now + after.edge_count;
    for (; old != old_end && now != now_end && ends(old) == ends(now); ++old) ++now;
    for (; old != old_end && now != now_end && ends(old_end - 1) == ends(now_end - 1); --old_end) --now_end;
    while (old != old_end && now != now_end) {
      const bool only_old = key(old) < key(now);
      const bool only_now = key(now) < key(old);
      removed.push_if(only_old, old);
      added.push_if(only_now, now);
      old += static_cast<std::size_t>(!only_now);
      now += static_cast<std::size_t>(!only_old);
    }
    for (; old != old_end; ++old) removed.push_if(true, old);
    for (; now != now_end; ++now) added.push_if(true, now);
  }

  ShortList<const ChunkEdge*> removed;
  ShortList<const ChunkEdge*> added;
};

/// Tells which edges of a chunk come near the brush's bounds.
class BrushWindow {
 public:
  explicit BrushWindow(const ConvexLaying& laying) {
    const auto both_ends = [&](Point corner, std::int32_t step) {
      const auto within = [&](std::int32_t v) { return std::min(std::max(v + step, 0), laying.size); };
      const Local local = to_local(Point{within(corner.x - laying.origin.x), within(corner.y - laying.origin.y)});
      return std::bit_cast<std::uint64_t>(OpenEdge{local, local});
    };
    const Box bounds = laying.brush.bounds();
    low_ = both_ends(bounds.min, -outline_margin);
    high_ = both_ends(bounds.max, outline_margin);
  }

  /// The four coordinates of an edge are compared at once, in the 16-bit quarters of a word. The one that is to be the
  /// greater gets a guard bit above it, which the subtraction clears if it is not.
  [[nodiscard]] bool meets(OpenEdge edge) const {
    constexpr std::uint64_t guards = 0x8000800080008000;
    const auto ends = std::bit_cast<std::uint64_t>(edge);
    const auto either_end = [](std::uint64_t v) { return v | std::rotl(v, 32); };
    return (either_end((ends | guards) - low_) & either_end((high_ | guards) - ends) & guards) == guards;
  }

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

/// `out` has room for the original edges and `most_involved` more. Gives the end of what it wrote, or null to decline.
template <class L>
OpenEdge* amend_into(const ConvexLaying& laying, std::span<const OpenEdge> original, OpenEdge* out) {
  BrushSides brush;
  const LoneEdges lone(laying.before, laying.after);
  if (!brush.gather(laying) || lone.removed.overflowed() || lone.added.overflowed()) return nullptr;

  // One list holds the open edges that went, those that came, and the original ones near the brush.
  ShortList<OpenEdge> edges;
  const auto list_open = [&](const ShortList<const ChunkEdge*>& list) {
    for (const ChunkEdge* edge : std::span(list.data(), list.size()))
      edges.push_if(is_open(*edge), as_open_edge(*edge));
    return low_bits(edges.size());
  };
  const std::uint64_t removed = list_open(lone.removed);
  const std::uint64_t added = list_open(lone.added) & ~removed;
  const BrushWindow window(laying);
  for (const OpenEdge edge : original) {
    const bool is_near = window.meets(edge);
    edges.push_if(is_near, edge);
    *out = edge;
    out += static_cast<std::size_t>(!is_near);
  }
  if (edges.overflowed()) return nullptr;
  const std::uint64_t nearby = low_bits(edges.size()) & ~(removed | added);

  const EdgePlaces places = brush.place<L>({edges.data(), edges.size()});
  const auto edge = [&](int k) { return edges.data()[k]; };
  if ((removed & places.on_outline) != 0 ||
      !all_bits(nearby & places.on_outline, [&](int k) { return !brush.is_faced_by(edge(k)); }))
    return nullptr;
  // An added edge that is off the outline is what is left of an older one, and the list speaks for it already.
  for_each_bit((added & places.on_outline) | (nearby & places.outside), [&](int k) { *out++ = edge(k); });
  for_each_bit(nearby & ~(places.outside | places.inside), [&](int k) { out = brush.clip(edge(k), out); });
  return out;
}

}  // namespace

Result<bool> amend_original_edges(const ConvexLaying& laying, std::span<const OpenEdge> original,
                                  Array<OpenEdge>& out) {
  if (!laying.brush.is_convex() || laying.brush.points().size() > most_brush_corners) return false;
  if (!out.resize_for_overwrite(original.size() + most_involved)) return out_of_memory;
  const OpenEdge* const end = run_in_lanes(
      fastest_width, [&]<class L>(std::type_identity<L>) { return amend_into<L>(laying, original, out.data()); });
  if (end) out.truncate(static_cast<std::size_t>(end - out.data()));
  return end != nullptr;
}

}  // namespace karst::detail
