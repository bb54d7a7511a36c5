// The checksum, snapshots and saves of a KarstTerrain2D, and KarstSnapshot.
#include <cinttypes>
#include <cstdio>

#include "classes/classes.hpp"
#include "classes/terrain.hpp"
#include "karst/save.hpp"

namespace karst::godot {
namespace {

class SnapshotObject : public Instance {
 public:
  static constexpr const char* class_name = "KarstSnapshot";
  static constexpr const char* base_name = "RefCounted";
  static constexpr bool is_node = false;

  Snapshot ground;
  FallingSnapshot pieces;
  LooseSearch search;
};

std::string checksum_digits(const TerrainView& terrain) {
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64, terrain.checksum());
  return digits.data();
}

template <class List>
Result<Bytes> as_bytes(const Result<List>& saved) {
  if (!saved) return saved.error();
  return Bytes(Variant::pack<std::uint8_t>(*saved));
}

Status restore_state(TerrainNode& node, const Snapshot& ground, const FallingSnapshot& pieces,
                     const LooseSearch& search) {
  Terrain& terrain = node.ground();
  const auto report = node.pieces().change().restore(pieces, terrain, ground);
  if (!report) return report.error();
  node.search = search;
  node.on_ground_replaced();
  return {};
}

Result<Ref<SnapshotObject>> take_snapshot(TerrainNode& node) {
  const auto ground = node.ground().snapshot();
  if (!ground) return ground.error();
  const auto pieces = node.pieces().islands().snapshot();
  if (!pieces) return pieces.error();
  auto made = Ref<SnapshotObject>::create();
  made->ground = *ground;
  made->pieces = *pieces;
  made->search = node.search;
  return made;
}

Status apply_delta_bytes(TerrainNode& node, const Bytes& bytes) {
  const std::span<const std::uint8_t> delta = bytes.view<std::uint8_t>();
  if (const SaveKind kind = save_kind(delta); kind == SaveKind::terrain || kind == SaveKind::pieces)
    return invalid("bytes: they are a whole save, and not a delta: give them to `load`");
  const auto report = apply_delta(node.ground(), delta);
  if (report) node.on_ground_replaced();
  return report.error();
}

}  // namespace

Result<Bytes> TerrainNode::save() {
  const Terrain& terrain = ground();
  if (loosen(to_the_end)) on_edited();  // The bytes hold no search.
  return as_bytes(write_save(terrain, pieces().islands()));
}

Status TerrainNode::load(const Bytes& bytes) {
  const auto loaded = read_save(bytes.view<std::uint8_t>());
  return loaded ? restore_state(*this, loaded->ground, loaded->pieces, {}) : loaded.error();
}

Bytes TerrainNode::edited_ground() {
  if (needs_build_) return pending_edits_;
  return edited_ ? *save() : Bytes();
}

Status TerrainNode::set_edited_ground(const Bytes& bytes) {
  if (bytes.size() > 0) {
    if (const auto loaded = read_save(bytes.view<std::uint8_t>()); !loaded) return loaded.error();
  }
  on_source_changed();
  pending_edits_ = bytes.call("duplicate"_name);
  return {};
}

void bind_snapshot() {
  Binding<SnapshotObject> b("A terrain and its falling pieces at one moment.",
                            "[method KarstTerrain2D.snapshot] takes one. It shares its memory with the terrain, never "
                            "changes, and may outlive the node.");
  b.method(
      "checksum", +[](SnapshotObject& self) { return checksum_digits(self.ground); }, {},
      "What [method KarstTerrain2D.checksum] was at that moment.");
  b.finish();
}

void bind_saves(Binding<TerrainNode>& b) {
  using Taken = Ref<SnapshotObject>;
  b.method(
      "checksum", +[](TerrainNode& node) { return checksum_digits(node.ground()); }, {},
      "16 hexadecimal digits that are the same for the same edits on every platform, and in [code]karst run[/code].");
  b.method("snapshot", take_snapshot, {},
           "The ground and its pieces as they are now. It is cheap enough for every frame.");
  b.method(
      "restore",
      +[](TerrainNode& node, const Taken& taken) {
        return restore_state(node, taken->ground, taken->pieces, taken->search);
      },
      {"snapshot"}, "Goes back to a snapshot, of this terrain or another. It costs what differs.");
  b.method("save", &TerrainNode::save, {}, "The ground and its pieces as bytes, which every later release loads.");
  b.method("load", &TerrainNode::load, {"bytes"},
           "Takes on the ground of a save. All of it is checked, so bytes from a stranger are safe.");
  b.method(
      "save_delta",
      +[](TerrainNode& node, const Taken& base) { return as_bytes(save_delta(base->ground, node.ground())); }, {"base"},
      "The few bytes that turn the ground of a snapshot into the ground as it is now. They leave out the pieces.");
  b.method("apply_delta", apply_delta_bytes, {"bytes"},
           "Applies what [method save_delta] gave. It fails unless the ground is that of the delta's base.");
}

}  // namespace karst::godot
