#include <gmock/gmock.h>

#include "tiled/maps.hpp"

namespace karst::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string one_square = tmx(squares + csv_layer(1, 1, "1"));

std::string packed_map(const std::string& method, const std::string& bytes, const std::string& side = "2") {
  return tmx(squares + "<layer width='" + side + "' height='" + side + "'><data encoding='base64' compression='" +
             method + "'>" + base64(bytes) + "</data></layer>");
}

TEST_F(Tiled, KnowsAMapByItsContent) {
  std::string utf16 = "\xff\xfe";
  for (const char c : one_square) utf16 += {c, '\0'};
  for (const std::string& bytes : {"\xef\xbb\xbf" + one_square, utf16, compressed(one_square, "gzip")}) {
    EXPECT_EQ(ground(read(bytes)), box(0, 0, 10, 10));
    EXPECT_EQ(ground(*io::load_tiled(write("LEVEL.PNG", bytes))), box(0, 0, 10, 10));
  }
}

TEST_F(Tiled, FindsTilesetsByWindowsPathsNonAsciiNamesAndGzipped) {
  write("gr\xc3\xa4s \xe5\x9c\x9f/t.tsx.gz", compressed("<tileset tilewidth='3' tileheight='10'/>", "gzip"));
  EXPECT_EQ(ground(read(tmx("<tileset firstgid='5' source='gr&#228;s \xe5\x9c\x9f\\t.tsx'/>" + squares +
                            csv_layer(1, 1, "5")))),
            box(0, 0, 3, 10));
}

TEST_F(Tiled, NamesTheFileThePlaceAndTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {tmx(objects("\n <object x='1,5'/>")), "map: line 4, column 2, <object x>: expected a number, found \"1,5\""},
      {tmx(objects("<object x='nan'/>")), "expected a number"},
      {tmx(objects("<object x='1' x='2'/>")), "<object x>: is given twice"},
      {tmx(objects("<object x='1e300' width='1e308' height='1e308'><ellipse/></object>")), "coordinate limit"},
      {tmx(objects("<object><polygon points='0,0 1 2,2'/></object>")), "<polygon points>: expected a point"},
      {tmx(objects("<object gid='5'/>")), "<object gid>: no tileset has the global tile id 5"},
      {tmx(objects("<object template='none.tx'/>")), "<object template>: there is no file"},
      {tmx(material(std::string(256, 'a'))), "longer than 255 bytes"},
      {tmx(csv_layer(2, 1, "0,9")), "cell (1, 0): no tileset has the global tile id 9"},
      {tmx(squares + csv_layer(2, 1, "1")), "holds 1 cells, but the width and height call for 2"},
      {tmx(squares + csv_layer(2, 1, "1;1")), "cell 0: expected a tile id"},
      {tmx(squares + csv_layer(2, 1, "1,4294967296")), "cell 1: expected a tile id"},
      {tmx(squares + csv_layer(-1, 1, "")), "<layer width>: expected a whole number"},
      {tmx(squares + csv_layer(1, 1, "1", "x='104857'")), "cell (104857, 0): reaches the coordinate limit"},
      {tmx("<layer width='1' height='1'><data encoding='base64'>AA?A</data></layer>"), "character 3"},
      {tmx("<tileset firstgid='1' source='none.tsx'/>" + csv_layer(1, 1, "1")), "<tileset source>: there is no file"},
      {tmx("<tileset firstgid='1' source='.'/>" + csv_layer(1, 1, "1")), "there is no file"},
      {packed_map("lzma", ""), "unknown compression \"lzma\""},
      {packed_map("", "12345"), "no whole number of 4-byte cells"},
      {tmx("", "orientation='polar'"), "unknown orientation \"polar\""},
      {tmx("", "tilewidth='0'"), "<map tilewidth>"},
      {one_square + one_square, "more follows the end of the root"},
      {squares, "is not a Tiled map: it holds \"tileset\""},
      {R"({"tilewidth": 1, "tileheight": 1, "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [-1]}]})",
       "map: layers[0].data[0]: expected a whole number"},
      {R"({"tilewidth": 1, "tileheight": 1, "layers": [{"type": "objectgroup", "objects": [{"x": "3 px"}]}]})",
       "map: layers[0].objects[0].x: expected a number"}};
  for (const auto& [bytes, message] : cases) EXPECT_THAT(refusal(bytes), HasSubstr(message));
}

