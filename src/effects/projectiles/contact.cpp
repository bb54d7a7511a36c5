#include "effects/projectiles/contact.hpp"

#include <cstdlib>

#include "core/bit_set.hpp"
#include "effects/roots.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "query/near_edges.hpp"
#include "query/ray_cast.hpp"

namespace karst::detail {
namespace {

class ContactSearch {
 public:
  ContactSearch(const TerrainSolid& solid, Point from, Point way, std::int32_t radius)
      : solid_(solid), from_(from), way_(way), radius_(radius) {}

  void add(const SurfaceEdge& edge) {
    if (radius_ > 0) meet_corner(edge);
    // The centre's height over the edge's line, and how much of it the way takes, both times the edge's length.
    const std::int64_t height = cross(edge.direction(), edge.from - from_);
    const std::int64_t closing = cross(edge.direction(), way_);
    if (closing <= 0 || height < 0) return;
    if (radius_ > 0) meet_side(edge, height, closing);
    if (height <= closing) meet_with_centre(edge, {height, closing});
  }

  [[nodiscard]] const std::optional<Impact>& first() const { return first_; }

 private:
  void offer(Fraction time, Point normal, const SurfaceEdge& edge) {
    const Impact impact{time, normal, Point{}, edge};
    if (!first_ || precedes(impact, *first_, way_)) first_ = impact;
  }

  void meet_with_centre(const SurfaceEdge& edge, Fraction time) {
    if (cross(way_, edge.from - from_) < 0 || cross(way_, edge.to - from_) > 0) return;
    const bool at_corner = from_ == edge.from || from_ == edge.to;
    if (!at_corner || enters_at_corner(solid_, edge, from_, way_)) offer(time, edge.outward(), edge);
  }

  void meet_side(const SurfaceEdge& edge, std::int64_t height, std::int64_t closing) {
    const Point along = edge.direction();
    if (height - closing >= radius_ * (std::abs(along.x) + std::abs(along.y))) return;  // It spares the root.
    const std::int64_t square = dot(along, along);
    const std::int64_t clearance = isqrt(radius_ * radius_ * square - 1) + 1;
    if (height - closing >= clearance) return;
    const Fraction time{std::max<std::int64_t>(height - clearance, 0), closing};
    const Int128 foot =
        wide_product(dot(from_ - edge.from, along), closing) + wide_product(dot(way_, along), time.numerator);
    if (foot >= 0 && foot <= wide_product(square, closing)) offer(time, edge.outward(), edge);
  }

  /// Every corner starts an edge, so each edge answers for its start alone.
  void meet_corner(const SurfaceEdge& edge) {
    const Point corner = edge.from - from_;
    const std::int64_t ahead = dot(corner, way_);
    const std::int64_t square = dot(way_, way_);
    if (ahead <= 0 || (ahead > square && dot(corner - way_, corner - way_) >= radius_ * radius_)) return;
    const std::int64_t aside = cross(way_, corner);
    const Int128 discriminant = wide_product(radius_ * radius_, square) - wide_product(aside, aside);
    if (discriminant <= 0) return;
    const Fraction time{std::clamp<std::int64_t>(ahead - wide_root(discriminant), 0, square), square};

    // From the corner to the centre at that time, magnified so that a small disc has a good normal too.
    constexpr std::int64_t scale = 1 << 12;
    const auto outwards = [&](std::int64_t way, std::int64_t place) {
      return static_cast<std::int32_t>(mul_div(way * scale, time.numerator, square) - place * scale);
    };
    const Point normal{outwards(way_.x, corner.x), outwards(way_.y, corner.y)};
    offer(time, dot(normal, way_) < 0 ? normal : -way_, edge);
  }

  const TerrainSolid& solid_;
  Point from_;
  Point way_;
  std::int64_t radius_;
  std::optional<Impact> first_;
};

}  // namespace

std::optional<Impact> first_contact(const State& state, const TerrainSolid& solid, Point from, Point way,
                                    std::int32_t radius) {
  ContactSearch search(solid, from, way, radius);
  const auto on_border = [&](const Edge& edge) {
    const bool left = solid.holds(edge.tag.left);
    if (left == solid.holds(edge.tag.right)) return;
    search.add(left ? SurfaceEdge{edge.a, edge.b, edge.tag.left} : SurfaceEdge{edge.b, edge.a, edge.tag.right});
  };
  const auto on_inner = [&](const PickedEdges& picked) {
    for_each_bit(picked.bits, [&](int i) { on_border(picked.first[i].at(picked.origin)); });
  };
  // The box of a short way is quicker to search than its strip.
  const Box start = grown({from, from}, radius);
  if (!find_near_edges<Lanes>(state, swept(start, way), on_inner, on_border)) {
    solid.for_each_edge(Region(start, way), [&search](const SurfaceEdge& edge) {
      search.add(edge);
      return true;
    });
  }
  return search.first();
}

}  // namespace karst::detail
