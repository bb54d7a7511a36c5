// KarstTerrain2D: owns the ground, and keeps its drawing, collision, occluders and pieces in step with it.
//
// The ground is built from its sources when it is first needed. An edit changes it and its collision at once. All else
// waits for the end of the frame, when nodes may be added and freed, and many edits cost one update.
#pragma once

#include <memory>

#include "classes/codecs.hpp"
#include "classes/material.hpp"
#include "ground/neighbours.hpp"
#include "ground/occluders.hpp"
#include "ground/pieces.hpp"
#include "ground/sources.hpp"

namespace karst::godot {

enum LooseGround : std::uint8_t { loose_stays, loose_vanishes, loose_falls };

inline constexpr LooseOptions to_the_end{.budget = INT64_MAX};

struct TerrainSettings {
  Color back_wall_color{0, 0, 0, 0};
  bool occluders_enabled = false;
  std::int64_t occluder_light_mask = 1;
  bool lift_buried_bodies = true;
  std::int64_t loose_ground = loose_stays;
  bool loose_settles = true;
  std::int64_t loose_collision_mask = 1;
};

class TerrainNode : public Instance, public Sources, public TerrainSettings {
 public:
  static constexpr const char* class_name = "KarstTerrain2D";
  static constexpr const char* base_name = "Node2D";
  static constexpr bool is_node = true;

  /// The terrains in the tree that share a physics space, in the order in which they entered it.
  static std::vector<TerrainNode*> all_in(Rid space);

  /// The ground, up to date with the sources and the materials. It is one object for the node's whole life.
  Terrain& ground();
  std::shared_ptr<const Terrain> shared_ground();
  /// The pieces, up to date with their bodies.
  Pieces& pieces();
  /// Call it after each change to the ground or the pieces.
  void on_edited();
  /// Or this, which draws less, if all that changed is that ground was taken from the chunks of a report.
  void on_dug(const EditReport& report);

  [[nodiscard]] const Palette& palette() const { return palette_; }
  [[nodiscard]] const List& materials() const { return materials_; }
  Status set_materials(const List& materials);
  /// Adds the materials that the ground lacks after a load or a restore, and draws it with them.
  void on_ground_replaced();

  /// Shapes that hold up the ground that they overlap, and the rectangles that they were made from.
  std::vector<Shape> anchors;
  List anchor_rects = Variant::typed_array(Type::rect2);
  /// What edits may have cut loose. A very large cut takes several physics ticks.
  LooseSearch search;
  /// Goes on with `search`, and deals with what it finds. Says whether the ground has changed.
  bool loosen(const LooseOptions& options);

  /// A save if the ground has been edited since it was built, and else empty. It makes a duplicate or a packed scene
  /// keep the edits.
  Bytes edited_ground();
  Status set_edited_ground(const Bytes& bytes);
  /// The ground with its pieces.
  Result<Bytes> save();
  Status load(const Bytes& bytes);

  Status rebuild();
  void update_internals();

  void on_source_changed();
  void on_look_changed();
  void on_notification(int what) override;
  void on_end_of_frame();
  void on_node_added(const Nullable<"Node">& node) { neighbours_.add(node); }

 private:
  /// A material's identity and revision, by which a change to it or to the array is noticed.
  using MaterialVersion = std::pair<ObjectId, std::uint64_t>;

  [[nodiscard]] std::vector<MaterialVersion> material_versions() const;
  /// Describes the materials to a terrain, from the one with the index `first`.
  Status apply_materials(Terrain& terrain, std::size_t first) const;
  void follow_materials();
  void make_palette();

  /// One snapshot serves all that follow the ground, until it changes.
  const Snapshot& current();
  void follow_texture() const;
  void on_changed();
  void enter_world();
  void leave_world();
  void follow_transform();
  void follow_canvas_settings();
  void schedule_update();
  void update_collision();
  void update_pieces();
  void on_physics_tick();
  void lift_buried();
  /// The direction of the world's gravity in the ground's frame.
  [[nodiscard]] Point gravity() const;

  std::shared_ptr<Terrain> terrain_ = std::make_shared<Terrain>();
  std::optional<Snapshot> current_;
  bool needs_build_ = true;
  bool edited_ = false;
  /// What `set_edited_ground` was given, until the ground is built.
  Bytes pending_edits_;
  std::int64_t source_nodes_hash_ = 0;
  int ticks_since_source_check_ = 0;

  List materials_ = Variant::typed_array(Type::object, MaterialResource::class_name);
  std::vector<MaterialVersion> applied_materials_;
  /// The source picture, as the texture of the first material.
  Variant art_;
  Palette palette_;
  /// Whether the ground has been built since the tiles' art was read.
  bool needs_tile_art_ = false;

  /// Set while the node is in the tree.
  std::optional<Placement> placement_;
  bool update_scheduled_ = false;
  std::optional<Drawing> drawing_;
  /// The chunks that were dug since the last drawing, and whether nothing else has changed.
  std::vector<ChunkId> dug_;
  bool only_dug_ = false;
  std::optional<Bodies> bodies_;
  std::optional<Occluders> occluders_;
  Pieces pieces_;
  Neighbours neighbours_;
  /// The ground at the last look for buried bodies, and whether it has changed since.
  Snapshot before_burial_;
  bool changed_since_burial_ = false;
};

/// For a failure that no call is waiting for, as when memory runs out at the end of a frame.
inline void report_if_failed(const Error& error) {
  if (is_failure(error)) report_error("KarstTerrain2D: " + describe(error));
}

/// Parts of `bind_terrain`.
void bind_edits(Binding<TerrainNode>& b);
void bind_queries(Binding<TerrainNode>& b);
void bind_saves(Binding<TerrainNode>& b);
void bind_attach_rope(Binding<TerrainNode>& b);

}  // namespace karst::godot
