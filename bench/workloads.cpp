#include "workloads.hpp"

#include "harness.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"

namespace karst::bench {
namespace {

Length random_length(Random& random, Length low, Length high) {
  return units(random.between(low.units(), high.units()));
}

Workload random_craters(const std::string& name, Point size, std::size_t count, int sides, bool fills) {
  Workload workload{name, size, {}, count};
  Random random(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Point centre{random.between(0, size.x), random.between(0, size.y)};
    const EditKind kind = fills && i % 2 == 1 ? EditKind::fill : EditKind::dig;
    workload.edits.push_back({kind, must(circle(centre, random_length(random, 8_px, 40_px), sides))});
  }
  return workload;
}

Workload wander() {
  Workload workload{"finger", {960_px, 570_px}, {}, 300};
  const Box field{Point{}, workload.size};
  Random random(1);
  Point at{480_px, 285_px};
  Angle heading;
  while (workload.edits.size() < 3000) {
    heading = heading + degrees(random.between(-35, 35));
    const Point next = to_world({at, heading}, {random_length(random, 5_px, 30_px), 0_px});
    if (!field.contains(next)) continue;
    workload.edits.push_back({EditKind::dig, must(capsule(at, next, 12_px, 12))});
    at = next;
  }
  return workload;
}

}  // namespace

const Workload& finger() {
  static const Workload workload = wander();
  return workload;
}

const Workload& artillery() {
  static const Workload workload = random_craters("artillery", {8192_px, 2048_px}, 20000, 32, false);
  return workload;
}

const Workload& churn() {
  static const Workload workload = random_craters("churn", {2048_px, 1024_px}, 50000, 16, true);
  return workload;
}

Terrain solid_map(Point size) {
  Terrain terrain;
  must(terrain.fill(rect({}, size)));
  return terrain;
}

Terrain shelled_map(std::size_t craters) {
  Terrain terrain = solid_map(artillery().size);
  for (const Edit& edit : artillery().edits_on(0).first(std::min(craters, artillery().edits.size())))
    must(terrain.apply(edit));
  return terrain;
}

}  // namespace karst::bench
