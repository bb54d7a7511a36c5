// Sequences of edits, batches, masks, snapshots, saves and cuts.
#include <map>
#include <optional>

#include "fuzz/choices.hpp"
#include "karst/islands.hpp"
#include "karst/mask.hpp"
#include "karst/query.hpp"
#include "karst/save.hpp"
#include "support/exact.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

constexpr int most_steps = 48;

/// A point whose material is known, since no brush's edge has come near it.
struct Probe {
  Point at;
  MaterialId material = no_material;
};

/// A terrain as a game holds it: with meshes and areas that it keeps up from the reports alone. A twin takes the same
/// edits one by one, and is replaced by a loaded save now and then.
class Game {
 public:
  explicit Game(Input input) : choose_(input) {
    const int shift = choose_.one_of({3, 4, 8, 14, 14});
    reach_ = choose_.one_of({1 << shift, 1 << shift, 1 << (shift - 1), std::min(40, 1 << shift)});
    const std::int32_t far = coordinate_limit - 4 * reach_ - 8;
    centre_ = choose_.one_of({Point{}, Point{}, Point{reach_, reach_}, Point{far, -far}});
    const TerrainOptions options{.snap = units(choose_.one_of({1, 1, 1, 4})),
                                 .tolerance = units(choose_.one_of({0, 2, 32}))};
    terrain_ = soil_clay_bedrock(shift, options);
    twin_ = soil_clay_bedrock(shift, options);
    for (const Point p : Random(1).points(16, reach_, centre_)) probes_.push_back({p});
    remember();
  }

  void play() {
    for (int i = 0; i < most_steps && choose_.left(); ++i) {
      step();
      require(terrain_.checksum() == twin_.checksum(), "the twin has parted from the terrain");
    }
    require_no(terrain_fault(terrain_));
    check_meshes();
    for (const MaterialId id : {soil, clay, bedrock})
      require(areas_[id] == terrain_.twice_area(id), "the reported areas do not sum");
    for (const Probe& probe : probes_)
      require(locate(terrain_, probe.at).material == probe.material, "a point has the wrong material");
    require(must(load(must(save(snapshot_)))).checksum() == snapshot_checksum_, "a snapshot has changed");
  }

 private:
  void step() {
    switch (choose_.between(0, 23)) {
      case 0:
        return remember();
      case 1:
        return roll_back();
      case 2:
        twin_ = must(load(must(save(terrain_))));
        return;
      case 3:
      case 4:
        return apply_batch();
      case 5:
        return cut();
      case 6:
        return lay_mask();
      case 7:
        return take_back();
      case 8:
        return drill();
      default:
        return apply_one();
    }
  }

  Shape shape() { return must(transform(choose_.shape(reach_), {centre_})); }
  MaterialId material() { return choose_.one_of({soil, soil, soil, clay, clay, bedrock}); }

  Edit edit() {
    using enum EditKind;
    Edit edit{choose_.one_of({dig, dig, dig, fill, fill, paint, place, erase}), shape(), material()};
    if (choose_.one_in(8)) edit.only = {material()};
    must(twin_.apply(edit));

    const Rings rings = rings_of(edit.shape);
    const int drift = 2 * most_steps + 2 * terrain_.options().tolerance.units();
    std::erase_if(probes_, [&](const Probe& probe) { return distance(rings, probe.at.x, probe.at.y) < drift; });
    for (Probe& probe : probes_) {
      if (winding(rings, probe.at.x, probe.at.y) != 0) probe.material = expected_after(terrain_, edit, probe.material);
    }
    return edit;
  }

  void apply_one() {
    const Edit next = edit();
    note(must(terrain_.apply(next)));
    if (next.shape.is_convex() && terrain_.options().snap == units(1) && choose_.one_in(4))
      require(must(terrain_.apply(next)).changed.empty(), "a convex edit changes the ground a second time");
  }

  void apply_unprobed(const Edit& edit) {
    must(twin_.apply(edit));
    note(must(terrain_.apply(edit)));
    probes_.clear();
  }

  /// Puts a shape down, cuts into it and takes it back, which leaves slivers to close.
  void take_back() {
    const Shape piece = shape();
    const bool digs = choose_.one_in(2);
    apply_unprobed({digs ? EditKind::dig : EditKind::fill, piece});
    apply_one();
    apply_unprobed({digs ? EditKind::fill : EditKind::dig, piece});
  }

