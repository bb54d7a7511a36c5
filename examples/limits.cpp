// A call that would pass a limit fails, says why, and changes nothing.
#include <cstdio>
#include <karst/karst.hpp>

using namespace karst;

int main() {
  Terrain terrain;
  if (!terrain.fill(rect({1'048'000_px, 0_px}, {570_px, 100_px}), default_material)) return 1;
  const std::uint64_t before = terrain.checksum();

  const Result<EditReport> dug = terrain.dig(circle({1'048'570_px, 0_px}, 20_px));
  if (dug.error().code == ErrorCode::out_of_range) std::printf("not dug: %s\n", dug.error().message);

  return dug.error().code == ErrorCode::out_of_range && terrain.checksum() == before ? 0 : 1;
}
