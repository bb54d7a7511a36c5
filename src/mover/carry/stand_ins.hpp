// Colliders for the characters that have none. They are in no world: crates meet them in their own steps alone.
#pragma once

#include <span>

#include "karst/character.hpp"
#include "world/state.hpp"

namespace karst::detail {

class StandIns {
 public:
  explicit StandIns(Allocator* allocator) : hulls_(allocator), proxies_(allocator), colliders_(allocator) {}

  /// Makes one for each character, unless the last call has. Says whether there was memory.
  [[nodiscard]] bool shape(const WorldState& world, std::span<const Character> characters);
  /// Puts them where the same characters are, moving as their ground is about to carry them. A crate on these layers
  /// meets those that meet it.
  std::span<const Collider> place(const WorldState& world, std::span<const Character> characters,
                                  const Character& crate, Layers crate_layers);

  /// Names no collider of any world.
  static ColliderId id_of(std::size_t character) { return {max_colliders + static_cast<std::uint32_t>(character), 1}; }

 private:
  Array<Hull> hulls_;
  Array<Proxy> proxies_;
  Array<Collider> colliders_;
};

}  // namespace karst::detail
