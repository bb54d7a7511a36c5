// Usage: karst-soak [EDITS [CHECK_EVERY]]
//
// Makes ten million mixed edits on one small map: craters, drills, spins, repaints, girders and bullets, with meshes,
// batches, snapshots and restores. It prints the processor time, the memory and the edges of each tenth. The judges are
// many times slower than an edit, so they see the chunks of one edit in CHECK_EVERY (500), every chunk a hundred times,
// and all outlines and meshes ten times. From a million edits on, it also fails if the last tenth is slower, larger or
// has more edges than the second, beyond noise.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"
#include "support/failing_allocator.hpp"
#include "support/ground.hpp"
#include "support/validate.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

constexpr Point map_size{1024_px, 512_px};
constexpr std::int64_t edits_to_settle = 1'000'000;
constexpr double most_growth = 1.15;

struct Tenth {
  double microseconds = 0;  ///< For each edit.
  double mean_bytes = 0;
  double mean_edges = 0;
};

void check(const std::string& fault) {
  if (!fault.empty()) throw std::runtime_error(fault);
}

class Soak {
 public:
  explicit Soak(std::int64_t check_every) : check_every_(check_every) {
    must(terrain_.fill(rect({}, map_size)));
    for (std::size_t i = 0; i < snapshots_.size(); ++i) remember(i);
  }

  Tenth run(std::int64_t edits) {
    ticks_ = 0;
    byte_edits_ = 0;
    double edges = 0;
    for (int part = 0; part < 10; ++part) {
      for (std::int64_t left = edits / 10; left > 0; left -= check_every_) run_block(std::min(left, check_every_));
      for (const ChunkId id : must(terrain_.chunks())) {
        check(chunk_fault(terrain_, id));
        edges += detail::TerrainAccess::state(terrain_).tree.find(id).edge_count;
      }
    }
    check(terrain_fault(terrain_));
    const auto count = static_cast<double>(edits);
    return {1e6 * static_cast<double>(ticks_) / CLOCKS_PER_SEC / count, static_cast<double>(byte_edits_) / count,
            edges / 10};
  }

 private:
  Shape brush() {
    const Point at{random_.between(0, map_size.x), random_.between(0, map_size.y)};
    const std::int32_t radius = random_.between(px(2).units(), px(24).units());
    const std::int32_t kind = random_.between(0, 19);
    if (kind == 0) return must(polygon(random_.points(6, radius, at)));
    if (kind < 4) return must(rect(at, Point{radius, random_.between(1, 2 * radius)}));
    if (kind < 9) return must(capsule(at, at + random_.point(radius), units(radius / 2), 12));
    return must(circle(at, units(radius), 16));
  }

  Edit edit() {
    using enum EditKind;
    constexpr std::array kinds{dig, dig, dig, dig, dig, fill, fill, fill, fill, paint, place, erase};
    Edit edit{kinds[random_.between(0, kinds.size() - 1)], brush(), random_.one_in(10) ? clay : soil};
    if (random_.one_in(500)) edit.material = bedrock;
    if (random_.one_in(20)) edit.only = {clay};
    return edit;
  }

  /// Appends a burst of the play that wears ground: many small edits in one place.
  void add_burst(std::vector<Edit>& edits) {
    const Point at{random_.between(0, map_size.x), random_.between(0, map_size.y)};
    const Point step = random_.point(25);
    const Shape girder = must(transform(rect({-45_px, -4_px}, {90_px, 8_px}), {at, degrees(random_.between(0, 179))}));
    const auto bullet = [&](std::int32_t spread) {
      const Point centre = at + random_.point(spread);
      return Edit{EditKind::dig, must(circle(centre, units(random_.between(384, 768))))};
    };
    switch (random_.between(0, 4)) {
      case 0:  // A drill.
        for (int i = 0; i < 100; ++i)
          edits.push_back({EditKind::dig, must(rect(at + Point{i * step.x, i * step.y}, {16_px, 16_px}))});
        break;
      case 1:  // Repainting.
        for (int i = 0; i < 100; ++i)
          edits.push_back({EditKind::paint, must(circle(at + random_.point(4000), 10_px)), i % 2 == 0 ? clay : soil});
        break;
      case 2:  // A spinning blade.
        for (int i = 0; i < 100; ++i)
          edits.push_back(
              {EditKind::dig, must(transform(rect({-6_px, -2_px}, {12_px, 4_px}), {at, turns(i * 731, 36000)}))});
        break;
      case 3:
        edits.push_back({EditKind::fill, girder});
        for (int i = 0; i < 10; ++i) edits.push_back(bullet(2000));
        edits.push_back({EditKind::dig, girder});
        break;
      default:
        for (int i = 0; i < 60; ++i) edits.push_back(bullet(5000));
    }
  }

