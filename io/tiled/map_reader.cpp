// Walks the cells and objects of a map's layers, and gathers the ground that they give.
#include <algorithm>
#include <set>
#include <unordered_map>

#include "files/input_file.hpp"
#include "map/ground.hpp"
#include "map/names.hpp"
#include "tiled/outliner.hpp"

namespace karst::io {
namespace tiled {
namespace {

/// A stamp as one layer uses it, with the number of each piece's surface.
struct LayerStamp {
  const Stamp* stamp = nullptr;
  std::vector<std::size_t> surfaces;
};
/// By global id, for the tiles that give ground.
using LayerStamps = std::unordered_map<Gid, LayerStamp>;

/// Whether tiles of different materials may overlap.
bool order_matters(const LayerStamps& stamps) {
  bool overhangs = false;
  std::set<std::size_t> surfaces;
  for (const auto& entry : stamps) {
    overhangs |= entry.second.stamp->overhangs;
    surfaces.insert(entry.second.surfaces.begin(), entry.second.surfaces.end());
  }
  return overhangs && surfaces.size() > 1;
}

class MapReader {
 public:
  MapReader(const Element& map, const std::filesystem::path& path)
      : map_(map),
        grid_(map),
        contents_(map, grid_, path.parent_path()),
        warnings_(to_utf8(path)),
        outliner_(grid_, warnings_) {}

  LevelMap read(const TiledOptions& options) {
    std::vector<Contents> layers;
    for (Layer& layer : choose_layers(map_, options)) layers.push_back(contents_.read(std::move(layer)));
    const Solidity solidity(layers, options.plain_tiles, warnings_);
    std::vector<std::string> read;
    std::vector<std::string> art;
    bool has_chosen = false;
    for (const Contents& layer : layers) {
      const LayerState& state = layer.layer.state;
      const bool gave_ground = add_tiles(layer, solidity) + add_objects(layer, solidity) > 0;
      warn_of_unsupported(layer);
      if (gave_ground) read.push_back(state.path);
      if (!gave_ground && state.role == Role::art && !(layer.blocks.empty() && layer.objects.empty()))
        art.push_back(state.path);
      has_chosen |= state.role == Role::art || state.is_hidden;
    }
    if (has_chosen) say_which_layers(read, art);

    LevelMap map;
    surfaces_.name_regions(map_.take(ground_.finish()), map);
    for (const TileTable::Entry& entry : contents_.tiles().entries()) {
      if (entry.tileset) continue;
      warnings_.add({entry.error.file, entry.error.place, entry.error.cause + "; none of its tiles was needed"});
    }
    if (map.regions.empty()) warnings_.of_map("the chosen layers give no ground");
    map.warnings = warnings_.lines();
    map.files = contents_.assets().files();
    return map;
  }

 private:
  void say_which_layers(const std::vector<std::string>& read, const std::vector<std::string>& art) {
    std::string words = "the map has a layer for collision, so the ground was read from ";
    words += read.empty() ? "no layer" : listed_names(read);
    if (!art.empty()) words += "; left out as art: " + listed_names(art);
    warnings_.of_map(words + R"(; a terrain entry's "layers" can choose others)");
  }

  void warn_of_unsupported(const Contents& contents) {
    const Layer& layer = contents.layer;
    const auto warn = [&](const std::string& cause) { warnings_.of_layer(layer.state.path, cause); };
    const std::string kind = layer.element->kind();
    if (kind == "imagelayer") return warn("an image layer gives no ground; load the picture as a file of its own");
    if (kind != "layer" && kind != "objectgroup") {
      return warn("a layer of the unknown kind " + in_quotes(kind) + " gives no ground");
    }
    if (kind == "objectgroup" && layer.element->vec("x", "y") != Vec()) {
      warn("the obsolete x and y of an object layer are ignored");
    }
    if (!layer.state.traits.doubt.empty()) warn(layer.state.traits.doubt);
    const bool is_backdrop = layer.state.role == Role::art || layer.state.role == Role::decoration;
    if (kind == "layer" && contents.blocks.empty() && !is_backdrop && !map_.flag("infinite").value_or(false))
      warn("the layer has no data");
    if (layer.state.has_parallax && !is_backdrop)
      warn(R"(parallax is ignored; if this is a backdrop, leave it out with a terrain entry's "layers")");
  }

