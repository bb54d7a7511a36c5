#include "tiled/assets.hpp"

#include <algorithm>

#include "files/input_file.hpp"
#include "tiled/grid.hpp"

namespace karst::io::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_tilesets = 1024;

/// The file that an attribute names. A packager may have gzipped the file.
fs::path referenced_file(const Element& element, const char* attribute, const fs::path& folder) {
  const fs::path path = referenced_path(folder, element.text(attribute).value_or(""));
  std::error_code ignored;
  for (const fs::path& candidate : {path, fs::path(path) += ".gz"}) {
    if (fs::is_regular_file(candidate, ignored)) return candidate;
  }
  element.where(attribute).fail("there is no file \"" + to_utf8(path) + '"');
}

/// The same for every way to spell a path.
fs::path identity(const fs::path& file) {
  std::error_code code;
  fs::path canonical = fs::canonical(file, code);
  return code ? file : canonical;
}

Vec size_in(const Element& element, const char* width, const char* height) {
  return {static_cast<double>(element.integer(width, 0, max_pixels, 0)),
          static_cast<double>(element.integer(height, 0, max_pixels, 0))};
}

/// A collection of images that has none yet gives its size as 0.
Vec tile_size_of(const Element& tileset) {
  const Vec size = size_in(tileset, "tilewidth", "tileheight");
  return {std::max(size.x, 1.0), std::max(size.y, 1.0)};
}

std::optional<Vec> read_alignment(const Element& tileset) {
  const std::size_t index = tileset.choice_or_first(
      "objectalignment",
      {"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"});
  if (index == 0) return std::nullopt;
  const std::size_t row = (index - 1) / 3;
  return Vec{static_cast<double>((index - 1) % 3), static_cast<double>(row)} * 0.5;
}

void read_drawing_rules(const Element& element, Tileset& tileset) {
  if (const ElementPtr offset = element.child("tileoffset")) tileset.offset = offset->vec("x", "y");
  tileset.alignment = read_alignment(element);
  tileset.takes_grid_size = element.choice_or_first("tilerendersize", {"tile", "grid"}) == 1;
  tileset.keeps_aspect = element.choice_or_first("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
  const ElementPtr grid = element.child("grid");
  if (grid && grid->choice_or_first("orientation", {"orthogonal", "isometric"}) == 1) {
    const Vec cell = size_in(*grid, "width", "height");
    tileset.isometric_cell = cell.x > 0 && cell.y > 0 ? cell : tile_size_of(element);
  }
}

}  // namespace

TileTable::TileTable(std::vector<Entry> entries) : entries_(std::move(entries)) {
  std::stable_sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) { return a.first < b.first; });
}

const TileTable::Entry* TileTable::entry_for(Gid id) const {
  const auto after =
      std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& e) { return e.first <= id; });
  return after == entries_.begin() ? nullptr : &*(after - 1);
}

TileUse TileTable::find(Gid gid) const {
  const Entry* entry = entry_for(gid & ~flip_flags);
  if (!entry) return {};
  if (!entry->tileset) throw Failure(entry->error);
  const Tileset& tileset = *entry->tileset;
  const Gid id = (gid & ~flip_flags) - entry->first;
  const auto described = tileset.tiles.find(id);
  const Tile& other = id < tileset.plain_count ? tileset.plain : tileset.unexpected;
  return {described == tileset.tiles.end() ? &other : &described->second, gid & flip_flags, id};
}

bool TileTable::is_in_unread_tileset(Gid gid) const {
  const Entry* entry = entry_for(gid & ~flip_flags);
  return entry && !entry->tileset;
}

std::string TileTable::why_unknown(Gid gid) {
  return "no tileset has the global tile id " + std::to_string(gid & ~flip_flags);
}

std::vector<fs::path> Assets::files() const {
  std::vector<fs::path> all;
  all.reserve(tileset_files_.size() + template_files_.size());
  for (const auto& entry : tileset_files_) all.push_back(entry.first);
  for (const auto& entry : template_files_) all.push_back(entry.first);
  return all;
}

class Assets::Reading {
 public:
  Reading(Assets& assets, const Element& reference) : depth_(assets.depth_) {
    // A map's template has a tileset, whose collision shapes may be templates in turn.
    constexpr int max_depth = 3;
    if (depth_ == max_depth) reference.fail("tilesets and templates refer to each other in a circle, or too deeply");
    ++depth_;
  }
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;
  ~Reading() { --depth_; }

 private:
  int& depth_;
};

TileTable Assets::read_tilesets(const std::vector<ElementPtr>& tilesets, const fs::path& folder) {
  if (tilesets.size() > max_tilesets)
    tilesets[max_tilesets]->fail("more than " + std::to_string(max_tilesets) + " tilesets");
  std::vector<TileTable::Entry> entries;
  for (const ElementPtr& element : tilesets) {
    const auto first = static_cast<Gid>(element->integer("firstgid", 1, ~flip_flags));
    if (element->has_text("source")) {
      const Result<const Tileset*> tileset = guarded("", [&] { return &external_tileset(*element, folder); });
      entries.push_back({first, *tileset, tileset.error()});
    } else {
      entries.push_back({first, &read_tileset(*element, folder), {}});
    }
  }
  return TileTable(std::move(entries));
}

