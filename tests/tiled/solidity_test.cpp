// Which tiles, objects and layers are ground, what their materials are like, and what Tiled lets pass.
#include <gmock/gmock.h>

#include "karst/brush.hpp"
#include "tiled/maps.hpp"

namespace karst::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;

auto says(const char* part) { return testing::HasSubstr(part); }

std::string property(const std::string& name, const std::string& value, const std::string& type = "bool") {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value + "'/></properties>";
}

/// Tile 1 is plain, 2 has its lower half as a shape, 3 is marked solid, 4 not solid, and 5 has a shape and is not
/// solid.
const std::string half_shape = "<objectgroup><object y='5' width='10' height='5'/></objectgroup>";
const std::string mixed_tiles =
    "<tileset firstgid='1' name='mixed' tilewidth='10' tileheight='10' tilecount='9'><tile id='1'>" + half_shape +
    "</tile><tile id='2'>" + property("collides", "true") + "</tile><tile id='3'>" + property("Solid", "false") +
    "</tile><tile id='4'>" + property("collides", "false") + half_shape + "</tile></tileset>";

/// One row of cells, `y` px down.
std::string row(const std::string& name, int y, const std::string& cells, const std::string& inside = "",
                const std::string& attributes = "") {
  return "<layer name='" + name + "' offsety='" + std::to_string(y) + "' height='1' width='" +
         std::to_string(std::count(cells.begin(), cells.end(), ',') + 1) + "' " + attributes + ">" + inside +
         "<data encoding='csv'>" + cells + "</data></layer>";
}

std::string square(int x, const std::string& inside = "") {
  return "<object x='" + std::to_string(x) + "' width='10' height='10'>" + inside + "</object>";
}

TEST_F(Tiled, AShapedTileLeavesTheMarkedOnesSolid) {
  const io::TiledMap map = read(tmx(mixed_tiles + row("floor", 0, "2,3,3,4,5")));
  EXPECT_EQ(ground(map), united({box(0, 5, 10, 5), box(10, 0, 20, 10)}));
  EXPECT_THAT(map.warnings, IsEmpty());
}

TEST_F(Tiled, MarksTellGroundFromTheRest) {
  EXPECT_EQ(ground(read(tmx(mixed_tiles + row("floor", 0, "1,3")))), box(10, 0, 10, 10));
  EXPECT_EQ(ground(read(tmx(mixed_tiles + row("floor", 0, "1,4")))), box(0, 0, 10, 10));
  EXPECT_EQ(ground(read(tmx(mixed_tiles + row("floor", 0, "1,2", property("solid", "true"))))),
            united({box(0, 0, 10, 10), box(10, 5, 10, 5)}));
  EXPECT_EQ(
      ground(read(tmx(mixed_tiles + row("far", 0, "2,3", property("collides", "false")) + row("floor", 10, "1")))),
      box(0, 10, 10, 10));
  EXPECT_EQ(ground(read(tmx(objects(square(0, property("solid", "false")) + square(20))))), box(20, 0, 10, 10));
  EXPECT_EQ(ground(read(tmx(objects(property("solid", "0", "int") + square(0, property("collides", "True", "string")) +
                                    square(20))))),
            box(0, 0, 10, 10));
  EXPECT_EQ(
      ground(read(tmx(mixed_tiles + objects("<object gid='4' y='10'>" + property("solid", "true") + "</object>")))),
      box(0, 0, 10, 10));
}

TEST_F(Tiled, PlainTilesBesideShapedOnesAreCountedAndCanBeDecided) {
  const std::string text = tmx(mixed_tiles + row("floor", 0, "1,1,6,2"));
  const io::TiledMap map = read(text);
  EXPECT_EQ(area(ground(map)), 50);
  EXPECT_THAT(map.warnings, ElementsAre(AllOf(says("2 tiles in 3 places"), says("as empty"), says("plain_tiles"))));
  for (const auto& [choice, wanted] : {std::pair{io::PlainTiles::solid, 350}, std::pair{io::PlainTiles::empty, 50}}) {
    const io::TiledMap decided = read(text, {.plain_tiles = choice});
    EXPECT_EQ(area(ground(decided)), wanted);
    EXPECT_THAT(decided.warnings, IsEmpty());
  }
}

