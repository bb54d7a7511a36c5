#include "tiled/contents.hpp"

#include <algorithm>

namespace karst::io::tiled {
namespace {

constexpr std::size_t max_layer_tiles = std::size_t{1} << 20U;

std::int64_t cell_coordinate(const Element& element, const char* name) {
  return element.integer(name, INT32_MIN, INT32_MAX, 0);
}

}  // namespace

Where Block::where(std::size_t cell) const {
  Where place = element->where(nullptr);
  place.place += ", cell (" + std::to_string(column(cell)) + ", " + std::to_string(row(cell)) + ")";
  return place;
}

ContentsReader::ContentsReader(const Element& map, const Grid& grid, const std::filesystem::path& folder)
    : map_(map), grid_(grid), folder_(folder), tiles_(assets_.read_tilesets(map.children("tileset"), folder)) {}

Contents ContentsReader::read(Layer layer) {
  Contents contents{std::move(layer)};
  const std::string kind = contents.layer.element->kind();
  if (kind == "objectgroup") read_objects(contents);
  if (kind == "layer" && contents.layer.state.role != Role::decoration) read_blocks(contents);
  return contents;
}

void ContentsReader::read_objects(Contents& contents) {
  const Element& layer = *contents.layer.element;
  contents.elements = layer.children("object");
  std::vector<PlacedObject> tile_objects;
  for (const ElementPtr& element : contents.elements) {
    PlacedObject placed{element.get(), assets_.read_object(*element, folder_, tiles_)};
    if (!placed.object.visible) continue;
    if (placed.object.tile.tile) tile_objects.push_back(placed);
    contents.objects.push_back(std::move(placed));
  }
  if (layer.choice("draworder", {"topdown", "index"}) != 0) return;
  // Tiled shows shapes as see-through, so sorting those would only surprise. Tile objects swap among themselves.
  const auto y = [&](const PlacedObject& placed) { return grid_.projection()(placed.object.position).y; };
  std::stable_sort(tile_objects.begin(), tile_objects.end(), [&](auto& a, auto& b) { return y(a) < y(b); });
  auto next = tile_objects.begin();
  for (PlacedObject& placed : contents.objects) {
    if (placed.object.tile.tile) placed = std::move(*next++);
  }
}

void ContentsReader::read_blocks(Contents& contents) {
  const Element& layer = *contents.layer.element;
  const std::int64_t left = cell_coordinate(layer, "x");
  const std::int64_t top = cell_coordinate(layer, "y");
  std::optional<std::vector<ElementPtr>> chunks = layer.chunks();
  if (!chunks) {
    return add_block(contents, layer, left + cell_coordinate(layer, "startx"), top + cell_coordinate(layer, "starty"));
  }
  contents.elements = *std::move(chunks);
  for (const ElementPtr& chunk : contents.elements) {
    add_block(contents, *chunk, left + cell_coordinate(*chunk, "x"), top + cell_coordinate(*chunk, "y"));
  }
}

void ContentsReader::add_block(Contents& contents, const Element& element, std::int64_t left, std::int64_t top) {
  const auto extent = [&](const char* name) {
    return (element.number(name) ? element : map_).integer(name, 0, INT32_MAX);
  };
  // An empty layer of an infinite map has only a nominal size.
  if (!element.has_cells() && map_.flag("infinite").value_or(false)) return;
  const std::int64_t width = extent("width");
  const std::int64_t height = extent("height");
  if (width * height > max_block_cells) {
    element.fail(std::to_string(width) + " x " + std::to_string(height) + " cells are more than the limit of " +
                 std::to_string(max_block_cells));
  }
  if (!element.has_cells()) return;
  cells_ += width * height;
  if (cells_ > max_map_cells) element.fail("the layers hold more than " + std::to_string(max_map_cells) + " cells");
  contents.blocks.push_back({&element, left, top, width, element.cells(static_cast<std::size_t>(width * height))});
  count_tiles(contents, contents.blocks.back());
}

void ContentsReader::count_tiles(Contents& contents, const Block& block) const {
  const std::vector<Gid>& cells = block.cells;
  for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
    const Gid gid = cells[first];
    while (end < cells.size() && cells[end] == gid) ++end;
    if ((gid & ~flip_flags) == 0) continue;
    // Art can do without a tileset that is missing.
    if (contents.layer.state.role == Role::art && tiles_.is_in_unread_tileset(gid)) continue;
    TileCount& count = contents.tiles[gid];
    if (count.cells == 0) count.use = tiles_.find(gid);
    if (!count.use.tile) block.where(first).fail(TileTable::why_unknown(gid));
    if (contents.tiles.size() > max_layer_tiles) {
      block.where(first).fail("the layer has more than " + std::to_string(max_layer_tiles) + " different tiles");
    }
    count.cells += static_cast<std::int64_t>(end - first);
  }
}

}  // namespace karst::io::tiled
