#include "tiled/layers.hpp"

#include <algorithm>
#include <set>

#include "files/suggest.hpp"
#include "map/names.hpp"

namespace karst::io::tiled {
namespace {

constexpr int max_group_depth = 32;
constexpr std::size_t max_path_bytes = 4096;

/// How the options' `layers` take in a layer. Without that list, all count as in a named group.
enum class Pick : std::uint8_t { none, in_group, by_name };

struct Found {
  Layer layer;
  Pick pick;

  [[nodiscard]] bool defines_collision() const {
    return layer.state.role == Role::collision || layer.state.role == Role::solid;
  }
};

LayerState inherit(const Element& layer, const std::string& name, const LayerState& outer) {
  LayerState state{.path = outer.path.empty() ? name : outer.path + "/" + name,
                   .offset = outer.offset + layer.vec("offsetx", "offsety"),
                   .traits = read_traits(layer).within(outer.traits),
                   .has_parallax = outer.has_parallax || layer.number("parallaxx").value_or(1) != 1 ||
                                   layer.number("parallaxy").value_or(1) != 1,
                   .role = is_named_for_collision(name) ? Role::collision : outer.role,
                   .is_hidden = outer.is_hidden || !layer.flag("visible").value_or(true)};
  if (state.traits.mark) state.role = *state.traits.mark ? Role::solid : Role::decoration;
  if (state.path.size() > max_path_bytes) layer.fail("the names of the layer and its groups are too long");
  return state;
}

class Chooser {
 public:
  explicit Chooser(const std::vector<std::string>& wanted) : wanted_(wanted.begin(), wanted.end()) {}

  void visit(const Element& parent, const LayerState& outer, Pick outer_pick, int depth) {
    if (depth > max_group_depth) {
      parent.fail("groups are nested more than " + std::to_string(max_group_depth) + " deep");
    }
    for (ElementPtr& layer : parent.layers()) {
      const std::string name = layer->text("name").value_or("");
      LayerState state = inherit(*layer, name, outer);
      if (!wanted_.empty()) names_.insert({name, state.path});
      const bool is_named = wanted_.contains(name) || wanted_.contains(state.path);
      if (is_named) state.is_hidden = false;

      const std::string kind = layer->kind();
      if (kind == "group") {
        visit(*layer, state, is_named ? Pick::in_group : outer_pick, depth + 1);
      } else if (is_named || outer_pick != Pick::none) {
        const bool can_be_ground = kind == "layer" || kind == "objectgroup";
        if (!can_be_ground || (is_named && state.role == Role::decoration)) state.role = Role::ordinary;
        found_.push_back({{std::move(layer), std::move(state)}, is_named ? Pick::by_name : outer_pick});
      }
    }
  }

  std::vector<Layer> finish() {
    for (const std::string& name : wanted_) {
      if (names_.contains(name)) continue;
      Where().fail(unknown_name("layer", name, std::vector<std::string_view>(names_.begin(), names_.end())));
    }
    // Designers hide the collision to see the art. Beside a visible one, a hidden one is more likely a draft.
    const bool shows_collision = std::any_of(found_.begin(), found_.end(), [](const Found& each) {
      return each.defines_collision() && !each.layer.state.is_hidden;
    });
    std::erase_if(found_, [&](const Found& each) {
      return each.layer.state.is_hidden && (shows_collision || !each.defines_collision());
    });
    const bool has_collision =
        std::any_of(found_.begin(), found_.end(), [](const Found& each) { return each.defines_collision(); });
    const bool has_collision_shapes = std::any_of(found_.begin(), found_.end(), [](const Found& each) {
      return each.layer.state.role == Role::collision && each.layer.element->kind() == "objectgroup";
    });
    std::vector<Layer> layers;
    for (Found& each : found_) {
      Role& role = each.layer.state.role;
      if (has_collision && role == Role::ordinary && each.pick != Pick::by_name) role = Role::art;
      each.layer.state.shapes_are_art = role == Role::art && has_collision_shapes;
      layers.push_back(std::move(each.layer));
    }
    return layers;
  }

 private:
  std::set<std::string> wanted_;
  std::set<std::string> names_;
  std::vector<Found> found_;
};

}  // namespace

std::vector<Layer> choose_layers(const Element& map, const TiledOptions& options) {
  LayerState top{.offset = Vec{1.0 * options.at.x, 1.0 * options.at.y} * (1.0 / units_per_pixel),
                 .traits = read_traits(map)};
  top.traits.mark.reset();  // The map hands down its material, but no mark.
  Chooser chooser(options.layers.value_or(std::vector<std::string>()));
  chooser.visit(map, top, options.layers ? Pick::none : Pick::in_group, 0);
  return chooser.finish();
}

}  // namespace karst::io::tiled