const Tileset& Assets::external_tileset(const Element& reference, const fs::path& folder) {
  const fs::path file = referenced_file(reference, "source", folder);
  const fs::path key = identity(file);
  if (!tileset_files_.contains(key)) {
    const Reading reading(*this, reference);
    const std::string name = to_utf8(file);
    tileset_files_.emplace(key, guarded(name, [&] {
                             return &read_tileset(*parse_document(read_file(file), name, "tileset"),
                                                  file.parent_path());
                           }));
  }
  return *take(tileset_files_.at(key));
}

const Tileset& Assets::read_tileset(const Element& element, const fs::path& folder) {
  Tileset& tileset = tilesets_.emplace_back();
  tileset.name = element.text("name").value_or("");
  read_drawing_rules(element, tileset);
  tileset.plain = {&tileset, tile_size_of(element), false, read_traits(element), {}};
  // The count is missing in old files, and 0 where Tiled could not load the image.
  tileset.plain_count = static_cast<Gid>(element.integer("tilecount", 0, INT32_MAX, 0));
  if (tileset.plain_count == 0) tileset.plain_count = ~flip_flags;
  // Tiled counts the tiles in the image, which may have grown since the file was saved.
  tileset.unexpected = tileset.plain;
  tileset.unexpected.traits.doubt = "the map uses tiles beyond its tilecount, which are read as plain tiles";

  for (const ElementPtr& child : element.children("tile")) {
    const auto id = static_cast<Gid>(child->integer("id", 0, ~flip_flags, 0));
    // A tile may be described twice, and the second description then adds to the first.
    Tile& tile = tileset.tiles.try_emplace(id, tileset.plain).first->second;
    read_tile(*child, tile, folder);
    if (!tile.collision.empty()) tileset.has_collision = true;
    if (!child->image()) continue;
    tileset.plain_count = 0;  // A collection of images describes every tile that it has.
    tileset.unexpected.traits.mark = false;
    tileset.unexpected.traits.doubt = "the map uses tiles that it no longer has, which give no ground";
  }
  return tileset;
}

void Assets::read_tile(const Element& element, Tile& tile, const fs::path& folder) {
  if (const std::optional<Vec> image = element.image()) {
    const Vec size{element.number("width").value_or(image->x), element.number("height").value_or(image->y)};
    tile.size_is_guessed = size.x < 1 || size.y < 1;
    if (!tile.size_is_guessed) tile.size = size;
  }
  tile.traits = read_traits(element).within(tile.traits);
  if (const ElementPtr group = element.child("objectgroup")) {
    tile.traits = read_traits(*group).within(tile.traits);  // Tiled moves the group's properties to the tile.
    tile.collision.clear();
    for (const ElementPtr& object : group->children("object"))
      tile.collision.push_back(read_object(*object, folder, {}));
  }
}

const Object& Assets::template_of(const Element& instance, const fs::path& folder) {
  const fs::path file = referenced_file(instance, "template", folder);
  const fs::path key = identity(file);
  if (const auto found = template_files_.find(key); found != template_files_.end()) return found->second;

  const Reading reading(*this, instance);
  const ElementPtr root = parse_document(read_file(file), to_utf8(file), "template");
  const ElementPtr object = root->child("object");
  if (!object) root->fail("the template holds no object");
  std::vector<ElementPtr> tilesets;
  if (ElementPtr tileset = root->child("tileset")) tilesets.push_back(std::move(tileset));
  const TileTable tiles = read_tilesets(tilesets, file.parent_path());
  return template_files_[key] = read_object(*object, file.parent_path(), tiles);
}

Object Assets::read_object(const Element& element, const fs::path& folder, const TileTable& tiles) {
  Object object = element.has_text("template") ? template_of(element, folder) : Object();
  object.position = element.vec("x", "y");
  const Vec size = element.vec("width", "height");
  // An instance overrides its template's size only if it gives both sides.
  if (!element.has_text("template") || (size.x > 0 && size.y > 0)) object.size = size;
  object.rotation = element.number("rotation").value_or(object.rotation);
  object.visible = element.flag("visible").value_or(object.visible);
  object.traits = read_traits(element).within(object.traits);
  if (std::string shape = element.shape(); !shape.empty()) {
    if (shape == "polygon") object.polygon = std::make_shared<std::vector<Vec>>(element.polygon());
    object.shape = std::move(shape);
  }
  const auto gid = static_cast<Gid>(element.integer("gid", 0, UINT32_MAX, 0));
  if ((gid & ~flip_flags) != 0) {
    object.tile = tiles.find(gid);
    if (!object.tile.tile) element.where("gid").fail(TileTable::why_unknown(gid));
  }
  return object;
}

}  // namespace karst::io::tiled
