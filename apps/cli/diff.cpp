#include <iomanip>
#include <ostream>
#include <sstream>

#include "commands.hpp"
#include "karst/io/run.hpp"
#include "karst/save.hpp"
#include "outputs.hpp"

namespace karst::cli {
namespace {

/// The scene with its final ground.
io::Result<io::Scene> played(const std::string& file) {
  io::Result<io::Scene> scene = io::load_scene(io::from_utf8(file));
  if (!scene) return scene;
  const io::Result<io::Outcome> outcome = io::run_scene(*scene);
  if (!outcome) return outcome.error();
  return scene;
}

std::string in_pixels(std::int32_t unit_count) {
  std::ostringstream text;
  text << std::setprecision(15) << static_cast<double>(unit_count) / units_per_pixel;
  return text.str();
}

std::string in_pixels(Point p) { return '(' + in_pixels(p.x) + ", " + in_pixels(p.y) + ")"; }

void describe(std::ostream& out, const std::string& file, const TerrainView& terrain, bool with_options) {
  out << file << ": checksum " << std::hex << std::setfill('0') << std::setw(16) << terrain.checksum() << std::dec;
  if (with_options) {
    const TerrainOptions& options = terrain.options();
    out << ", chunks of " << in_pixels(terrain.chunk_bounds({}).max.x) << " px, snap "
        << in_pixels(options.snap.units()) << " px, tolerance " << in_pixels(options.tolerance.units())
        << " px, max_edit_chunks " << options.max_edit_chunks;
  }
  out << "\n";
}

void give_verdict(std::ostream& out, const Difference& difference, const TerrainView& terrain) {
  if (difference.kind == Difference::Kind::chunk) {
    const Box box = terrain.chunk_bounds(difference.chunk);
    out << "The ground first differs in chunk (" << difference.chunk.x << ", " << difference.chunk.y << "), from "
        << in_pixels(box.min) << " to " << in_pixels(box.max) << " px.\n";
  } else if (difference.kind == Difference::Kind::materials) {
    out << "The materials differ in hardness or can_fall.\n";
  } else {
    out << (difference.kind == Difference::Kind::options ? "The options differ.\n" : "The ground is the same.\n");
  }
}

}  // namespace

io::Result<bool> same_ground(const DiffArguments& arguments) {
  const io::Result<io::Scene> first = played(arguments.first);
  if (!first) return first.error();
  const io::Result<io::Scene> second = played(arguments.second);
  if (!second) return second.error();

  const Difference difference = first_difference(first->terrain, second->terrain);
  Outputs outputs;
  outputs.add_summary([&](std::ostream& out) {
    const bool with_options = difference.kind == Difference::Kind::options;
    describe(out, arguments.first, first->terrain, with_options);
    describe(out, arguments.second, second->terrain, with_options);
    give_verdict(out, difference, first->terrain);
    return io::Status();
  });
  if (const io::Status written = outputs.write(); !written) return written.error();
  return difference.kind == Difference::Kind::none;
}

}  // namespace karst::cli
