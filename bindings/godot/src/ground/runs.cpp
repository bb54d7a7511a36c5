#include "ground/runs.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace karst::godot {
namespace {

/// A point at which an edge has been split is rounded, and so lies up to this many units off its line.
constexpr double split_rounding = 2;
/// Between points that are nearer than this, so slight a bend is taken to be part of a curve.
constexpr double least_straight_span = 4 * units_per_pixel;

double squared_length(Point v) { return static_cast<double>(std::int64_t{v.x} * v.x + std::int64_t{v.y} * v.y); }
double cross_product(Point a, Point b) {
  return static_cast<double>(std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x);
}

/// The cross product of the two edges is the joint's distance from the line between its neighbours, times their span.
inline bool goes_straight(Point before, Point joint, Point after) {
  const Point in = joint - before;
  const Point out = after - joint;
  const double bend = cross_product(in, out);
  const double squared_span = squared_length(after - before);
  if (bend * bend > split_rounding * split_rounding * squared_span) return false;
  return (bend == 0 || squared_span >= least_straight_span * least_straight_span) &&
         std::int64_t{in.x} * out.x + std::int64_t{in.y} * out.y > 0;
}

}  // namespace

const SegmentChanges& Runs::apply(const EdgeChanges& changes) {
  changes_.removed.clear();
  changes_.added.clear();
  loose_.clear();
  for (const std::uint32_t id : changes.removed) erase(id);
  for (const GroundEdge& edge : changes.rejoined) {
    Edge& old = edges_[edge.id];
    old.before = edge.before;
    if (old.straight_in || old.straight_out || goes_straight(edge.before, edge.from, edge.to) ||
        goes_straight(edge.from, edge.to, edge.after)) {
      erase(edge.id);
      insert(edge);
    }
  }
  for (const GroundEdge& edge : changes.added) insert(edge);

  join_loose_edges();
  for (const std::uint32_t id : loose_) {
    const Edge& edge = edges_[id];
    if (edge.loose && (edge.previous == no_edge || edges_[edge.previous].kind != edge.kind)) add_run(id);
  }
  // What is left are rings so wide that they go straight on at every joint.
  for (const std::uint32_t id : loose_) {
    if (edges_[id].loose) add_run(id);
  }
  return changes_;
}

/// Takes back the segments of an edge and of all that are joined to it.
void Runs::loosen(std::uint32_t id) {
  const auto walk = [this](std::uint32_t at, std::uint32_t Edge::*step) {
    for (; at != no_edge && !std::exchange(edges_[at].loose, true); at = edges_[at].*step) {
      loose_.push_back(at);
      if (std::exchange(edges_[at].starts_segment, false)) changes_.removed.push_back(at);
    }
  };
  walk(id, &Edge::next);
  walk(edges_[id].previous, &Edge::previous);
}

void Runs::erase(std::uint32_t id) {
  Edge& edge = edges_[id];
  if (edge.straight_in || edge.straight_out) {
    loosen(id);
  } else if (edge.starts_segment) {
    changes_.removed.push_back(id);
  }
  if (edge.previous != no_edge) edges_[edge.previous].next = no_edge;
  if (edge.next != no_edge) edges_[edge.next].previous = no_edge;
  edge = {};
}

void Runs::insert(const GroundEdge& edge) {
  if (edge.id >= edges_.size()) edges_.resize(edge.id + edge.id / 8 + 1);
  Edge& added = edges_[edge.id];
  assert(!added.loose && !added.starts_segment);
  added.before = edge.before;
  added.from = edge.from;
  added.to = edge.to;
  added.kind = kinds_[edge.material];
  added.straight_in = goes_straight(edge.before, edge.from, edge.to);
  added.straight_out = goes_straight(edge.from, edge.to, edge.after);
  if (added.straight_in || added.straight_out) {
    added.loose = true;
    loose_.push_back(edge.id);
  } else if (added.kind != no_material) {
    add_segment(edge.id, edge.to);
  }
}

/// Both sides of a new joint are loose: the tracker reports an edge whose ghost has changed, and one whose neighbour
/// was replaced by the same line was joined to that.
void Runs::join_loose_edges() {
  arriving_.clear();
  leaving_.clear();
  for (const std::uint32_t id : loose_) {
    const Edge& edge = edges_[id];
    if (edge.straight_out && edge.next == no_edge) arriving_.push_back({edge.from, edge.to, id});
    if (edge.straight_in && edge.previous == no_edge) leaving_.push_back({edge.before, edge.from, id});
  }
  for (std::vector<JointSide>* sides : {&arriving_, &leaving_}) {
    std::sort(sides->begin(), sides->end());
    sides->erase(std::unique(sides->begin(), sides->end()), sides->end());  // A reused id is listed twice.
  }
  assert(arriving_.size() == leaving_.size());
  for (std::size_t i = 0; i < (std::min)(arriving_.size(), leaving_.size()); ++i) {
    assert(arriving_[i].from == leaving_[i].from && arriving_[i].to == leaving_[i].to);
    edges_[arriving_[i].edge].next = leaving_[i].edge;
    edges_[leaving_[i].edge].previous = arriving_[i].edge;
  }
}

void Runs::add_run(std::uint32_t first) {
  const MaterialId kind = edges_[first].kind;
  run_.clear();
  for (std::uint32_t id = first; id != no_edge && edges_[id].loose && edges_[id].kind == kind; id = edges_[id].next) {
    edges_[id].loose = false;
    run_.push_back(id);
  }
  if (kind != no_material) add_segments(run_);
}

/// Many slight bends can add up to a curve. So a run is cut at its farthest joint until each part is straight.
void Runs::add_segments(std::span<const std::uint32_t> run) {
  const Edge& first = edges_[run.front()];
  const Point chord = edges_[run.back()].to - first.from;
  std::size_t cut = chord == Point{} ? run.size() / 2 : 0;
  double most = run.size() > 1 ? 2 * split_rounding * std::sqrt(squared_length(chord)) : 0;
  for (std::size_t i = 1; i < run.size(); ++i) {
    if (const double off = std::abs(cross_product(chord, edges_[run[i]].from - first.from)); off > most) {
      most = off;
      cut = i;
    }
  }
  if (cut == 0) {
    add_segment(run.front(), first.from + chord);
    return;
  }
  add_segments(run.first(cut));
  add_segments(run.subspan(cut));
}

void Runs::add_segment(std::uint32_t first, Point to) {
  Edge& edge = edges_[first];
  edge.starts_segment = true;
  changes_.added.push_back({first, edge.kind, edge.from, to});
}

}  // namespace karst::godot
