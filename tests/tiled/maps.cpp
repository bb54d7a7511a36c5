#include "tiled/maps.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <cmath>
#include <fstream>
#include <random>

#include "karst/boolean.hpp"

namespace karst::test {

Shape ring(const Corners& corners) {
  std::vector<Point> points;
  for (const auto& [x, y] : corners) points.emplace_back(units(std::lround(x * 256)), units(std::lround(y * 256)));
  return *polygon(points);
}

Shape box(double x, double y, double width, double height) {
  return ring({{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}});
}

Shape united(std::initializer_list<Shape> shapes) {
  Shape all;
  for (const Shape& shape : shapes) all = *boolean(BooleanOp::unite, all, shape);
  return all;
}

double area(const Shape& shape) { return static_cast<double>(shape.twice_area()) / (2 * 256 * 256); }

std::string tmx(const std::string& body, const std::string& attributes) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map " + attributes + ">\n" + body + "\n</map>\n";
}

std::string csv_layer(int width, int height, const std::string& cells, const std::string& attributes) {
  return "<layer width='" + std::to_string(width) + "' height='" + std::to_string(height) + "' " + attributes +
         "><data encoding='csv'>" + cells + "</data></layer>";
}

std::string objects(const std::string& body, const std::string& attributes) {
  return "<objectgroup " + attributes + ">" + body + "</objectgroup>";
}

std::string material(const std::string& name) {
  return "<properties><property name='material' value='" + name + "'/></properties>";
}

std::string little_endian(const std::vector<std::uint32_t>& cells) {
  std::string bytes;
  for (const std::uint32_t cell : cells) {
    for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes += static_cast<char>(cell >> shift);
  }
  return bytes;
}

std::string base64(const std::string& bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const unsigned pair =
        static_cast<unsigned char>(bytes[bit / 8]) * 256U + static_cast<unsigned char>(bytes[bit / 8 + 1]);
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63U];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string compressed(const std::string& bytes, const std::string& method) {
  if (method.empty()) return bytes;
  std::string packed(bytes.size() + 1024, '\0');
  if (method == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
  }
  z_stream stream{};
  EXPECT_EQ(deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY), Z_OK);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

Shape ground(const io::TiledMap& map, const std::optional<std::string>& name) {
  Shape shown;
  for (const io::TiledRegion& region : map.regions) {
    shown = *boolean(!name || region.material == *name ? BooleanOp::unite : BooleanOp::subtract, shown, region.shape);
  }
  return shown;
}

Tiled::Tiled()
    : folder(std::filesystem::temp_directory_path() / ("karst-tiled-" + std::to_string(std::random_device()()))) {}

Tiled::~Tiled() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

std::filesystem::path Tiled::write(const std::string& name, const std::string& bytes) {
  std::filesystem::path path = folder / std::u8string(name.begin(), name.end());
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

io::Result<io::TiledMap> Tiled::try_read(const std::string& bytes, const io::TiledOptions& options) {
  return io::load_tiled(folder / "map", bytes, options);
}

io::TiledMap Tiled::read(const std::string& bytes, const io::TiledOptions& options) {
  const io::Result<io::TiledMap> map = try_read(bytes, options);
  EXPECT_TRUE(map) << map.error().message();
  return *map;
}

std::string Tiled::refusal(const std::string& bytes, const io::TiledOptions& options) {
  const io::Result<io::TiledMap> map = try_read(bytes, options);
  EXPECT_EQ(map.error().blame, io::Blame::input);
  return map ? "it was accepted" : map.error().message();
}

}  // namespace karst::test
