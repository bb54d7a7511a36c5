#include "ground/segments.hpp"

#include <cmath>

namespace karst::godot {
namespace {

/// A crossing of a chunk's side is rounded, and so lies up to this many units off its line.
constexpr double seam_rounding = 2;

double distance_from_line(Point point, Point from, Point to) {
  const double dx = to.x - from.x;
  const double dy = to.y - from.y;
  return std::abs(dx * (point.y - from.y) - dy * (point.x - from.x)) / std::sqrt(dx * dx + dy * dy);
}

bool goes_straight(Point before, Point joint, Point after) {
  const Point in = joint - before;
  const Point out = after - joint;
  return std::int64_t{in.x} * out.x + std::int64_t{in.y} * out.y > 0 &&
         distance_from_line(joint, before, after) <= seam_rounding;
}

bool on_side(const Box& chunk, Point point) {
  return point.x == chunk.min.x || point.x == chunk.max.x || point.y == chunk.min.y || point.y == chunk.max.y;
}

/// Many slight bends can add up to a curve. So a run is halved at its farthest point until each part is straight.
void add_run(std::span<const Point> run, std::vector<Point>& ends) {
  std::size_t farthest = 0;
  double most = 2 * seam_rounding;
  for (std::size_t i = 1; i + 1 < run.size(); ++i) {
    if (const double distance = distance_from_line(run[i], run.front(), run.back()); distance > most) {
      most = distance;
      farthest = i;
    }
  }
  if (farthest == 0) {
    ends.push_back(run.front());
    ends.push_back(run.back());
    return;
  }
  add_run(run.first(farthest + 1), ends);
  add_run(run.subspan(farthest), ends);
}

}  // namespace

std::span<const Segments::Group> Segments::apply(const EdgeChanges& changes, const TerrainView& terrain) {
  changed_.clear();
  // The runs as they were, and then as they are.
  ++pass_;
  for (const std::uint32_t id : changes.removed) mark_run(edges_[id]);
  for (const GroundEdge& edge : changes.rejoined) mark_run(edges_[edge.id]);
  for (const std::uint32_t id : changes.removed) erase(edges_[id]);
  for (const GroundEdge& edge : changes.rejoined) erase(edges_[edge.id]);
  for (const GroundEdge& edge : changes.rejoined) insert(edge, terrain);
  for (const GroundEdge& edge : changes.added) insert(edge, terrain);
  ++pass_;
  for (const GroundEdge& edge : changes.rejoined) mark_run(edges_[edge.id]);
  for (const GroundEdge& edge : changes.added) mark_run(edges_[edge.id]);

  std::sort(changed_.begin(), changed_.end());
  changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
  return changed_;
}

void Segments::list(const Group& group, std::vector<Point>& ends) {
  ends.clear();
  const auto members = members_.find(group);
  if (members == members_.end()) return;
  for (const std::uint32_t id : members->second) {
    if (previous(edges_[id])) continue;
    run_.assign(1, edges_[id].from);
    for (const Edge* edge = &edges_[id]; edge; edge = next(*edge)) run_.push_back(edge->to);
    add_run(run_, ends);
  }
}

Segments::Edge* Segments::joined(std::uint32_t id, const Edge& edge) {
  return id != no_edge && kinds_[edges_[id].material] == kinds_[edge.material] ? &edges_[id] : nullptr;
}

Segments::Edge* Segments::previous(const Edge& edge) {
  return edge.start ? joined(edge.start->arriving, edge) : nullptr;
}

Segments::Edge* Segments::next(const Edge& edge) { return edge.end ? joined(edge.end->leaving, edge) : nullptr; }

/// Marks the group that holds an edge's run, and that of the next edge, which may start or cease to start one.
void Segments::mark_run(Edge& edge) {
  if (kinds_[edge.material] == no_material) return;
  const auto mark = [this](const Edge& first) {
    if (changed_.empty() || changed_.back() != group_of(first)) changed_.push_back(group_of(first));
  };
  if (const Edge* after = next(edge)) mark(*after);
  for (Edge* at = &edge; std::exchange(at->marked, pass_) != pass_;) {
    Edge* before = previous(*at);
    if (!before) return mark(*at);
    at = before;
  }
}

void Segments::insert(const GroundEdge& edge, const TerrainView& terrain) {
  if (edge.id >= edges_.size()) edges_.resize(edge.id + 1);
  Edge& added = edges_[edge.id] = {edge};
  if (kinds_[edge.material] == no_material) return;
  const Box chunk = terrain.chunk_bounds(edge.chunk);
  if (on_side(chunk, edge.from) && goes_straight(edge.before, edge.from, edge.to)) {
    added.start = &joints_[{edge.before, edge.from}];
    added.start->leaving = edge.id;
  }
  if (on_side(chunk, edge.to) && goes_straight(edge.from, edge.to, edge.after)) {
    added.end = &joints_[{edge.from, edge.to}];
    added.end->arriving = edge.id;
  }
  members_[group_of(edge)].push_back(edge.id);
}

void Segments::erase(const Edge& edge) {
  if (kinds_[edge.material] == no_material) return;
  if (edge.start) {
    edge.start->leaving = no_edge;
    if (edge.start->arriving == no_edge) joints_.erase({edge.before, edge.from});
  }
  if (edge.end) {
    edge.end->arriving = no_edge;
    if (edge.end->leaving == no_edge) joints_.erase({edge.from, edge.to});
  }
  const auto members = members_.find(group_of(edge));
  std::erase(members->second, edge.id);
  if (members->second.empty()) members_.erase(members);
}

}  // namespace karst::godot
