// What the custom properties of a map's parts say about their ground.
#pragma once

#include <map>
#include <tuple>

#include "karst/io/map.hpp"
#include "map/ground.hpp"
#include "tiled/format/element.hpp"

namespace karst::io::tiled {

struct Qualities {
  std::optional<bool> indestructible;
  std::optional<bool> hazard;
  std::optional<std::uint32_t> color;

  friend bool operator==(const Qualities&, const Qualities&) = default;
  /// These, with what they leave open taken from `other`.
  [[nodiscard]] Qualities or_else(const Qualities& other) const;
};

/// What a piece of ground is made of.
struct Surface {
  /// Empty if none is named.
  std::string material;
  /// Given beside the name, so they describe that material wherever it is used.
  Qualities declared;
  /// Given without a name, so they hold for this ground alone.
  Qualities local;

  friend bool operator==(const Surface&, const Surface&) = default;
  /// This, with what it inherits: an object's from its layer's, or a tile's from its tileset's.
  [[nodiscard]] Surface within(const Surface& outer) const;
};

struct Traits {
  Surface surface;
  /// The property `collides` or `solid`.
  std::optional<bool> mark;
  /// Something to warn of if the part is used, or empty.
  std::string doubt;

  [[nodiscard]] Traits within(const Traits& outer) const;
};

/// The names of properties count in any letter case, and with spaces around them. Throws `Failure`.
Traits read_traits(const Element& element);

/// Numbers the surfaces of a map, and in the end turns them into named materials.
class Surfaces {
 public:
  std::size_t number(const Surface& surface);

  /// Fills in the map's regions and materials. Where only some of a material's ground is indestructible or hazardous,
  /// that ground gets a material of its own, such as "rock indestructible". Throws `Failure` for too many materials.
  void name_regions(std::vector<Ground::Region> regions, LevelMap& map) const;

 private:
  using Key = std::tuple<std::string, std::uint64_t, std::uint64_t>;

  std::map<Key, std::size_t> numbers_;
  std::vector<Surface> surfaces_;
};

}  // namespace karst::io::tiled
