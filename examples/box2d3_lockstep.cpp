// Two peers dig, topple and stamp in lockstep, with Box2D 3. Only the shots pass between them, and they end with the
// same ground.
#include <cstdint>
#include <cstdio>
#include <karst/box2d3.hpp>
#include <karst/karst.hpp>
#include <optional>
#include <random>

using namespace karst::literals;

namespace {

/// All that one peer sends to the other.
struct Shot {
  karst::Point centre;
  karst::Length radius;
};

class Peer {
 public:
  Peer() {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = {0, 10};
    world_ = b2CreateWorld(&definition);
    physics_ = *karst::box2d3::Adapter::create(world_, {.min_area = 16 * 256 * 256});
  }
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer() {
    physics_ = {};
    b2DestroyWorld(world_);
  }

  /// Towers on a floor of bedrock.
  bool build() {
    const auto bedrock = ground_.add_material({.name = "bedrock", .indestructible = true});
    bool ok = bedrock && ground_.fill(karst::rect({-1000_px, 400_px}, {4000_px, 40_px}), *bedrock);
    for (int i = 0; i < 16; ++i) ok = ok && ground_.fill(karst::rect({karst::px(120 * i), 100_px}, {30_px, 300_px}));
    return ok;
  }

  bool tick(const std::optional<Shot>& shot) {
    if (shot) {
      const auto crater = karst::circle(shot->centre, shot->radius);
      const auto report = ground_.dig(crater);
      if (!physics_.dig_islands(crater) || !physics_.drop_loose(ground_, *report)) return false;
    }
    while (const karst::IslandId settled = *physics_.find_settled(ground_)) {
      if (!physics_.stamp(ground_, settled)) return false;
      ++stamps_;
    }
    // One step a tick, whatever the clock says.
    return physics_.advance(ground_, physics_.options().step).ok();
  }

  [[nodiscard]] std::uint64_t checksum() const { return ground_.checksum() ^ physics_.checksum(); }
  [[nodiscard]] int stamps() const { return stamps_; }

 private:
  karst::Terrain ground_;
  b2WorldId world_{};
  karst::box2d3::Adapter physics_;
  int stamps_ = 0;
};

}  // namespace

int main() {
  Peer here;
  Peer there;
  if (!here.build() || !there.build()) return 1;

  std::mt19937 player(1);
  constexpr int frames = 6000;
  for (int frame = 0; frame < frames; ++frame) {
    std::optional<Shot> shot;
    if (frame % 30 == 0) shot = Shot{{karst::px(player() % 16 * 120 + 15), karst::px(200 + player() % 200)}, 24_px};
    if (!here.tick(shot) || !there.tick(shot)) return 1;
    if (here.checksum() != there.checksum()) {
      std::printf("the peers part in frame %d\n", frame);
      return 1;
    }
  }
  std::printf("%d frames, %d stamps, checksum %016llx\n", frames, here.stamps(),
              static_cast<unsigned long long>(here.checksum()));
  return here.stamps() > 10 ? 0 : 1;
}
