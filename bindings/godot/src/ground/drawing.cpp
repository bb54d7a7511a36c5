#include "ground/drawing.hpp"

#include "ground/tile_art.hpp"
#include "ground/units.hpp"

namespace karst::godot {
namespace {

constexpr int texture_repeat_enabled = 2;

RenderingRid make_item(Rid parent) {
  RenderingRid item("canvas_item_create"_name);
  item.call("canvas_item_set_parent"_name, parent);
  item.call("canvas_item_set_use_parent_material"_name, true);
  item.call("canvas_item_set_interpolated"_name, false);
  return item;
}

}  // namespace

/// Fills one chunk's item of one layer. It makes the item if there is something to draw, and else frees it.
class Drawing::Painter {
 public:
  Painter(RenderingRid& item, Rid layer, const Palette& palette, Arrays& arrays)
      : item_(item), layer_(layer), palette_(palette), arrays_(arrays) {}
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter() {
    if (!started_) item_ = {};
  }

  void add(const TexturedMesh& mesh, std::span<const std::uint32_t> indices, const Paint& paint, Color tint = {}) {
    if (indices.empty()) return;
    arrays_.indices.assign(indices, [](std::uint32_t i) { return static_cast<std::int32_t>(i); });
    arrays_.points.assign(mesh.vertices, to_vector);
    arrays_.uvs.assign(paint.texture.type() == Type::nil ? std::span<const Point>() : mesh.uvs, [&paint](Point uv) {
      const Vector2 pixels = to_vector(uv);
      return Vector2{pixels.x / paint.size.x, paint.inset + pixels.y / paint.size.y * (1 - 2 * paint.inset)};
    });
    submit(paint, tint);
  }

  void add_tiles(const TexturedMesh& mesh, const MeshPart& part, Color tint) {
    for (const auto& [paint, triangles] : palette_.tiles->clip(mesh, part)) {
      arrays_.indices.assign(triangles.indices);
      arrays_.points.assign(triangles.points);
      arrays_.uvs.assign(triangles.uvs);
      submit(palette_.tiles->paint(paint), tint);
    }
  }

 private:
  void submit(const Paint& paint, Color tint) {
    start();
    arrays_.colors.assign(std::array{paint.color * tint});
    const Rid texture = paint.texture.type() == Type::nil ? Rid() : paint.texture.call("get_rid"_name).as<Rid>();
    direct::canvas_item_add_triangle_array(item_.rid(), arrays_.indices, arrays_.points, arrays_.colors, arrays_.uvs,
                                           texture);
  }

  void start() {
    if (std::exchange(started_, true)) return;
    if (item_) {
      direct::canvas_item_clear(item_.rid());
      return;
    }
    item_ = make_item(layer_);
    item_.call("canvas_item_set_default_texture_repeat"_name, texture_repeat_enabled);
    const std::int64_t tile_filter = palette_.tiles ? palette_.tiles->texture_filter : 0;
    item_.call("canvas_item_set_default_texture_filter"_name, tile_filter != 0 ? tile_filter : palette_.texture_filter);
    item_.call("canvas_item_set_light_mask"_name, palette_.light_mask);
  }

  RenderingRid& item_;
  Rid layer_;
  const Palette& palette_;
  Arrays& arrays_;
  bool started_ = false;
};

Drawing::Drawing(Rid parent, bool has_back_wall) : root_(make_item(parent)), has_back_wall_(has_back_wall) {
  root_.call("canvas_item_set_draw_index"_name, -1);
  for (int index = 0; RenderingRid & layer : layers_) {
    layer = make_item(root_.rid());
    layer.call("canvas_item_set_draw_index"_name, index++);
  }
}

void Drawing::set_transform(const Transform2D& transform) const {
  root_.call("canvas_item_set_transform"_name, transform);
}

Status Drawing::draw(Layer layer, std::span<const ChunkId> chunks, const Snapshot& terrain, const Palette& palette) {
  for (const ChunkId chunk : chunks) {
    const auto block = blocks_[layer].try_emplace({chunk.x >> block_shift, chunk.y >> block_shift}).first;
    Block& items = block->second;
    RenderingRid& item = items[(chunk.y & (block_side - 1)) * block_side + (chunk.x & (block_side - 1))];
    const Status drawn = draw_chunk(layer, chunk, terrain, palette, item);
    if (!item && std::all_of(items.begin(), items.end(), std::logical_not())) blocks_[layer].erase(block);
    if (!drawn) return drawn;
  }
  return {};
}

Status Drawing::update(const Snapshot& terrain, const Palette& palette, const std::vector<ChunkId>* dug) {
  const bool only_dug = dug && drawn_;
  Status status = only_dug ? draw(ground, *dug, terrain, palette) : Status();
  if (!only_dug || !palette.strips.empty()) {
    const auto chunks = chunks_to_redraw(drawn_.value_or(Snapshot()), terrain);
    if (!chunks) return chunks.error();
    if (status && !only_dug && has_back_wall_) status = draw(back_wall, *chunks, terrain, palette);
    if (status && !only_dug) status = draw(ground, *chunks, terrain, palette);
    if (status && !palette.strips.empty()) status = draw(strips, *chunks, terrain, palette);
  }
  if (status) drawn_ = terrain;
  return status;
}

Status Drawing::draw_chunk(Layer layer, ChunkId chunk, const Snapshot& terrain, const Palette& palette,
                           RenderingRid& item) {
  Painter painter(item, layers_[layer].rid(), palette, arrays_);
  if (layer == strips) {
    for (const Strip& strip : palette.strips) {
      const auto band = builder_.strip(terrain, chunk, strip.options);
      if (!band) return band.error();
      painter.add(*band, band->indices, strip.paint);
    }
    return {};
  }
  const auto mesh = layer == ground ? builder_.ground(terrain, chunk) : builder_.back_wall(terrain, chunk);
  const Color tint = layer == ground ? Color() : palette.back_wall_tint;
  for (const MeshPart& part : mesh->parts) {
    const Palette::Entry& look = palette[part.material];
    painter.add(*mesh, mesh->indices.subspan(part.first, part.count), look.paint, tint);
    if (look.tiled && palette.tiles) painter.add_tiles(*mesh, part, tint);
  }
  return mesh.error();
}

}  // namespace karst::godot