TEST_F(Tiled, BesideACollisionLayerTheOtherTilesAreArt) {
  const std::string art = mixed_tiles + row("sky", 0, "1,1,1");
  for (const char* name : {"collision", "COLLISIONS", "Wall Colliders"}) {
    for (const char* visibility : {"visible='1'", "visible='0'"}) {
      const io::TiledMap map = read(tmx(art + row(name, 10, "1,6", "", visibility)));
      EXPECT_EQ(ground(map), box(0, 10, 20, 10));
      EXPECT_THAT(map.warnings, ElementsAre(AllOf(says(name), says("as art: \"sky\""))));
    }
  }
  EXPECT_EQ(ground(read(tmx(art + objects(square(50), "name='Collision'")))), box(50, 0, 10, 10));
  EXPECT_EQ(ground(read(tmx(art + "<group name='collision'>" + row("a", 10, "1") + "</group>"))), box(0, 10, 10, 10));
  EXPECT_EQ(area(ground(read(tmx(mixed_tiles + row("art", 0, "1,2,3") + row("collision", 10, "1"))))), 250);
}

TEST_F(Tiled, BesideCollisionShapesOtherShapesNeedAMarkOrAMaterial) {
  const std::string others =
      objects(square(20) + square(40, property("solid", "true")) + square(60, material("ice")), "name='events'");
  EXPECT_EQ(area(ground(read(tmx(objects(square(0), "name='collision'") + others)))), 300);
  EXPECT_EQ(area(ground(read(tmx(squares + row("collision", 0, "1") + others)))), 400);
}

TEST_F(Tiled, NotEveryLayerWithThatWordHoldsTheCollision) {
  const std::string floor = squares + row("floor", 0, "1");
  EXPECT_EQ(area(ground(read(tmx(floor + row("No_Collision", 10, "1"))))), 200);
  EXPECT_EQ(ground(read(tmx(squares + row("collision", 0, "1") + row("collision old", 10, "1", "", "visible='0'")))),
            box(0, 0, 10, 10));
  EXPECT_EQ(area(ground(read(tmx(floor + row("collision", 10, "1")), {.layers = {{"floor", "collision"}}}))), 200);
}

TEST_F(Tiled, ArtNeedsNoTileset) {
  const std::string text =
      tmx("<tileset firstgid='1' source='gone.tsx'/>" + row("art", 0, "1") + objects(square(50), "name='collision'"));
  EXPECT_EQ(ground(read(text)), box(50, 0, 10, 10));
}

TEST_F(Tiled, PropertiesDescribeAMaterialWhereverItIsUsed) {
  const std::string lava = material("lava") + property("hazard", "true") + property("color", "#80ff2000", "color");
  const io::TiledMap map = read(
      tmx(objects(square(0, material("lava")) + square(20, lava)) +
          objects(material("steel") + property("indestructible", "true") + square(40) + square(60, material("clay")))));
  Terrain terrain;
  ASSERT_TRUE(io::place_map(terrain, map));
  const auto named = [&](const char* name) { return terrain.material(terrain.find_material(name)); };
  EXPECT_EQ(named("lava"), (Material{.name = "lava", .hazard = true, .color = 0xff200080}));
  EXPECT_EQ(named("steel"), (Material{.name = "steel", .indestructible = true}));
  EXPECT_EQ(named("clay"), (Material{.name = "clay"}));
  ASSERT_TRUE(terrain.dig(rect({-9_px, -9_px}, {99_px, 99_px})));
  EXPECT_EQ(*terrain.outline(), box(40, 0, 10, 10));
}

TEST_F(Tiled, APropertyWithoutANameHoldsForItsGroundAlone) {
  const std::string hard = property("indestructible", "true");
  const io::TiledMap map =
      read(tmx(objects(square(0) + square(20, hard)) + objects(material("rock") + square(40) + square(60, hard)) +
               objects(hard + square(80, material("steel")))));
  std::vector<std::pair<std::string, bool>> found;
  found.reserve(map.materials.size());
  for (const io::MapMaterial& each : map.materials) found.emplace_back(each.name, each.indestructible.value_or(false));
  EXPECT_THAT(found, ElementsAre(std::pair{"indestructible", true}, std::pair{"rock", false},
                                 std::pair{"rock indestructible", true}, std::pair{"steel", true}));
  EXPECT_EQ(ground(map, ""), box(0, 0, 10, 10));
}

