// Saves, deltas and digests. The length and the CRC are put right, so that the bytes reach the checks behind them.
#include "karst/save.hpp"

#include <algorithm>

#include "fuzz/choices.hpp"
#include "karst/brush.hpp"
#include "karst/drawing.hpp"
#include "karst/islands.hpp"
#include "save/handmade.hpp"
#include "support/ground.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

constexpr LoadOptions few_chunks{.max_chunks = 200};
constexpr std::size_t envelope_size = 18;

Bytes bytes_of(const Result<Array<std::uint8_t>>& saved) {
  require(saved.ok(), saved.error().message);
  return {saved->begin(), saved->end()};
}

/// What the deltas and digests are read against.
const Snapshot& base() {
  static const Snapshot snapshot = [] {
    Random random(1);
    return must(worn_terrain(random, 3, 6, true).snapshot());
  }();
  return snapshot;
}

void check_refusal(const Error& error, const Bytes& bytes) {
  require(error.code != ErrorCode::out_of_memory && *error.message != '\0', "a refusal has no reason");
  require(error.code != ErrorCode::damaged_data || (error.index >= 0 && error.index <= std::ssize(bytes)),
          "damage has no place in the bytes");
}

/// It is valid, comes back from its own save, and answers edits as that copy does.
void check_loaded(Terrain& terrain) {
  require_no(terrain_fault(terrain));
  const Bytes saved = bytes_of(save(terrain));
  Terrain copy = must(load(saved));
  require(copy.checksum() == terrain.checksum() && bytes_of(save(copy)) == saved, "a save does not round-trip");

  std::int64_t twice_area = 0;
  for (const Island& island : must(find_islands(terrain))) twice_area += island.twice_area;
  require(twice_area == terrain.twice_area(), "the islands are not the ground");

  DrawingBuilder builder;
  for (const ChunkId id : must(drawn_chunks(terrain))) {
    require(builder.ground(terrain, id).ok() && builder.back_wall(terrain, id).ok() && builder.strip(terrain, id).ok(),
            "a chunk cannot be drawn");
  }

  const Array<ChunkId> chunks = must(terrain.chunks());
  if (chunks.empty() || terrain.options().snap > units(16)) return;
  Random random(terrain.checksum());
  for (const EditKind kind : {EditKind::dig, EditKind::fill, EditKind::erase}) {
    const Box box = terrain.chunk_bounds(chunks[random.between(0, static_cast<int>(chunks.size()) - 1)]);
    const Edit edit{kind, *convex_hull(random.points(4, box.max.x - box.min.x, box.min))};
    require(terrain.apply(edit).ok() == copy.apply(edit).ok(), "only one copy takes an edit");
  }
  require(copy.checksum() == terrain.checksum(), "the copies part after edits");
  require_no(terrain_fault(terrain));
}

void read_delta(const Bytes& bytes) {
  Terrain terrain = must(Terrain::create(base()));
  const Result<EditReport> report = apply_delta(terrain, bytes, few_chunks);
  if (report) return check_loaded(terrain);
  check_refusal(report.error(), bytes);
  require(bytes_of(save(terrain)) == bytes_of(save(base())), "a refused delta changed the terrain");
}

}  // namespace

void fuzz_save(Input input) {
  Bytes bytes(input.begin(), input.end());
  if (const Result<Terrain> raw = load(bytes, few_chunks); !raw) check_refusal(raw.error(), bytes);
  if (bytes.size() < envelope_size) return;
  bytes = resealed(bytes);
  if (save_kind(bytes) == SaveKind::delta) return read_delta(bytes);
  if (save_kind(bytes) == SaveKind::digest) {
    if (const Result<Difference> found = first_difference(base(), bytes); !found) check_refusal(found.error(), bytes);
    return;
  }
  Result<Terrain> terrain = load(bytes, few_chunks);
  terrain ? check_loaded(*terrain) : check_refusal(terrain.error(), bytes);
}

std::vector<Bytes> save_seeds() {
  std::vector<Bytes> seeds{bytes_of(save(Terrain())), bytes_of(save_digest(base()))};
  Random random(2);
  for (int edits = 1; edits <= 6; ++edits) {
    for (const int shift : {3, 14}) seeds.push_back(bytes_of(save(worn_terrain(random, shift, edits, edits > 2))));
    Terrain later = must(Terrain::create(base()));
    must(later.apply(slanted_edit(random, 3, true)));
    seeds.push_back(bytes_of(save_delta(base(), later)));
  }
  Terrain heap = worn_terrain(random, 5, 3, false);
  must(stamp(heap, must(heap.snapshot()), {Point{9, 30}, degrees(70)}));
  seeds.push_back(bytes_of(save(heap)));
  // One chunk alone, where a change to its edges is most often still valid.
  for (const MaterialId second : {clay, bedrock}) {
    Terrain terrain = soil_clay_bedrock(4);
    for (const MaterialId id : {soil, second}) {
      must(terrain.place(convex_hull(random.points(5, 7, Point{8, 8})), id));
      seeds.push_back(bytes_of(save(terrain)));
    }
  }
  return seeds;
}

}  // namespace karst::test
