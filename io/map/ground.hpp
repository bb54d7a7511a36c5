// Unites many small shapes into few large regions, and keeps their order where their materials differ.
#pragma once

#include <cstdint>
#include <vector>

#include "karst/boolean.hpp"
#include "karst/io/map.hpp"
#include "map/union.hpp"

namespace karst::io {

inline constexpr karst::Error beyond_limit{ErrorCode::out_of_range, "reaches the coordinate limit of 1048576 px"};
inline constexpr karst::Error too_many_corners{ErrorCode::too_large, "the map's shapes have more than 2^24 corners"};

/// The most cells in one layer or chunk, and in all that are read of a map.
inline constexpr std::int64_t max_block_cells = std::int64_t{1} << 24U;
inline constexpr std::int64_t max_map_cells = std::int64_t{1} << 26U;

/// Adds a material to a map's, or completes what is known of it, and gives its index.
/// Throws `Failure` past the limits on materials.
std::size_t describe_material(LevelMap& map, const MapMaterial& material);

/// Here a material is any number by which the reader knows it.
class Ground {
 public:
  struct Region {
    std::size_t material;
    Shape shape;
  };

  static constexpr std::size_t max_corners = max_boolean_size;

  /// What is added from now on covers all that came before. Within a coat, materials lie in order of first use.
  karst::Status start_coat() { return close_batches(1); }
  /// The shape must not be empty.
  /// Fails with `out_of_range`, `too_large` (beyond `max_corners` or `max_materials`) or `out_of_memory`.
  karst::Status add(std::size_t material, const Shape& shape, Point offset);
  /// The same for a box that has an area.
  karst::Status add(std::size_t material, const Box& box);
  karst::Result<std::vector<Region>> finish();

 private:
  struct Batch {
    std::size_t material;
    Union shapes;
  };

  /// Lets `add_to` add what lies within `bounds` to the union of one material.
  template <class Add>
  karst::Status add_within(std::size_t material, const Box& bounds, const Add& add_to);
  /// Turns all but the last `kept` of the open batches into regions.
  karst::Status close_batches(std::size_t kept);

  std::vector<Region> regions_;
  std::vector<Batch> open_;
  std::size_t corners_ = 0;
};

}  // namespace karst::io
