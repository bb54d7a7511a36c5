// The tilesets and templates of a map, each read once. All of it throws `Failure`.
#pragma once

#include <deque>
#include <filesystem>
#include <map>

#include "tiled/tile.hpp"

namespace karst::io::tiled {

/// What the global ids of one map, or of one template, stand for.
class TileTable {
 public:
  struct Entry {
    Gid first = 0;
    /// Null if its file could not be read, which matters only once one of its tiles is used.
    const Tileset* tileset = nullptr;
    Error error;
  };

  TileTable() = default;
  explicit TileTable(std::vector<Entry> entries);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// The tile of an id that is not 0. It is null if no tileset has it.
  [[nodiscard]] TileUse find(Gid gid) const;
  /// The cause to give when `find` has found none.
  [[nodiscard]] static std::string why_unknown(Gid gid);
  /// Whether `find` would throw the error of a tileset's file.
  [[nodiscard]] bool is_in_unread_tileset(Gid gid) const;

 private:
  [[nodiscard]] const Entry* entry_for(Gid id) const;

  std::vector<Entry> entries_;
};

class Assets {
 public:
  /// `folder` is that of the file which holds the elements.
  TileTable read_tilesets(const std::vector<ElementPtr>& tilesets, const std::filesystem::path& folder);
  /// An object, with what it takes from its template.
  Object read_object(const Element& element, const std::filesystem::path& folder, const TileTable& tiles);
  /// Those that have been opened.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

 private:
  /// Counts a file as being read while it lives, so that a cycle of references ends.
  class Reading;

  const Tileset& external_tileset(const Element& reference, const std::filesystem::path& folder);
  const Tileset& read_tileset(const Element& element, const std::filesystem::path& folder);
  void read_tile(const Element& element, Tile& tile, const std::filesystem::path& folder);
  const Object& template_of(const Element& instance, const std::filesystem::path& folder);

  std::deque<Tileset> tilesets_;
  std::map<std::filesystem::path, Result<const Tileset*>> tileset_files_;
  std::map<std::filesystem::path, Object> template_files_;
  int depth_ = 0;
};

}  // namespace karst::io::tiled
