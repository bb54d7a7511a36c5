// Levels from files: a scene, a PNG, a Tiled map, an LDtk project or a saved terrain. docs/scenes.md describes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "karst/blast.hpp"
#include "karst/character.hpp"
#include "karst/io/image.hpp"
#include "karst/islands.hpp"
#include "karst/sight.hpp"
#include "karst/terrain.hpp"

namespace karst::io {

inline constexpr int max_frames = 1'000'000;
/// The most frames times actors and platforms.
inline constexpr std::int64_t max_scene_moves = 20'000'000;
/// The most corners in all of a scene's shapes.
inline constexpr std::int64_t max_scene_corners = std::int64_t{1} << 25U;

/// All that a file describes, checked and in units. Lists keep the file's order unless they say otherwise.
struct Scene {
  /// A file that was read.
  struct Source {
    std::filesystem::path path;
    bool is_save = false;
  };

  /// Ground that the scene laid down: an image that the ground looks like, or else a shape in a material's colour.
  struct Layer {
    Shape shape;
    MaterialId material = default_material;
    std::shared_ptr<const Image> image;
    Point at;  ///< The image's top left corner.
    Length pixel_size = px(1);
    /// For each of the image's pixels, `material` or `no_material`.
    std::vector<MaterialId> pixels;
  };

  struct TakeSnapshot {
    std::string name;
  };
  struct Restore {
    std::string name;
  };
  struct Blast {
    Point centre;
    Length radius;
    BlastOptions options;
  };
  struct RemoveCrumbs {
    CrumbOptions options;
  };
  /// One entry of `edits`.
  struct Step {
    std::variant<Edit, TakeSnapshot, Restore, Blast, RemoveCrumbs> action;
    int frame = 0;          ///< It comes before this frame.
    std::size_t index = 0;  ///< Its place in the file's list.
  };

  struct Platform {
    std::string name;
    Shape shape;     ///< Where it starts.
    Point velocity;  ///< For each frame.
    bool one_way = false;
    bool loop = false;
  };

  /// Speeds are for each frame.
  struct Input {
    int frames = 0;
    Length run;
    Length jump;
    Length run_y;
    /// Whether the jump is held through all of its frames.
    bool hold = false;
    bool roll = false;
    bool drop = false;
    /// In its first frame.
    std::optional<Velocity> thrown_at;
  };
  /// An entry of an actor's `options.surfaces`, whose collider is that of a platform.
  struct SurfaceRule {
    Surface surface;
    std::optional<std::size_t> platform;
  };
  struct Actor {
    std::string name;
    /// As it starts. Its position is the middle of its bottom side.
    Character character;
    std::vector<Input> input;
    std::vector<SurfaceRule> surfaces;
    bool is_crate = false;
  };

  struct Ray {
    Point from;
    Point to;
  };
  struct Overlap {
    Shape first;
    Shape second;
  };
  struct Sight {
    Point eye;
    Length radius;
    SightOptions options;
  };
  struct RopeWay {
    Point anchor;
    std::vector<Point> ends;  ///< At least one.
  };
  using Probe = std::variant<Point, Ray, Overlap, Sight, RopeWay>;

  /// The colours at the top and at the bottom of a picture, as 0xRRGGBBAA.
  struct Gradient {
    std::uint32_t top = 0;
    std::uint32_t bottom = 0;

    [[nodiscard]] bool visible() const { return ((top | bottom) & 0xffU) != 0; }
  };

  /// The file that was asked for comes first.
  std::vector<Source> sources;
  /// What was read but may not be what its author meant, each naming its file and place.
  std::vector<std::string> warnings;

  /// The materials and the ground, which the steps change.
  Terrain terrain;
  /// The terrain before any step.
  Snapshot start;
  /// The materials that the scene itself lists, in its order.
  std::vector<MaterialId> listed_materials;
  std::vector<Layer> layers;
  /// The box around the images, empty pixels included.
  Box image_bounds;
  std::vector<Shape> anchors;
  /// In the order in which they happen. Each restore follows a snapshot of its name.
  std::vector<Step> steps;
  /// What the steps have taken so far.
  std::map<std::string, Snapshot> snapshots;
  std::vector<Platform> platforms;
  std::vector<Actor> actors;
  int frames = 0;
  std::vector<Probe> probes;
  /// Behind the ground in a picture.
  Gradient background{0x8fc1e8ff, 0x8fc1e8ff};
  /// Over that background, wherever there was ground at the start.
  Gradient cave_color;
  /// The materials whose ground is loops to the actors.
  std::vector<MaterialId> loops;

  friend void mark_failed(Scene& scene, const karst::Error& cause) {
    mark_failed(scene.terrain, cause);
    mark_failed(scene.start, cause);
  }
};

/// Reads a file of any of these kinds, which its content tells apart, and builds its terrain. The edits are not
/// applied: see run.hpp. Any thread may call it.
Result<Scene> load_scene(const std::filesystem::path& path);

}  // namespace karst::io
