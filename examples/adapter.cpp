// A whole adapter, for a toy engine in which bodies drop straight down until they stand on an edge. It follows the
// ground, lets a ledge fall and stamps it, and lifts a ball out of a heap.
#include <algorithm>
#include <cstdio>
#include <karst/karst.hpp>
#include <map>
#include <optional>
#include <vector>

using namespace karst::literals;

namespace {

/// It counts in karst's units and axes, so nothing needs converting.
struct ToyEngine {
  struct Edge {
    karst::Point from;
    karst::Point to;
  };
  struct Body {
    karst::Point position;
    /// Convex polygons around the position, in groups.
    std::map<karst::ChunkId, std::vector<std::vector<karst::Point>>> polygons;
    float kilograms = 1;
    bool asleep = false;
    bool frozen = false;

    [[nodiscard]] karst::Box bounds() const {
      karst::Box box;
      for (const auto& [group, some] : polygons)
        for (const auto& polygon : some)
          for (const karst::Point corner : polygon) box.include(position + corner);
      return box;
    }
  };

  void wake(const karst::Box& box) {
    for (auto& [id, body] : bodies) body.asleep = body.asleep && !body.bounds().meets(box);
  }

  void step() {
    for (auto& [id, body] : bodies) {
      const karst::Box box = body.bounds();
      const auto carries = [&box](const std::optional<Edge>& edge) {
        return edge && edge->from.x < box.max.x && edge->to.x > box.min.x && edge->from.x < edge->to.x &&
               edge->from.y >= box.max.y && edge->from.y <= box.max.y + karst::units_per_pixel;
      };
      body.asleep = body.asleep || std::any_of(edges.begin(), edges.end(), carries);
      if (!body.asleep && !body.frozen) body.position.y += karst::units_per_pixel;
    }
  }

  std::vector<std::optional<Edge>> edges;
  /// The game's own ball has the id 0, and each island its own.
  std::map<std::uint64_t, Body> bodies;
};

struct Adapter {
  bool sync(karst::Terrain& ground) {
    if (!islands.drop_loose(ground, {})) return false;  // A long search goes on.
    return follow_ground(ground) && follow_islands(ground) && lift_buried(ground);
  }

  bool follow_ground(const karst::Terrain& ground) {
    const auto changes = tracker.update(ground);
    if (!changes) return false;
    for (const karst::Box& box : changes->wake) engine.wake(box);
    for (const std::uint32_t id : changes->removed) engine.edges[id].reset();
    for (const karst::GroundEdge& edge : changes->added) {
      if (edge.id >= engine.edges.size()) engine.edges.resize(edge.id + 1);
      engine.edges[edge.id] = {edge.from, edge.to};
    }
    return true;
  }

  bool follow_islands(const karst::Terrain& ground) {
    for (const karst::IslandId id : islands.ids()) {
      const auto body = engine.bodies.find(id.serial);
      if (body == engine.bodies.end()) continue;  // It is new, and the update will say so.
      const karst::IslandBody state{.position = body->second.position, .asleep = body->second.asleep};
      if (!islands.move_against(ground, id, state)) return false;
    }
    const auto changes = islands.update();
    if (!changes) return false;
    for (const karst::IslandId id : changes->removed) engine.bodies.erase(id.serial);
    for (const karst::IslandChange& change : changes->changed) {
      ToyEngine::Body& body = engine.bodies[change.island.id.serial];  // This makes one if `change.added`.
      if (change.moved) body.position = change.island.body.position;
      if (change.replaces_all) body.polygons.clear();
      for (const karst::ChunkColliders& chunk : change.colliders) {
        body.polygons[chunk.chunk].clear();
        for (const karst::GroundCollider& piece : chunk.colliders) {
          std::vector<karst::Point>& polygon = body.polygons[chunk.chunk].emplace_back();
          for (const karst::Point corner : piece.points) polygon.push_back(corner - change.island.pivot);
        }
      }
      body.kilograms = karst::to_kilograms({}, change.mass).mass;
      body.asleep = change.island.body.asleep;
    }
    return true;
  }

  bool lift_buried(const karst::Terrain& ground) {
    for (auto& [id, body] : engine.bodies) {
      const karst::BodyPart parts[] = {{.centre = body.position}};
      const bool was_frozen = body.frozen;
      body.frozen = karst::is_buried(ground, parts);
      if (!body.frozen || was_frozen) continue;
      const auto lift = karst::find_lift(ground, tracker.earlier(), parts, body.bounds());
      if (!lift) return false;
      body.position += lift->move;
      body.frozen = !lift->found;
    }
    return true;
  }

  ToyEngine engine;
  karst::EdgeTracker tracker;
  karst::FallingIslands islands;
};

}  // namespace

int main() {
  karst::Terrain ground;
  if (!ground.fill(karst::rect({0_px, 0_px}, {400_px, 300_px}))) return 1;
  if (!ground.dig(karst::rect({50_px, 20_px}, {350_px, 180_px}))) return 1;
  const std::vector<karst::Shape> anchors{*karst::rect({0_px, 290_px}, {400_px, 10_px})};

  Adapter physics;
  ToyEngine::Body& ball = physics.engine.bodies[0];
  ball.position = {100_px, 150_px};
  ball.polygons[{}] = {{{-5_px, 0_px}, {0_px, -5_px}, {5_px, 0_px}, {0_px, 5_px}}};

  const auto cut = ground.dig(karst::rect({50_px, 0_px}, {200_px, 20_px}));
  if (!physics.islands.drop_loose(ground, *cut, anchors)) return 1;
  const karst::Point gravity{0, 1};
  for (int frame = 0; frame < 400; ++frame) {
    if (frame == 100 && !ground.fill(karst::rect({60_px, 140_px}, {150_px, 60_px}))) return 1;
    if (!physics.sync(ground)) return 1;
    const karst::IslandId settled = *physics.islands.find_settled(ground, gravity);
    if (settled && !physics.islands.stamp(ground, settled, gravity)) return 1;
    physics.engine.step();
  }

  std::printf("the ball is at y = %d px\n", ball.position.y / karst::units_per_pixel);
  const bool ledge_joined = physics.islands.ids().empty() && karst::find_islands(ground)->size() == 1;
  return ledge_joined && !karst::contains(ground, ball.position, karst::Boundary::included) ? 0 : 1;
}