  void remember(std::size_t slot) { snapshots_[slot] = {must(terrain_.snapshot()), terrain_.checksum()}; }

  /// Meshes cost as much as the edits, and leave nothing behind, so a sample will do.
  std::span<const ChunkId> draw(const EditReport& report) {
    if (random_.one_in(16)) {
      for (const ChunkId id : report.changed) must(meshes_.build(terrain_, id));
    }
    return report.changed;
  }

  void run_block(std::int64_t count) {
    std::vector<Edit> edits;
    while (std::ssize(edits) < count) random_.one_in(150) ? add_burst(edits) : edits.push_back(edit());
    edits.resize(count);
    std::span<const ChunkId> changed;
    ticks_ -= std::clock();
    for (std::span<const Edit> rest = edits; !rest.empty();) {
      const std::size_t slot = random_.between(0, static_cast<int>(snapshots_.size()) - 1);
      if (random_.one_in(16)) remember(slot);
      if (random_.one_in(1000)) {
        draw(must(terrain_.restore(snapshots_[slot].first)));
        if (terrain_.checksum() != snapshots_[slot].second) check("a restore gives another state");
      }
      const std::size_t taken = std::min<std::size_t>(rest.size(), random_.one_in(50) ? 8 : 1);
      changed = draw(must(taken == 1 ? terrain_.apply(rest.front()) : terrain_.apply(rest.first(taken))));
      rest = rest.subspan(taken);
    }
    ticks_ += std::clock();
    byte_edits_ += memory_.live_bytes() * count;
    for (const ChunkId id : changed) check(chunk_fault(terrain_, id));
  }

  std::int64_t check_every_;
  std::clock_t ticks_ = 0;
  std::int64_t byte_edits_ = 0;  ///< The live bytes, summed over the edits.
  Random random_{1};
  FailingAllocator memory_;
  Terrain terrain_ = soil_clay_bedrock(14, {}, memory_.get());
  MeshBuilder meshes_{memory_.get()};
  std::array<std::pair<Snapshot, std::uint64_t>, 8> snapshots_;
};

bool soak(std::int64_t edits, std::int64_t check_every) {
  Soak soak(check_every);
  std::array<Tenth, 10> tenths;
  std::puts("tenth  us/edit      KiB    edges");
  for (std::size_t i = 0; i < tenths.size(); ++i) {
    tenths[i] = soak.run(edits / 10);
    std::printf("%5zu %8.2f %8.0f %8.0f\n", i + 1, tenths[i].microseconds, tenths[i].mean_bytes / 1024,
                tenths[i].mean_edges);
    std::fflush(stdout);
  }
  const double slower = tenths[9].microseconds / tenths[1].microseconds;
  const double larger = tenths[9].mean_bytes / tenths[1].mean_bytes;
  const double busier = tenths[9].mean_edges / tenths[1].mean_edges;
  std::printf("All valid. The last tenth against the second: %.3f in time, %.3f in memory, %.3f in edges.\n", slower,
              larger, busier);
  return edits < edits_to_settle || std::max({slower, larger, busier}) <= most_growth;
}

}  // namespace
}  // namespace karst::test

int main(int argc, char** argv) try {
  const std::int64_t edits = argc > 1 ? std::strtoll(argv[1], nullptr, 10) : 10'000'000;
  const std::int64_t check_every = argc > 2 ? std::strtoll(argv[2], nullptr, 10) : 500;
  if (argc > 3 || edits < 100 || check_every < 1) throw std::runtime_error("usage: karst-soak [EDITS [CHECK_EVERY]]");
  return karst::test::soak(edits, check_every) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "karst-soak: %s\n", error.what());
  return EXIT_FAILURE;
}
