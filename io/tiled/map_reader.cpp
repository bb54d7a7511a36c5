// Walks the cells and objects of a map's layers, and gathers the ground that they give.
#include <algorithm>

#include "files/input_file.hpp"
#include "tiled/assets.hpp"
#include "tiled/ground.hpp"
#include "tiled/outliner.hpp"

namespace karst::io {
namespace tiled {
namespace {

constexpr std::int64_t max_block_cells = std::int64_t{1} << 24U;
constexpr std::int64_t max_map_cells = std::int64_t{1} << 26U;

Where cell_of(const Element& block, std::int64_t column, std::int64_t row) {
  Where where = block.where(nullptr);
  where.place += ", cell (" + std::to_string(column) + ", " + std::to_string(row) + ")";
  return where;
}

/// A chunk, or a tile layer in one piece.
struct Block {
  const Element* element;
  std::int64_t left;
  std::int64_t top;
  std::int64_t width;
  std::vector<Gid> cells;
};

class MapReader {
 public:
  MapReader(const Element& map, const std::filesystem::path& path)
      : map_(map),
        folder_(path.parent_path()),
        grid_(map),
        tiles_(assets_.read_tilesets(map.children("tileset"), folder_)),
        warnings_(to_utf8(path)),
        outliner_(grid_, warnings_) {}

  TiledMap read(const TiledOptions& options) {
    for (const Layer& layer : choose_layers(map_, options)) add_layer(*layer.element, layer.state);
    std::vector<TiledRegion> regions = map_.take(ground_.finish());
    for (const TileTable::Entry& entry : tiles_.entries()) {
      if (entry.tileset) continue;
      warnings_.add({entry.error.file, entry.error.place, entry.error.cause + "; none of its tiles was needed"});
    }
    if (regions.empty()) warnings_.of_map("the chosen layers give no ground");
    return {std::move(regions), warnings_.lines()};
  }

 private:
  void add_layer(const Element& layer, const LayerState& state) {
    const auto warn = [&](const std::string& cause) { warnings_.of_layer(state.path, cause); };
    const std::string kind = layer.kind();
    if (kind == "layer") {
      add_tile_layer(layer, state);
    } else if (kind == "objectgroup") {
      if (layer.vec("x", "y") != Vec()) warn("the obsolete x and y of an object layer are ignored");
      add_object_layer(layer, state);
    } else if (kind == "imagelayer") {
      return warn("an image layer gives no ground; load the picture as a file of its own");
    } else {
      return warn("a layer of the unknown kind " + in_quotes(kind) + " gives no ground");
    }
    if (state.has_parallax) warn("parallax is ignored");
  }

  void add_object_layer(const Element& layer, const LayerState& state) {
    struct Drawn {
      const Element* element;
      Object object;
    };
    const std::vector<ElementPtr> elements = layer.children("object");
    std::vector<Drawn> all;
    std::vector<std::size_t> tiles;
    for (const ElementPtr& element : elements) {
      Object object = assets_.read_object(*element, folder_, tiles_);
      if (!object.visible) continue;
      if (object.tile.tile) tiles.push_back(all.size());
      all.push_back({element.get(), std::move(object)});
    }
    // Tiled shows shapes as see-through, so sorting those would only surprise. Tile objects swap among themselves.
    if (layer.choice("draworder", {"topdown", "index"}) == 0) {
      const auto y = [&](std::size_t i) { return grid_.projection()(all[i].object.position).y; };
      std::stable_sort(tiles.begin(), tiles.end(), [&](std::size_t a, std::size_t b) { return y(a) < y(b); });
    }
    auto next_tile = tiles.begin();
    for (const Drawn& listed : all) {
      const Drawn& drawn = listed.object.tile.tile ? all[*next_tile++] : listed;
      add_object(drawn.object, state, *drawn.element);
    }
  }

  void add_object(const Object& object, const LayerState& state, const Element& element) {
    for (const Piece& piece : outliner_.pieces(object, state, element)) {
      element.take(ground_.start_coat());
      element.take(ground_.add(first_named(piece.material, state.material), piece.shape, {}));
    }
  }

  void add_tile_layer(const Element& layer, const LayerState& state) {
    const std::optional<std::vector<ElementPtr>> chunks = layer.chunks();
    std::vector<Block> blocks;
    if (chunks) {
      for (const ElementPtr& chunk : *chunks) blocks.push_back(read_block(*chunk));
    } else if (layer.has_cells() || !map_.flag("infinite").value_or(false)) {
      blocks.push_back(read_block(layer));
    }
    layer.take(ground_.start_coat());
    if (order_matters(blocks, state)) return add_in_drawing_order(blocks, state, layer);
    for_each_tile(blocks, state, [&](const Stamp& stamp, Point offset) { return add_stamp(stamp, offset, state); });
  }

