// The bodies and areas of the scene tree, which a terrain must tell of its changes, and lift when it buries them.
#pragma once

#include <set>

#include "ground/bodies.hpp"

namespace karst::godot {

class Neighbours {
 public:
  Neighbours() = default;
  Neighbours(const Neighbours&) = delete;
  Neighbours& operator=(const Neighbours&) = delete;

  /// Takes any node, and keeps it if it is an Area2D, a RigidBody2D or a CharacterBody2D, until it leaves the tree.
  void add(const Variant& node);
  /// Lets go of the bodies that it has frozen, and forgets all.
  void clear();

  [[nodiscard]] bool has_bodies() const { return !bodies_.empty(); }

  /// The server tests an area against static bodies only when the area has moved. This makes it test each again.
  void refresh_areas();

  struct Ground {
    const TerrainView& now;
    /// As it was at the last call.
    const TerrainView& earlier;
    const Palette& palette;
    const Placement& placement;
    Point gravity;
  };
  /// Lifts each buried body to the surface, or freezes it until it is dug out. It looks at sleeping bodies only if the
  /// ground has `changed`.
  void lift_buried(const Ground& ground, bool changed);
  void release_frozen();

 private:
  void lift_if_buried(const Variant& body, bool rigid, const Ground& ground);

  std::set<ObjectId> areas_;
  std::set<ObjectId> bodies_;
  std::set<ObjectId> frozen_;
  /// How many nodes were left when `add` last dropped those that have gone.
  std::size_t kept_ = 0;
};

}  // namespace karst::godot
