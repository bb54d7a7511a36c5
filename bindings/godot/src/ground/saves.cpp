#include "ground/saves.hpp"

#include "karst/save.hpp"

namespace karst::godot {
namespace {

constexpr std::size_t size_field = 4;

}  // namespace

Result<std::vector<std::uint8_t>> write_save(const Terrain& terrain, const FallingIslands& pieces) {
  const auto ground = save(terrain);
  if (!ground) return ground.error();
  if (pieces.ids().empty()) return std::vector<std::uint8_t>(ground->begin(), ground->end());
  const auto falling = pieces.save();
  if (!falling) return falling.error();
  std::vector<std::uint8_t> bytes(falling->begin(), falling->end());
  bytes.insert(bytes.end(), ground->begin(), ground->end());
  for (std::size_t i = 0; i < size_field; ++i) bytes.push_back(static_cast<std::uint8_t>(falling->size() >> (8 * i)));
  return bytes;
}

Result<Saved> read_save(std::span<const std::uint8_t> bytes) {
  FallingIslands islands;
  if (save_kind(bytes) == SaveKind::pieces) {
    std::size_t size = 0;
    for (std::size_t i = 1; i <= size_field; ++i) size = size << 8U | bytes[bytes.size() - i];
    if (size > bytes.size() - size_field)
      return Error{ErrorCode::damaged_data, "bytes: the save is cut off or altered"};
    if (const Status loaded = islands.load(bytes.first(size)); !loaded) return loaded.error();
    bytes = bytes.subspan(size, bytes.size() - size - size_field);
  }
  const auto terrain = load(bytes);
  if (!terrain) return terrain.error();
  return Saved{*terrain->snapshot(), *islands.snapshot()};
}

}  // namespace karst::godot
