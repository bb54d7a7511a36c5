#include "ground/drawing.hpp"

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

/// Fills one chunk's item of one layer. It makes the item if there is something to draw, and else frees it.
class Painter {
 public:
  Painter(RenderingRid& item, Rid layer, const Palette& palette) : item_(item), layer_(layer), palette_(palette) {}
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter() {
    if (!started_) item_ = {};
  }

  void add(const TexturedMesh& mesh, std::span<const std::uint32_t> indices, const Paint& paint) {
    if (indices.empty()) return;
    start();
    const Variant corners = Variant::pack<std::int32_t>(indices, [](auto i) { return static_cast<std::int32_t>(i); });
    const Variant points = Variant::pack<Vector2>(mesh.vertices, to_vector);
    const Variant colors = Variant::pack<Color>(std::span(&paint.color, 1));
    if (paint.texture.type() == Type::nil) {
      item_.call("canvas_item_add_triangle_array"_name, corners, points, colors);
      return;
    }
    const Variant uvs = Variant::pack<Vector2>(mesh.uvs, [&paint](Point uv) {
      const Vector2 pixels = to_vector(uv);
      return Vector2{pixels.x / paint.size.x, paint.inset + pixels.y / paint.size.y * (1 - 2 * paint.inset)};
    });
    const Variant no_bones = Variant::construct(Type::ints);
    const Variant no_weights = Variant::construct(Type::floats);
    item_.call("canvas_item_add_triangle_array"_name, corners, points, colors, uvs, no_bones, no_weights,
               paint.texture.call("get_rid"_name));
  }

 private:
  void start() {
    if (std::exchange(started_, true)) return;
    if (item_) {
      item_.call("canvas_item_clear"_name);
      return;
    }
    item_ = make_item(layer_);
    item_.call("canvas_item_set_default_texture_repeat"_name, texture_repeat_enabled);
    item_.call("canvas_item_set_default_texture_filter"_name, palette_.texture_filter);
    item_.call("canvas_item_set_light_mask"_name, palette_.light_mask);
  }

  RenderingRid& item_;
  Rid layer_;
  const Palette& palette_;
  bool started_ = false;
};

}  // namespace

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

template <class Chunks>
Status Drawing::draw(Layer layer, const Chunks& chunks, const Terrain& terrain, const Palette& palette) {
  for (const ChunkId chunk : chunks) {
    const auto item = items_[layer].try_emplace(chunk).first;
    const Status drawn = draw_chunk(layer, chunk, terrain, palette, item->second);
    if (!item->second) items_[layer].erase(item);
    if (!drawn) return drawn;
  }
  return {};
}

Status Drawing::update(const Terrain& terrain, const Palette& palette, const std::set<ChunkId>* dug) {
  const bool only_dug = dug && drawn_;
  Status status = only_dug ? draw(ground, *dug, terrain, palette) : Status();
  if (!only_dug || !palette.strips.empty()) {
    const auto chunks = chunks_to_redraw(drawn_.value_or(Snapshot()), terrain);
    if (!chunks) return chunks.error();
    if (status && !only_dug && has_back_wall_) status = draw(back_wall, *chunks, terrain, palette);
    if (status && !only_dug) status = draw(ground, *chunks, terrain, palette);
    if (status && !palette.strips.empty()) status = draw(strips, *chunks, terrain, palette);
  }
  if (!status) return status;
  auto now = terrain.snapshot();
  if (now) drawn_ = std::move(*now);
  return now.error();
}

Status Drawing::draw_chunk(Layer layer, ChunkId chunk, const Terrain& terrain, const Palette& palette,
                           RenderingRid& item) {
  Painter painter(item, layers_[layer].rid(), palette);
  if (layer == strips) {
    for (const Strip& strip : palette.strips) {
      const auto band = builder_.strip(terrain, chunk, strip.options);
      if (!band) return band.error();
      painter.add(*band, band->indices, strip.paint);
    }
    return {};
  }
  const auto mesh = layer == ground ? builder_.ground(terrain, chunk) : builder_.back_wall(terrain, chunk);
  for (const MeshPart& part : mesh->parts) {
    const Palette::Entry& look = palette[part.material];
    painter.add(*mesh, mesh->indices.subspan(part.first, part.count), layer == ground ? look.paint : look.back_wall);
  }
  return mesh.error();
}

}  // namespace karst::godot