  /// Moves a shape on in small steps, which crowds chunks until they are simplified. Two edits may take turns, which
  /// leaves stripes.
  void drill() {
    if (centre_ != Point{} || std::exchange(drilled_, true)) return;
    const Shape bit = shape();
    const Point step = choose_.place(std::max(1, reach_ / 256));
    const EditKind kind = choose_.one_of({EditKind::dig, EditKind::fill, EditKind::paint});
    std::vector<Edit> batch(choose_.between(1, 100));
    Point at;
    for (Edit& next : batch) next = {kind, must(transform(bit, {at = at + step})), clay};
    if (batch.size() % 2 == 0) {
      const EditKind other = choose_.one_of({EditKind::dig, EditKind::fill, EditKind::place, EditKind::erase});
      const MaterialId laid = material();
      for (std::size_t i = 1; i < batch.size(); i += 2) batch[i] = {other, batch[i].shape, laid};
    }
    must(twin_.apply(batch));
    note(must(terrain_.apply(batch)));
    probes_.clear();
  }

  void apply_batch() {
    std::vector<Edit> batch(choose_.between(0, 4));
    for (Edit& next : batch) next = edit();
    note(must(terrain_.apply(batch)));
  }

  void remember() {
    snapshot_ = must(terrain_.snapshot());
    snapshot_checksum_ = terrain_.checksum();
    snapshot_probes_ = probes_;
  }

  void roll_back() {
    must(apply_delta(twin_, must(save_delta(terrain_, snapshot_))));
    note(must(terrain_.restore(snapshot_)));
    require(terrain_.checksum() == snapshot_checksum_, "a restore gives another state");
    probes_ = snapshot_probes_;
  }

  void lay_mask() {
    if (reach_ < 256) return;
    std::array<MaterialId, 20> pixels{};
    for (MaterialId& pixel : pixels) pixel = static_cast<MaterialId>(choose_.between(no_material, bedrock));
    const Mask mask{.pixels = pixels,
                    .width = 5,
                    .height = 4,
                    .position = centre_ + choose_.place(reach_),
                    .pixel_size = units(std::max(128, reach_ / 8))};
    must(place_mask(twin_, mask));
    note(must(place_mask(terrain_, mask)));
    probes_.clear();
  }

  /// Takes bodies out of the ground, and stamps the first back in.
  void cut() {
    const Shape region = shape();
    const Pose pose{centre_, degrees(choose_.between(0, 255))};
    const std::int32_t kind = choose_.between(0, 3);
    if (region.empty()) return;
    const auto take = [&](Terrain& terrain) {
      if (kind == 0) return must(split(terrain));
      if (kind == 1) return must(slice(terrain, region.points()[0], region.points()[1]));
      if (kind == 2) return must(shatter(terrain, region, {.cells = 3, .seed = pose.angle.turn}));
      const CrumbOptions crumbs{.min_twice_area = region.twice_area(), .min_thickness = units(pose.angle.turn % 5)};
      return Detached{.report = must(remove_crumbs(terrain, must(terrain.chunks()), crumbs))};
    };
    take(twin_);
    const Detached detached = take(terrain_);
    note(detached.report);
    probes_.clear();
    if (detached.fragments.empty()) return;
    const Terrain& body = detached.fragments[0].terrain;
    require_no(terrain_fault(body));
    require(must(find_islands(body)).size() == 1, "a fragment is not one island");
    if (centre_ != Point{}) return;
    must(stamp(twin_, body, pose));
    note(must(stamp(terrain_, body, pose)));
  }

  void note(const EditReport& report) {
    for (const AreaChange& change : report.areas) areas_[change.material] += change.twice_area;
    for (const ChunkId id : report.changed) {
      const Mesh mesh = must(builder_.build(terrain_, id));
      meshes_[id] = triangles_of(mesh.vertices, mesh.indices);
    }
    if (!report.changed.empty()) require_no(chunk_fault(terrain_, report.changed[report.changed.size() / 2]));
  }

  void check_meshes() const {
    Rings triangles;
    for (const auto& [id, mesh] : meshes_) triangles.insert(triangles.end(), mesh.begin(), mesh.end());
    require_no(cover_fault(triangles, rings_of(must(terrain_.outline()))));
  }

  Choices choose_;
  std::int32_t reach_ = 0;
  Point centre_;
  bool drilled_ = false;  ///< One drill is as dear as a whole game.
  Terrain terrain_;
  Terrain twin_;
  MeshBuilder builder_;
  std::map<ChunkId, Rings> meshes_;
  std::map<MaterialId, std::int64_t> areas_;
  std::vector<Probe> probes_;
  Snapshot snapshot_;
  std::uint64_t snapshot_checksum_ = 0;
  std::vector<Probe> snapshot_probes_;
};

}  // namespace

void fuzz_edits(Input input) { Game(input).play(); }

}  // namespace karst::test