  Block read_block(const Element& element) {
    const auto extent = [&](const char* name) {
      return (element.number(name) ? element : map_).integer(name, 0, INT32_MAX);
    };
    const std::int64_t width = extent("width");
    return {&element, element.integer("x", INT32_MIN, INT32_MAX, 0), element.integer("y", INT32_MIN, INT32_MAX, 0),
            width, element.cells(count_cells(element, width, extent("height")))};
  }

  /// Calls visit(stamp, offset) for each cell that is not empty, and fails at the cell if that does.
  template <class Visit>
  void for_each_tile(const std::vector<Block>& blocks, const LayerState& state, const Visit& visit) {
    Gid stamped = 0;
    const Stamp* stamp = nullptr;
    for (const Block& block : blocks) {
      for (std::size_t i = 0; i < block.cells.size(); ++i) {
        if ((block.cells[i] & ~flip_flags) == 0) continue;
        const std::int64_t column = block.left + static_cast<std::int64_t>(i) % block.width;
        const std::int64_t row = block.top + static_cast<std::int64_t>(i) / block.width;
        if (block.cells[i] != stamped) {
          stamped = block.cells[i];
          const TileUse use = tiles_.find(stamped);
          if (!use.tile) cell_of(*block.element, column, row).fail(tiles_.why_unknown(stamped));
          stamp = &outliner_.stamp(use, *block.element);
        }
        const karst::Result<Point> offset = to_point(grid_.anchor(column, row) + state.offset);
        const karst::Status visited = offset ? visit(*stamp, *offset) : offset.error();
        if (!visited) cell_of(*block.element, column, row).fail(visited.error());
      }
    }
  }

  /// Whether tiles of different materials may overlap.
  bool order_matters(const std::vector<Block>& blocks, const LayerState& state) {
    bool overhangs = false;
    bool mixed = false;
    std::optional<std::string> first;
    for_each_tile(blocks, state, [&](const Stamp& stamp, Point /*offset*/) {
      overhangs |= stamp.overhangs;
      for (const Piece& piece : stamp.pieces) {
        const std::string& material = first_named(piece.material, state.material);
        if (!first) first = material;
        mixed |= material != *first;
      }
      return karst::Status();
    });
    return overhangs && mixed;
  }

  void add_in_drawing_order(const std::vector<Block>& blocks, const LayerState& state, const Element& layer) {
    struct Placed {
      const Stamp* stamp;
      Point offset;
    };
    std::vector<Placed> tiles;
    for_each_tile(blocks, state, [&](const Stamp& stamp, Point offset) -> karst::Status {
      if (tiles.size() == Ground::max_corners / 4) return too_many_corners;
      if (!stamp.pieces.empty()) tiles.push_back({&stamp, offset});
      return {};
    });
    std::stable_sort(tiles.begin(), tiles.end(),
                     [&](const Placed& a, const Placed& b) { return grid_.draws_before(a.offset, b.offset); });
    bool last_overhangs = false;
    for (const Placed& tile : tiles) {
      if (last_overhangs || tile.stamp->overhangs) layer.take(ground_.start_coat());
      layer.take(add_stamp(*tile.stamp, tile.offset, state));
      last_overhangs = tile.stamp->overhangs;
    }
  }

  std::size_t count_cells(const Element& block, std::int64_t width, std::int64_t height) {
    if (width * height > max_block_cells) {
      block.fail(std::to_string(width) + " x " + std::to_string(height) + " cells are more than the limit of " +
                 std::to_string(max_block_cells));
    }
    cells_ += width * height;
    if (cells_ > max_map_cells) block.fail("the layers hold more than " + std::to_string(max_map_cells) + " cells");
    return static_cast<std::size_t>(width * height);
  }

  karst::Status add_stamp(const Stamp& stamp, Point offset, const LayerState& state) {
    for (const Piece& piece : stamp.pieces) {
      const karst::Status added = ground_.add(first_named(piece.material, state.material), piece.shape, offset);
      if (!added) return added;
    }
    return {};
  }

  const Element& map_;
  std::filesystem::path folder_;
  Grid grid_;
  Assets assets_;
  TileTable tiles_;
  Warnings warnings_;
  Outliner outliner_;
  Ground ground_;
  std::int64_t cells_ = 0;
};

}  // namespace
}  // namespace tiled

Result<TiledMap> load_tiled(const std::filesystem::path& path, std::string_view bytes, const TiledOptions& options) {
  return guarded(to_utf8(path), [&] {
    const tiled::ElementPtr map = tiled::parse_document(bytes, to_utf8(path), "map");
    return tiled::MapReader(*map, path).read(options);
  });
}

Result<TiledMap> load_tiled(const std::filesystem::path& path, const TiledOptions& options) {
  return guarded(to_utf8(path), [&] { return take(load_tiled(path, read_file(path), options)); });
}

}  // namespace karst::io