  /// Gives the number of pieces that it added.
  std::size_t add_objects(const Contents& layer, const Solidity& solidity) {
    const LayerState& state = layer.layer.state;
    std::size_t added = 0;
    for (const auto& [element, object] : layer.objects) {
      if (!object.traits.doubt.empty()) warnings_.of_layer(state.path, object.traits.doubt);
      if (!object.traits.mark.value_or(state.role != Role::decoration)) continue;
      const bool is_meant_as_ground =
          object.traits.mark.has_value() || object.traits.surface.within(state.traits.surface) != Surface();
      if (!object.tile.tile && state.shapes_are_art && !is_meant_as_ground) continue;
      const Body body = object.tile.tile ? solidity.body_of(*object.tile.tile, layer, object.traits.mark) : Body::whole;
      if (body == Body::none) continue;
      for (const Piece& piece : outliner_.pieces(object, body, state, *element)) {
        element->take(ground_.start_coat());
        element->take(ground_.add(surfaces_.number(piece.surface.within(state.traits.surface)), piece.shape, {}));
        ++added;
      }
    }
    return added;
  }

  /// Gives the number of different tiles that it added.
  std::size_t add_tiles(const Contents& layer, const Solidity& solidity) {
    const Element& element = *layer.layer.element;
    LayerStamps stamps;
    for (const auto& [gid, count] : layer.tiles) {
      const Body body = solidity.body_of(*count.use.tile, layer);
      if (body == Body::none) continue;
      LayerStamp used{&outliner_.stamp(count.use, body, element)};
      for (const Piece& piece : used.stamp->pieces) {
        used.surfaces.push_back(surfaces_.number(piece.surface.within(layer.layer.state.traits.surface)));
      }
      if (!used.surfaces.empty()) stamps.emplace(gid, std::move(used));
    }
    if (stamps.empty()) return 0;
    element.take(ground_.start_coat());
    if (order_matters(stamps)) {
      add_in_drawing_order(layer, stamps);
    } else {
      for_each_cell(layer, stamps, [&](const Cell& cell) { return add_stamp(cell); });
    }
    return stamps.size();
  }

  struct Cell {
    const LayerStamp* tile;
    Point offset;
    std::int64_t column;
    std::int64_t row;
  };

  /// Visits each cell that gives ground, and fails at the cell if the visit does.
  template <class Visit>
  void for_each_cell(const Contents& layer, const LayerStamps& stamps, const Visit& visit) {
    Gid last = 0;
    auto stamp = stamps.end();
    for (const Block& block : layer.blocks) {
      for (std::size_t i = 0; i < block.cells.size(); ++i) {
        if (block.cells[i] != last) stamp = stamps.find(last = block.cells[i]);
        if (stamp == stamps.end()) continue;
        const std::int64_t column = block.column(i);
        const std::int64_t row = block.row(i);
        const karst::Result<Point> offset = to_point(grid_.anchor(column, row) + layer.layer.state.offset);
        const karst::Status visited = offset ? visit(Cell{&stamp->second, *offset, column, row}) : offset.error();
        if (!visited) block.where(i).fail(visited.error());
      }
    }
  }

  void add_in_drawing_order(const Contents& layer, const LayerStamps& stamps) {
    std::vector<Cell> cells;
    for_each_cell(layer, stamps, [&](const Cell& cell) -> karst::Status {
      if (cells.size() == Ground::max_corners / 4) return too_many_corners;
      cells.push_back(cell);
      return {};
    });
    std::stable_sort(cells.begin(), cells.end(), [&](const Cell& a, const Cell& b) {
      return grid_.drawing_rank(a.column, a.row) < grid_.drawing_rank(b.column, b.row);
    });
    bool last_overhangs = false;
    for (const Cell& cell : cells) {
      if (last_overhangs || cell.tile->stamp->overhangs) layer.layer.element->take(ground_.start_coat());
      layer.layer.element->take(add_stamp(cell));
      last_overhangs = cell.tile->stamp->overhangs;
    }
  }

  karst::Status add_stamp(const Cell& cell) {
    for (std::size_t i = 0; i < cell.tile->surfaces.size(); ++i) {
      const karst::Status added = ground_.add(cell.tile->surfaces[i], cell.tile->stamp->pieces[i].shape, cell.offset);
      if (!added) return added;
    }
    return {};
  }

  const Element& map_;
  Grid grid_;
  ContentsReader contents_;
  Warnings warnings_;
  Outliner outliner_;
  Surfaces surfaces_;
  Ground ground_;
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
