#include "chunk/overlay/chunk_noder.hpp"

#include <algorithm>
#include <bit>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

bool ChunkNoder::load(std::span<const ChunkEdge> ground, std::span<const ChunkEdge> upper) {
  const std::size_t count = ground.size() + upper.size();
  const std::size_t stride = padded(count);
  if (!edges_.resize_for_overwrite(count) || !columns_.resize_for_overwrite(4 * stride) ||
      !involved_.assign(count, false)) {
    return false;
  }
  Local* a = columns_.data();
  Local* b = a + stride;
  Local* low = b + stride;
  Local* high = low + stride;
  store(a + stride - lane_count, splat(nowhere));
  store(b + stride - lane_count, splat(nowhere));
  StepEdge* edges = edges_.data();
  std::size_t i = 0;
  for (const bool is_ground : {true, false}) {
    for (const ChunkEdge& e : is_ground ? ground : upper) {
      const auto change = static_cast<std::uint8_t>(e.tag.left - e.tag.right);
      edges[i] = e;
      edges[i].tag.left = is_ground ? change : std::uint8_t{0};
      edges[i].tag.right = is_ground ? std::uint8_t{0} : change;
      a[i] = e.a;
      b[i++] = e.b;
    }
  }
  for (i = 0; i < stride; i += lane_count) {
    store(low + i, min16(detail::load(a + i), detail::load(b + i)));
    store(high + i, max16(detail::load(a + i), detail::load(b + i)));
  }
  a_ = a;
  b_ = b;
  low_ = low;
  high_ = high;
  return true;
}

/// Calls visit(i) for each of the first `count` edges whose box meets the given one.
template <class Visit>
void ChunkNoder::for_each_meeting(Local low, Local high, std::size_t count, Visit&& visit) const {
  const Lanes lows = splat(low);
  const Lanes highs = splat(high);
  const auto meets = [&](std::size_t i) {
    return equal32(greater16(detail::load(low_ + i), highs) | greater16(lows, detail::load(high_ + i)), splat(0));
  };
  for_each_lane(count, meets, visit);
}

void ChunkNoder::test_pair(std::size_t i, std::size_t j) {
  const Point a = to_point(a_[i]);
  const Point b = to_point(b_[i]);
  const Point c = to_point(a_[j]);
  const Point d = to_point(b_[j]);
  const std::int64_t a_side = orient(c, d, a);
  const std::int64_t b_side = orient(c, d, b);
  const std::int64_t c_side = orient(a, b, c);
  const std::int64_t d_side = orient(a, b, d);
  const std::int64_t worst = std::max(a_side * b_side, c_side * d_side);
  if (worst > 0) return;
  if (worst < 0) {
    crossings_.push_reserved(crossing_pixel(a, b, a_side, b_side));
    involved_[i] = involved_[j] = true;
    return;
  }
  const auto splits = [this](std::size_t edge, std::int64_t side, Local p) {
    return (side == 0) & (a_[edge] < p) & (p < b_[edge]);
  };
  involved_[i] |= splits(i, c_side, a_[j]) | splits(i, d_side, b_[j]);
  involved_[j] |= splits(j, a_side, a_[i]) | splits(j, b_side, b_[i]);
}

bool ChunkNoder::find_contacts(std::size_t ground_count, std::int32_t size, Tangles tangles) {
  crossings_.clear();
  const auto may_tangle = [&](std::size_t i) {
    return tangles == Tangles::anywhere || on_side(a_[i], size) || on_side(b_[i], size);
  };
  for (std::size_t j = ground_count; j < edges_.size(); ++j) {
    if (!crossings_.reserve(crossings_.size() + edges_.size())) return false;
    for_each_meeting(low_[j], high_[j], may_tangle(j) ? edges_.size() : ground_count, [&](std::size_t i) {
      if (i != j) test_pair(i, j);
    });
  }
  return true;
}

void ChunkNoder::find_attracted() {
  for (const HotPixel& pixel : crossings_) {
    const Local centre = to_local(pixel.centre);
    for_each_meeting(centre, centre, edges_.size(), [&](std::size_t i) {
      if (!involved_[i]) involved_[i] = passes_through(to_point(a_[i]), to_point(b_[i]), pixel.centre);
    });
  }
}

bool ChunkNoder::reroute(const StepEdge& edge) {
  const Point a = to_point(edge.a);
  const Point b = to_point(edge.b);
  stops_.clear();
  const auto offer = [&](HotPixel pixel) {
    if (passes_through(a, b, pixel.centre)) stops_.push_reserved(pixel);
  };
  for (const HotPixel& pixel : crossings_) offer(pixel);

  // Vertices matter only within half a pixel of the line, where there is hardly ever one but the edge's own ends.
  const Lanes from = splat(edge.a);
  const Lanes to = splat(edge.b);
  const Lanes normal = splat(normal_of(edge.a, edge.b));
  const auto reach = static_cast<std::uint32_t>(b.x - a.x + std::abs(b.y - a.y)) / 2 + 1;
  const auto near = [&](Lanes p) {
    const Lanes side = dot16(sub16(p, from), normal);
    return and_not(greater32(splat(reach), side) & greater32(side, splat(0U - reach)),
                   equal32(p, from) | equal32(p, to));
  };
  const auto either_near = [&](std::size_t i) { return near(detail::load(a_ + i)) | near(detail::load(b_ + i)); };
  for_each_lane(edges_.size(), either_near, [&](std::size_t i) {
    offer({to_point(a_[i])});
    offer({to_point(b_[i])});
  });

  if (!fresh.reserve(fresh.size() + stops_.size() + edges_.size())) return false;
  route(a, b, stops_, [&](Point p, Point q, bool bent) {
    StepEdge piece{to_local(p), to_local(q), edge.tag};
    piece.tag.wear = worn(edge.tag.wear, bent);
    if (piece.b < piece.a) {
      std::swap(piece.a, piece.b);
      piece.tag.left = static_cast<std::uint8_t>(-piece.tag.left);
      piece.tag.right = static_cast<std::uint8_t>(-piece.tag.right);
    }
    fresh.push_reserved(piece);
  });
  return true;
}

bool ChunkNoder::run(std::span<const ChunkEdge> ground, std::span<const ChunkEdge> upper, std::int32_t size,
                     Tangles tangles) {
  still.clear();
  fresh.clear();
  if (!load(ground, upper) || !find_contacts(ground.size(), size, tangles)) return false;
  find_attracted();
  if (!still.reserve(ground.size()) || !fresh.reserve(upper.size()) ||
      !stops_.reserve(crossings_.size() + 2 * edges_.size())) {
    return false;
  }
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    if (!involved_[i]) {
      (i < ground.size() ? still : fresh).push_reserved(edges_[i]);
    } else if (!reroute(edges_[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace karst::detail
