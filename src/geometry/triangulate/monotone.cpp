#include "geometry/triangulate/monotone.hpp"

namespace karst::detail {

class Triangulator::Pass {
 public:
  Pass(Triangulator& owner, std::span<const Edge> edges)
      : edges_(edges.data()),
        faces_(owner.faces_.data()),
        next_corner_(owner.corners_.data()),
        vertices_(owner.vertices.data()),
        indices_(owner.indices.data()),
        labels_(owner.labels.data()) {}

  [[nodiscard]] std::size_t vertex_count() const { return vertex_; }
  [[nodiscard]] std::size_t triangle_count() const { return triangle_; }

  void visit(const SweepEvent& event) {
    at_ = vertices_[vertex_] = event.at;
    if (event.ended.empty()) {
      split(event);
    } else {
      carry_on(event);
    }
    for (std::uint32_t e = event.first; e + 1 < event.end; ++e) faces_[e] = {{push(at_, vertex_, nullptr), false}, {}};
    ++vertex_;
  }

 private:
  /// Makes the face above an edge the one that new triangles belong to, and tells whether it is solid.
  bool enter(std::uint32_t edge) {
    label_ = edge == no_edge ? std::uint8_t{0} : edges_[edge].tag.left;
    return label_ != 0;
  }

  /// A vertex where no edge ends. It is joined to the last vertex that its face has seen.
  void split(const SweepEvent& event) {
    if (!enter(event.below)) return;
    Face& face = faces_[event.below];
    if (!face.high.top) {
      const Piece fresh{push(face.low.top->at, face.low.top->vertex, nullptr), false};
      face = face.low.upper ? Face{face.low, fresh} : Face{fresh, face.low};
    }
    faces_[event.end - 1] = {extend(face.high, false), {}};
    face = {extend(face.low, true), {}};
  }

  /// A vertex where edges end: the faces between them close, and the two beside them go on or merge.
  void carry_on(const SweepEvent& event) {
    if (enter(event.below)) {
      Face& face = faces_[event.below];
      close(face.high);
      face = {extend(face.low, true), {}};
    }
    for (const std::uint32_t edge : event.ended.first(event.ended.size() - 1)) {
      if (!enter(edge)) continue;
      close(faces_[edge].low);
      close(faces_[edge].high);
    }
    if (enter(event.ended.back())) {
      const Face& face = faces_[event.ended.back()];
      if (face.high.top) close(face.low);
      const Piece piece = extend(face.high.top ? face.high : face.low, false);
      if (event.first == event.end) {
        faces_[event.below].high = piece;
      } else {
        faces_[event.end - 1] = {piece, {}};
      }
    }
  }

  /// Adds the current vertex to one boundary of a piece.
  Piece extend(Piece piece, bool upper) {
    Corner* top = piece.top;
    if (piece.upper != upper) {
      close(piece);
      top->under = nullptr;
    } else {
      const std::int64_t inward = upper ? -1 : 1;
      for (; top->under && inward * orient(top->under->at, top->at, at_) > 0; top = top->under) emit(*top, upper);
    }
    return {push(at_, vertex_, top), upper};
  }

  void close(Piece piece) {
    for (const Corner* corner = piece.top; corner && corner->under; corner = corner->under) emit(*corner, piece.upper);
  }

  void emit(const Corner& corner, bool upper) {
    std::uint32_t* triangle = indices_ + 3 * triangle_;
    triangle[upper ? 1 : 0] = corner.under->vertex;
    triangle[upper ? 0 : 1] = corner.vertex;
    triangle[2] = vertex_;
    labels_[triangle_++] = label_;
  }

  Corner* push(Point at, std::uint32_t vertex, Corner* under) {
    *next_corner_ = {at, vertex, under};
    return next_corner_++;
  }

  const Edge* edges_;
  Face* faces_;
  Corner* next_corner_;
  Point* vertices_;
  std::uint32_t* indices_;
  std::uint8_t* labels_;
  Point at_;
  std::uint32_t vertex_ = 0;
  std::size_t triangle_ = 0;
  std::uint8_t label_ = 0;
};

bool Triangulator::run(std::span<const Edge> edges) {
  // There are at most as many vertices as edges, and twice as many triangles. A vertex pushes at most two corners,
  // and one more for each edge that starts there.
  const std::size_t n = edges.size();
  if (!vertices.resize_for_overwrite(n) || !indices.resize_for_overwrite(6 * n) ||
      !labels.resize_for_overwrite(2 * n) || !corners_.resize_for_overwrite(3 * n) || !faces_.resize_for_overwrite(n)) {
    return false;
  }
  Pass pass(*this, edges);
  if (!sweep_.run(edges, [&](const SweepEvent& event) { pass.visit(event); })) return false;
  vertices.truncate(pass.vertex_count());
  indices.truncate(3 * pass.triangle_count());
  labels.truncate(pass.triangle_count());
  return true;
}

}  // namespace karst::detail
