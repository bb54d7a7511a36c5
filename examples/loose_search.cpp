// Cuts a long bridge, clears away the splinters, and lets a search of a few steps a frame find what falls.
// A player who joins meanwhile gets the search with the ground.
#include <cstdio>
#include <karst/karst.hpp>

using namespace karst::literals;

int main() {
  karst::Terrain ground;
  if (!ground.fill(karst::rect({0_px, 0_px}, {40000_px, 600_px}))) return 1;
  const karst::Shape anchors[] = {*karst::rect({0_px, 0_px}, {10_px, 600_px})};
  karst::LooseSearch search;

  const auto dug = ground.dig(karst::circle({20000_px, 300_px}, 299.75_px));
  const auto cleared = karst::remove_crumbs_near(ground, *dug, {.min_thickness = 1_px}, anchors);
  if (!search.add(*dug) || !search.add(*cleared)) return 1;

  karst::Match match;
  if (!match.add("ground", ground) || !match.add("search", search)) return 1;
  const auto for_joiner = match.save();
  if (!match.load(*for_joiner)) return 1;

  std::size_t pieces = 0;
  for (int frame = 0; !search.finished(); ++frame) {
    const auto loose = search.run(ground, anchors);
    const auto fallen = karst::detach(ground, loose->islands);
    if (!fallen) return 1;
    pieces += fallen->fragments.size();
    std::printf("frame %d: %zu fell\n", frame, fallen->fragments.size());
  }
  return pieces == 1 ? 0 : 1;
}
