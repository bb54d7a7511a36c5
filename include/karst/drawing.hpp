// Ground that looks finished: textured meshes, strips along the outline, and the back wall, one chunk at a time.
//
// A terrain remembers what was laid down in it, by a level, `place`, `fill` or `stamp`. That tells original edges from
// dug ones, and gives the back wall. It goes with snapshots, saves and deltas, and is not part of the checksum.
#pragma once

#include <cstdint>
#include <span>

#include "karst/mesh.hpp"

namespace karst {

namespace detail {
struct DrawingScratch;
}

/// Triangles in flat arrays, in the terrain's units.
struct TexturedMesh {
  ListView<Point> vertices;
  /// For each vertex, its place in the texture, in units. Divide by the size of the level's picture, or by that of a
  /// tile and let the texture repeat.
  std::span<const Point> uvs;
  std::span<const std::uint32_t> indices;  ///< Three for each triangle.
  std::span<const MeshPart> parts;         ///< By ascending material.

  friend void mark_failed(TexturedMesh& mesh, const Error& cause) { mark_failed(mesh.vertices, cause); }
};

/// A `BorderEdge`, or the stretch of one that is all original or all dug.
struct DrawnEdge {
  Point from;
  Point to;
  MaterialId material = no_material;
  MaterialId outside = no_material;
  /// Whether it was laid bare by taking ground away. An edge between two materials never is.
  bool dug = false;
};

enum class StripEdges : std::uint8_t { all, original, dug };

/// No side of a strip lies further than this from the outline.
inline constexpr Length max_strip_reach = px(256);

/// A band along the outline. The defaults give a rim of 4 px inside all ground that faces the air.
struct StripOptions {
  /// How far it reaches out of the ground, and how far in. One may be negative, but their sum must be positive.
  Length outer;
  Length inner = px(4);
  StripEdges edges = StripEdges::all;
  /// It follows the edges that have one of `materials` inside and one of `beyond` outside.
  MaterialSet materials = MaterialSet::all();
  MaterialSet beyond = {no_material};
  /// It follows the edges that face within `spread` of this direction. The default is up when y points down.
  /// On a piece that has been stamped, the direction has turned with the piece.
  Angle facing = degrees(270);
  /// 0 to 180 degrees.
  Angle spread = degrees(180);
  /// Whether it is measured along `facing`, as grass and shadows are, and not square to each edge.
  bool upright = false;
};

/// Builds what is drawn of a chunk, in memory that it reuses. Use one builder for each thread. What a call gives is
/// valid until the next. Each costs what the chunk holds, and can fail with `out_of_memory`.
class DrawingBuilder {
 public:
  DrawingBuilder() = default;
  explicit DrawingBuilder(Allocator* allocator) : allocator_(allocator) {}
  DrawingBuilder(DrawingBuilder&& other) noexcept { *this = std::move(other); }
  DrawingBuilder& operator=(DrawingBuilder&& other) noexcept;
  ~DrawingBuilder();

  /// The ground. A vertex's place in the texture is where it lies, except that a piece which was cut off keeps the
  /// places that it had, while it falls and once it is stamped back.
  Result<TexturedMesh> ground(const TerrainView& terrain, ChunkId chunk);

  /// Everywhere that ground has been: the terrain as it would be had nothing been dug or painted.
  Result<TexturedMesh> back_wall(const TerrainView& terrain, ChunkId chunk);

  /// A quad for each chosen edge, mitred to the next, also across chunks. A mitre reaches at most twice as far as the
  /// strip. In the texture, y runs from 0 at the outer side to `outer + inner` at the inner. x is the vertex's
  /// position across `facing`, or along it on the walls of a strip that goes round, so no edit makes it slide.
  /// A quad has six indices, of which the first three are its outer start, its outer end and its inner end.
  /// Fails with `invalid_argument` for an option out of range.
  Result<TexturedMesh> strip(const TerrainView& terrain, ChunkId chunk, const StripOptions& options = {});

  /// The outline, for ornaments of your own.
  Result<std::span<const DrawnEdge>> edges(const TerrainView& terrain, ChunkId chunk);

 private:
  Status start(const TerrainView& terrain);

  Allocator* allocator_ = nullptr;
  detail::DrawingScratch* scratch_ = nullptr;
};

/// In order, the chunks that have ground or a back wall: all of them, or those whose bounds meet a box.
Result<Array<ChunkId>> drawn_chunks(const TerrainView& terrain);
Result<Array<ChunkId>> drawn_chunks(const TerrainView& terrain, const Box& box);

/// In order, the chunks that may look different from how they did in `drawn`: a snapshot that you took when you last
/// drew. Unlike a report, it includes the neighbours whose strips join theirs, and changes to the back wall alone.
/// For two states of one terrain it costs what differs. Otherwise it lists the chunks of both.
Result<Array<ChunkId>> chunks_to_redraw(const TerrainView& drawn, const TerrainView& terrain);

/// For a renderer that keeps only the chunks in view: a number that differs whenever anything drawn of the chunk does,
/// restores included. It is 0 if there is nothing. Costs what the chunk holds, and allocates nothing.
std::uint64_t drawing_revision(const TerrainView& terrain, ChunkId chunk);

enum class BackWall : std::uint8_t {
  keep,   ///< Caves that were dug go on showing it.
  reset,  ///< It becomes the ground as it is now, painted or not.
};

/// Makes every edge original, for a level that was carved by digging.
/// Visits every chunk. Fails with `out_of_memory`.
Status make_original(Terrain& terrain, BackWall wall = BackWall::keep);

}  // namespace karst
