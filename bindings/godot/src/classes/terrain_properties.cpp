// KarstTerrain2D as the inspector and scripts see it.
#include "classes/classes.hpp"
#include "classes/terrain.hpp"

namespace karst::godot {
namespace {

Status set_anchors(TerrainNode& node, const List& list) {
  const List rects = Variant::typed_array(Type::rect2);
  std::vector<Shape> shapes;
  for (const Variant& rect : list.items()) {
    if (rect.type() != Type::rect2) return invalid("each must be a Rect2");
    const auto shape = rect_shape(rect.as<Rect2>());
    if (!shape) return shape.error();
    shapes.push_back(*shape);
    rects.call("append"_name, rect);
  }
  rects.call("make_read_only"_name);  // A change in place would not reach the shapes.
  node.anchors = std::move(shapes);
  node.anchor_rects = rects;
  return {};
}

void bind_sources(Binding<TerrainNode>& b) {
  b.after_setting(&TerrainNode::on_source_changed);
  b.group("Source", "source_");
  b.field(
      "source_texture", &Sources::source_texture, {Hint::resource, "Texture2D"},
      "A picture to trace, with its top left corner at the origin. Transparency or a flat background is air, and so "
      "is the black of a mask of greys. It becomes the first material, and is drawn with the picture unless that "
      "material has a texture.");
  b.number("source_pixel_size", &Sources::source_pixel_size, {0.5, 256, "0.5,suffix:px"},
           "The side of one of the picture's pixels: 0.5 to 256 px. From 4 px, each is kept as a square.");
  b.field("source_air_color", &Sources::source_air_color, {},
          "The colour of the picture that is air. While it is transparent, the picture decides.");
  b.field("source_polygons", &Sources::source_polygons, {},
          "Each [Polygon2D] and [CollisionPolygon2D] at or below this node becomes ground, and is hidden when the game "
          "runs. An integer in its metadata [code]karst_material[/code] chooses the material.");
  b.field(
      "source_tile_map", &Sources::source_tile_map, {Hint::node_types, "TileMapLayer"},
      "The collision polygons of this [TileMapLayer] become ground, which is drawn with their tiles unless its "
      "material "
      "has a texture. When the game runs, the layer shows only the tiles that do not collide. A custom data layer of "
      "integers named [code]karst_material[/code] chooses the materials.");
  b.field("source_save", &Sources::source_save, {Hint::file, "*.karst"},
          "A file of what [method save] gives, or that [code]karst run[/code] writes. It is the whole ground: the "
          "picture and the tiles then give only their art, and polygons nothing.");
  b.field("brush_strokes", &Sources::brush_strokes, {Hint::hidden},
          "What the editor's brush has drawn over the other sources. Each stroke is a dictionary of "
          "[code]points[/code], a [code]radius[/code], and a [code]material[/code], which is -1 for digging. "
          "If it names a [code]save[/code], it is left out when [member source_save] is another file.");
  b.property<Bytes>("edited_ground", &TerrainNode::edited_ground, &TerrainNode::set_edited_ground, {Hint::hidden},
                    "What [method save] gives if the ground has been edited since it was built, and otherwise empty. "
                    "Through it a duplicate or a packed scene keeps the edits.");
  b.method("rebuild", &TerrainNode::rebuild, {},
           "Builds the ground from its sources again, and so drops all edits. Without sources it becomes empty.");
}

void bind_settings(Binding<TerrainNode>& b) {
  using S = TerrainSettings;
  b.property<List>(
      "materials", [](TerrainNode& node) { return node.materials(); }, &TerrainNode::set_materials,
      {Hint::element_type, "24/17:KarstMaterial"},
      "Up to 255 of [KarstMaterial]. Methods and signals name one by its index here. With none, there is plain soil at "
      "0.");
  b.field("lift_buried_bodies", &S::lift_buried_bodies, {},
          "Whether a [RigidBody2D], [CharacterBody2D] or [KarstCharacter2D] that is buried is lifted to the surface. A "
          "rigid body "
          "with no way out is frozen until it is dug free.");
  b.after_setting(&TerrainNode::on_look_changed);
  b.field(
      "back_wall_color", &S::back_wall_color, {},
      "Where ground has been dug away, it is drawn tinted with this. While it is transparent there is no back wall.");
  b.group("Occluders");
  b.field("occluders_enabled", &S::occluders_enabled, {}, "Whether the ground casts shadows from a [Light2D].");
  b.field("occluder_light_mask", &S::occluder_light_mask, {Hint::render_layers},
          "As [member LightOccluder2D.occluder_light_mask].");

  b.after_setting(nullptr);
  b.group("Loose Ground", "loose_");
  b.choice("loose_ground", &S::loose_ground,
           {"LooseGround",
            {{"LOOSE_STAYS", "It hangs in the air."},
             {"LOOSE_VANISHES", "It is removed."},
             {"LOOSE_FALLS", "It falls as a [RigidBody2D] that keeps its texture, and can be dug."}}},
           "Stays,Vanishes,Falls",
           "What becomes of ground that an edit cuts off from indestructible ground and from [member loose_anchors]. "
           "Of ground that has neither, the largest part stays.");
  b.field("loose_settles", &S::loose_settles, {}, "Whether a piece that falls asleep on the ground joins it.");
  b.field("loose_collision_mask", &S::loose_collision_mask, {Hint::physics_layers},
          "The layers that new pieces collide with, besides those of their own materials.");
  b.property<List>(
      "loose_anchors", [](TerrainNode& node) { return node.anchor_rects; }, set_anchors, {Hint::element_type, "7:"},
      "Each [Rect2] holds up the ground that it overlaps. To change the array, assign a new one.");
}

}  // namespace

void bind_terrain() {
  Binding<TerrainNode> b(
      "Ground of any shape that draws, collides, and can be dug.",
      "Give it a [member source_texture], or [method fill] it, and then [method dig]. Setting a source builds the "
      "ground anew.\n"
      "[codeblock]\nground.dig(KarstShape.circle(ground.get_local_mouse_position(), 30))\n[/codeblock]\n"
      "All positions are in the node's local pixels. A parameter named [code]only[/code] lists the materials that "
      "count, and all do if it is empty. Queries leave out falling pieces.\n"
      "Collision follows an edit at once, also in a physics callback, and drawing at the end of the frame. A call that "
      "fails gives an error, and changes nothing. Use the node on the main thread.");
  bind_settings(b);
  bind_sources(b);  // Last, so that a scene sets `edited_ground` after all that would drop it.
  bind_edits(b);
  bind_queries(b);
  bind_saves(b);
  bind_attach_rope(b);
  b.method("update_internals", &TerrainNode::update_internals, {},
           "Brings the drawing and the occluders up to date now, and not at the end of the frame.");
  b.method("_on_end_of_frame", &TerrainNode::on_end_of_frame, {}, "");
  b.method("_on_source_changed", &TerrainNode::on_source_changed, {}, "");
  b.method("_on_node_added", &TerrainNode::on_node_added, {"node"}, "");
  b.finish();
}

}  // namespace karst::godot
