// Loose ground that falls. Each piece is a RigidBody2D, an internal child of the terrain's node.
#pragma once

#include <memory>

#include "ground/drawing.hpp"
#include "karst/falling_islands.hpp"

namespace karst::godot {

class Pieces {
 public:
  Pieces();

  /// Call `read_bodies` before anything that depends on where the pieces are.
  [[nodiscard]] const FallingIslands& islands() const { return islands_; }
  /// From now until the next `update` the islands are ahead of their bodies, which are therefore not read.
  FallingIslands& change() {
    ahead_ = true;
    return islands_;
  }
  Status set_density(MaterialId material, std::int64_t density) { return islands_.set_density(material, density); }
  [[nodiscard]] bool empty() const { return islands_.ids().empty() && nodes_.empty(); }

  /// Tells the islands where their bodies are. A piece whose node was freed, or has fallen far, is removed, and one
  /// that was pressed into indestructible ground goes back at the next `update`. `ground` is the global transform of
  /// the terrain's node.
  void read_bodies(const Transform2D& ground, const Terrain& terrain, const Palette& palette);

  struct Added {
    /// It has no parent yet.
    Variant node;
    double area;
    Rect2 bounds;
  };
  /// Makes, changes and frees the nodes.
  Result<std::vector<Added>> update(const Transform2D& ground, const Palette& palette, std::int64_t collision_mask);
  /// Draws each piece anew at the next `update`.
  void forget_drawings();

  /// Oldest first.
  [[nodiscard]] std::vector<Variant> nodes() const;

 private:
  struct Piece {
    ObjectId node = 0;
    Vector2 birthplace;
    /// From the piece's terrain to its body.
    Transform2D to_body;
    /// The body's shape owner for each chunk.
    std::map<ChunkId, std::int64_t> owners;
    std::unique_ptr<Drawing> drawing;
    bool needs_drawing = true;
  };

  static void set_colliders(Piece& piece, const Variant& body, const IslandChange& change);

  FallingIslands islands_;
  bool ahead_ = false;
  std::map<IslandId, Piece> nodes_;
};

}  // namespace karst::godot
