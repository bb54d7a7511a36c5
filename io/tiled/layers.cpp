#include "tiled/layers.hpp"

#include <algorithm>
#include <set>

#include "files/suggest.hpp"

namespace karst::io::tiled {
namespace {

constexpr int max_group_depth = 32;
constexpr std::size_t max_path_bytes = 4096;

class Chooser {
 public:
  explicit Chooser(const std::vector<std::string>& wanted) : wanted_(wanted.begin(), wanted.end()) {}

  void visit(const Element& parent, const LayerState& outer, bool parent_chosen, int depth) {
    if (depth > max_group_depth)
      parent.fail("groups are nested more than " + std::to_string(max_group_depth) + " deep");
    for (ElementPtr& layer : parent.layers()) {
      const std::string name = layer->text("name").value_or("");
      LayerState state = inherit(*layer, outer);
      state.path = depth == 0 ? name : outer.path + "/" + name;
      if (state.path.size() > max_path_bytes) layer->fail("the names of the layer and its groups are too long");
      if (!wanted_.empty()) names_.insert({name, state.path});

      const bool shown = parent_chosen && layer->flag("visible").value_or(true);
      const bool chosen = shown || wanted_.contains(name) || wanted_.contains(state.path);
      if (layer->kind() == "group") {
        visit(*layer, state, chosen, depth + 1);
      } else if (chosen) {
        chosen_.push_back({std::move(layer), std::move(state)});
      }
    }
  }

  std::vector<Layer> finish() {
    for (const std::string& name : wanted_) {
      if (names_.contains(name)) continue;
      Where().fail(unknown_name("layer", name, std::vector<std::string_view>(names_.begin(), names_.end())));
    }
    return std::move(chosen_);
  }

 private:
  static LayerState inherit(const Element& layer, const LayerState& outer) {
    const bool parallax = layer.number("parallaxx").value_or(1) != 1 || layer.number("parallaxy").value_or(1) != 1;
    return {{},
            outer.offset + layer.vec("offsetx", "offsety"),
            layer.material(outer.material),
            outer.has_parallax || parallax};
  }

  std::set<std::string> wanted_;
  std::set<std::string> names_;
  std::vector<Layer> chosen_;
};

}  // namespace

std::vector<Layer> choose_layers(const Element& map, const TiledOptions& options) {
  const Vec at = Vec{1.0 * options.at.x, 1.0 * options.at.y} * (1.0 / units_per_pixel);
  Chooser chooser(options.layers.value_or(std::vector<std::string>()));
  chooser.visit(map, {"", at, map.material(""), false}, !options.layers, 0);
  return chooser.finish();
}

}  // namespace karst::io::tiled
