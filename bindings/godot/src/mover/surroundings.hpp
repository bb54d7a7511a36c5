// What one character can meet, as a collision world in the frame in which it moves.
//
// Each step names all that is there again. What has moved since the step before carries and pushes the character, and
// what is no longer named is taken out. The world can turn and move a collider, but not stretch it, so a transform is
// split into a pose and a *stretch*, which is applied to the corners of a shape beforehand.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "karst/mesh.hpp"
#include "karst/world.hpp"
#include "mover/body_shapes.hpp"

namespace karst::godot {

/// A terrain as a character finds it.
struct NearGround {
  ObjectId node;
  std::shared_ptr<const Terrain> terrain;
  /// To the character's frame.
  Transform2D transform;
  /// The materials that stop the character.
  MaterialSet solid;
};

class Surroundings {
 public:
  /// A terrain that is not stretched and is solid throughout is one collider. Of any other, the chunks that meet `area`
  /// are copied as shapes.
  void add(const NearGround& ground, const Rect2& area);
  /// `to_frame` leads from the world's frame to the character's.
  void add(const BodyShape& shape, const Transform2D& to_frame);
  /// Takes out all that was not added since the last call.
  void drop_the_rest();
  Status end_step();

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] bool is_ground(ColliderId id) const { return world_.options(id)->user_data == of_ground; }
  /// Whether a terrain has moved in this step.
  [[nodiscard]] bool has_moved(const NearGround& ground) const { return moved_.contains(ground.node); }

 private:
  /// The `user_data` of the colliders of terrains.
  static constexpr std::uint64_t of_ground = 1;

  struct Key {
    enum Kind : std::uint8_t { terrain, chunk, body_shape };

    Kind kind;
    /// The id of the node or of the body.
    std::uint64_t owner;
    /// The chunk, or the index of the shape.
    Point part;

    friend auto operator<=>(const Key&, const Key&) = default;
  };
  struct Solid {
    std::vector<ColliderId> colliders;
    /// What the colliders were made from.
    std::uint64_t version = 0;
    Transform2D stretch;
    MaterialSet materials;

    Pose pose;
    bool named = true;
  };
  /// Adds a solid's colliders to the world, with its pose and stretch.
  using Make = std::function<void(Solid&)>;

  void place(const Key& key, std::uint64_t version, const MaterialSet& materials, const Transform2D& transform,
             const Make& make);
  void make_chunk(const NearGround& ground, ChunkId chunk, Solid& solid);
  void remove_colliders(const Solid& solid);

  World world_;
  std::map<Key, Solid> solids_;
  std::set<std::uint64_t> moved_;
  MeshBuilder meshes_;
};

}  // namespace karst::godot