TEST_F(Tiled, AFaultInAnotherFileNamesThatFile) {
  write("t.tsx", "<tileset tilewidth='x'/>");
  EXPECT_THAT(refusal(tmx("<tileset firstgid='1' source='t.tsx'/>" + csv_layer(1, 1, "1"))),
              HasSubstr("t.tsx: line 1, column 1, <tileset tilewidth>"));
}

TEST_F(Tiled, RefusesEveryCutOfAFileOrOfItsCompressedCells) {
  for (const std::string& whole : {one_square, compressed(one_square, "gzip")}) {
    for (std::size_t size = 0; size + 1 < whole.size(); ++size) EXPECT_FALSE(try_read(whole.substr(0, size))) << size;
  }
  for (const char* method : {"zlib", "gzip", "zstd"}) {
    const std::string whole = compressed(little_endian({1, 2, 3, 4}), method);
    for (std::size_t size = 1; size < whole.size(); ++size) {
      EXPECT_THAT(refusal(packed_map(method, whole.substr(0, size))), HasSubstr("is cut off")) << method << size;
    }
    EXPECT_THAT(refusal(packed_map(method, "?" + whole)), HasSubstr("is damaged"));
    EXPECT_THAT(refusal(packed_map(method, whole + "more bytes")), HasSubstr("is damaged"));
  }
}

TEST_F(Tiled, SurvivesAnyChangedByte) {
  const std::string whole =
      tmx(squares + csv_layer(2, 1, "1,2") +
          objects("<object gid='1' rotation='9'/><object "
                  "width='9' height='9'><ellipse/></object><object><polygon points='0,0 9,0 0,9'/></object>"));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    for (const char c : {'0', '9', '-', 'e', '<', '\'', '\0', '\xff'}) {
      std::string changed = whole;
      changed[i] = c;
      const io::Result<io::TiledMap> map = try_read(changed);
      EXPECT_TRUE(map || (map.error().blame == io::Blame::input && !map.error().file.empty())) << changed;
    }
  }
}

TEST_F(Tiled, RefusesBombsAndHugeClaims) {
  for (const char* method : {"zlib", "gzip", "zstd"}) {
    EXPECT_THAT(refusal(packed_map(method, compressed(std::string(1 << 22, '\0'), method))),
                HasSubstr("unpacks to more than 16 bytes"));
  }
  EXPECT_THAT(refusal(compressed(std::string(65 << 20, ' '), "gzip")), HasSubstr("unpacks to more than 67108864"));
  EXPECT_THAT(refusal(packed_map("zlib", "", "2000000000")), HasSubstr("more than the limit"));
  EXPECT_THAT(refusal(packed_map("zlib", compressed("1234", "zlib"), "4096")), HasSubstr("holds 1 cells"));
  EXPECT_THAT(refusal("<!DOCTYPE map [<!ENTITY a '1'><!ENTITY b '&a;&a;'>]><map tilewidth='&b;'/>"),
              HasSubstr("found \"&b;\""));
}

TEST_F(Tiled, RefusesAbsurdNestingAndCircularReferences) {
  std::string opening;
  std::string closing;
  for (int i = 0; i < 100'000; ++i) {
    opening += "<group>";
    closing += "</group>";
  }
  EXPECT_THAT(refusal(tmx(opening + closing)), HasSubstr("nested more than 32 deep"));

  write("self.tx", "<template><object template='self.tx'/></template>");
  EXPECT_THAT(refusal(tmx(objects("<object template='self.tx'/>"))), AllOf(HasSubstr("self.tx"), HasSubstr("circle")));
  write("a.tsx", "<tileset tilewidth='1' tileheight='1'><tile id='0'>" + objects("<object template='a.tx'/>") +
                     "</tile></tileset>");
  write("a.tx", "<template><tileset firstgid='1' source='a.tsx'/><object gid='1'/></template>");
  EXPECT_THAT(refusal(tmx(objects("<object template='a.tx'/>"))), HasSubstr("circle"));
}

}  // namespace
}  // namespace karst::test