TEST_F(Tiled, AMapThatCannotBePlacedChangesNothing) {
  const io::TiledMap map = read(tmx(objects(square(0, material("ice")) + square(20))));
  Terrain terrain;
  EXPECT_FALSE(io::place_map(terrain, map, 77));
  EXPECT_FALSE(io::place_map(terrain, *try_read("<map")));
  EXPECT_EQ(terrain.material_count(), 1);
  EXPECT_EQ(terrain.twice_area(), 0);
}

TEST_F(Tiled, ThePropertyMaterialIsFoundAsItWasTyped) {
  EXPECT_EQ(area(ground(read(tmx(objects(square(0, property(" MATERIAL ", "hard rock ", "string"))))), "hard rock")),
            100);
  const std::string file = property("Material", "sky.mat", "file");
  EXPECT_THAT(read(tmx(objects(square(0)) + "<imagelayer visible='0'>" + file + "</imagelayer>")).warnings, IsEmpty());
  const io::TiledMap map = read(tmx(objects(square(0, file))));
  EXPECT_EQ(area(ground(map, "")), 100);
  EXPECT_THAT(map.warnings, ElementsAre(AllOf(says("\"Material\" is ignored"), says("sky.mat"))));
}

TEST_F(Tiled, TheTileCountIsOnlyAHint) {
  const io::TiledMap map = read(tmx(squares + row("floor", 0, "1,7")));
  EXPECT_EQ(ground(map), box(0, 0, 20, 10));
  EXPECT_THAT(map.warnings, ElementsAre(says("tilecount")));
}

TEST_F(Tiled, ATemplateKeepsItsSizeUnlessBothSidesAreGiven) {
  write("box.tx", "<template><object width='10' height='10'/></template>");
  EXPECT_EQ(ground(read(tmx(objects("<object template='box.tx' width='30'/>")))), box(0, 0, 10, 10));
  EXPECT_EQ(ground(read(tmx(objects("<object template='box.tx' width='30' height='2'/>")))), box(0, 0, 30, 2));
}

TEST_F(Tiled, AnObliqueMapFollowsItsRenderOrder) {
  const std::string wide = "<objectgroup><object width='20' height='10'/></objectgroup>";
  const std::string body = "<tileset firstgid='1' tilewidth='20' tileheight='10'><tile id='0'>" + material("left") +
                           wide + "</tile><tile id='1'>" + material("right") + wide + "</tile></tileset>" +
                           row("g", 0, "1,2");
  const auto left_area = [&](const std::string& order) {
    return area(ground(
        read(tmx(body, "orientation='oblique' tilewidth='10' tileheight='10' renderorder='" + order + "'")), "left"));
  };
  EXPECT_EQ(left_area("left-down"), 200);
  EXPECT_EQ(left_area("right-down"), 100);
}

TEST_F(Tiled, TakesLooseJsonAsTiledDoes) {
  const io::TiledMap map = read(R"({"tilewidth": "10", "tileheight": 10.0, "properties": null,
    "tilesets": [{"firstgid": "1", "tilewidth": 10, "tileheight": 10, "tiles": null}], "layers": [
    {"type": "objectgroup", "name": 7, "visible": 1, "draworder": "", "objects": [
      {"x": "0", "y": " 16 ", "width": 64, "height": "16", "rotation": null, "polygon": null, "template": ""}]},
    {"type": "tilelayer", "visible": "true", "encoding": "", "width": 2, "height": 1, "startx": 1, "data": ["1", 0]}]})");
  EXPECT_EQ(ground(map), united({box(0, 16, 64, 16), box(10, 0, 10, 10)}));
}

TEST_F(Tiled, TakesLooseXmlAsTiledDoes) {
  const io::TiledMap map = read(
      tmx("<tileset firstgid='1' source='' tilewidth='10' tileheight='10' objectalignment='x'><tile id='0'/><tile>" +
              material("twice") + "</tile></tileset>" + row("blanks", 0, "1,,1") +
              "<layer width='3' height='1' offsety='20'><data><tile gid='1'/></data></layer>" +
              "<layer name='bare' width='1' height='1'/>" +
              objects("<object x='' y='40' width='10' height='10' visible='2'/>"),
          "tilewidth='10' tileheight='10' renderorder='any'"));
  EXPECT_EQ(area(ground(map, "twice")), 300);
  EXPECT_EQ(area(ground(map, "")), 100);
  EXPECT_THAT(map.warnings, ElementsAre(says("\"bare\": the layer has no data")));
}

}  // namespace
}  // namespace karst::test
