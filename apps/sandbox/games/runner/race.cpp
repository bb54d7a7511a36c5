#include "games/runner/race.hpp"

#include <algorithm>
#include <cstdlib>

#include "framework/must.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"

namespace karst::sandbox {

using namespace course;

Race::Race(std::shared_ptr<const TerrainView> hills) {
  must(world_.add(std::move(hills)));
  build_course();
  now_.runner.hull = must(Hull::convex(circle({}, runner_radius, 16)));
  now_.runner.options = default_options();
  reach_ = must(world_.add(circle({}, runner_radius + 6_px, 8), {},
                           {.kind = ColliderKind::sensor, .layers = runner_layer, .mask = gem_layer}));
  spawn();
}

CharacterOptions Race::default_options() {
  CharacterOptions options = runner_preset();
  options.loops = loop_layer;
  return options;
}

void Race::build_course() {
  must(world_.add(rect({-16_px, -2000_px}, {16_px, 3000_px})));
  must(world_.add(rect({right_end, -2000_px}, {16_px, 3000_px})));

  must(world_.add(loop(), {}, {.layers = loop_layer}));

  for (const Wall& wall : walls)
    must(world_.add(rect(wall.foot - Point{0_px, wall.height}, {wall_thickness, wall.height})));
  for (const Spikes& row : spikes) must(world_.add(outline(row), {}, {.kind = ColliderKind::hazard}));

  const Shape plank = must(rect(Point{-platform_size.x / 2, 0}, platform_size));
  for (const Platform& platform : platforms)
    platforms_.push_back(must(world_.add(plank, {position(platform, 0), {}}, {.kind = ColliderKind::one_way})));

  const Shape gem = must(circle({}, 9_px, 4));
  for (const Point at : gems()) {
    const ColliderOptions options{
        .kind = ColliderKind::sensor, .layers = gem_layer, .mask = runner_layer, .user_data = now_.gems.size()};
    now_.gems.push_back({at, must(world_.add(gem, {at, {}}, options))});
  }
}

void Race::spawn() {
  Character fresh;
  fresh.hull = now_.runner.hull;
  fresh.options = now_.runner.options;
  fresh.position = checkpoints[now_.checkpoint] - Point{0_px, runner_radius + 1_px};
  now_.runner = fresh;
  now_.turned = 0;
}

void Race::step(const CharacterInput& input, const CharacterOptions& options) {
  ++now_.tick;
  for (std::size_t i = 0; i < platforms.size(); ++i)
    must(world_.set_position(platforms_[i], position(platforms[i], now_.tick)));

  now_.runner.options = options;
  if (now_.down == 0) {
    run(input);
  } else if (--now_.down == 0) {
    spawn();
  }

  must(world_.teleport(reach_, {now_.runner.position, {}}));
  take_gems(must(world_.step()));
}

void Race::run(const CharacterInput& input) {
  Character& runner = now_.runner;
  const Point normal_before = runner.ground_normal;
  const CharacterEvents events = must(mover_.step(world_, runner, input));
  if (runner.grounded()) now_.took_off = {now_.tick, runner.position};
  count_loops(normal_before);

  if (events.hazard || events.crushed || runner.position.y > water_level.units()) {
    now_.down = respawn_ticks;
    ++now_.deaths;
    return;
  }
  while (now_.checkpoint + 1 < checkpoints.size() && runner.position.x >= checkpoints[now_.checkpoint + 1].x)
    ++now_.checkpoint;
  if (now_.finished < 0 && runner.position.x >= goal.x) now_.finished = now_.tick;
}

void Race::count_loops(Point normal_before) {
  if (normal_before == Point{} || !now_.runner.grounded()) {
    now_.turned = 0;
    return;
  }
  now_.turned += static_cast<std::int32_t>((angle_of(normal_before) - angle_of(now_.runner.ground_normal)).turn);
  // It may have landed on a slope, so less than a whole turn counts. The rest carries over.
  if (std::abs(now_.turned) < degrees(300).turn) return;
  constexpr std::int64_t whole_turn = std::int64_t{1} << 32;
  now_.turned -= now_.turned > 0 ? whole_turn : -whole_turn;
  ++now_.loops;
}

void Race::take_gems(const ContactEvents& contacts) {
  for (const ContactEvent& contact : contacts.begun) {
    if (contact.a != reach_ && contact.b != reach_) continue;
    Gem& gem = now_.gems[contact.a == reach_ ? contact.user_data_b : contact.user_data_a];
    gem.taken = now_.tick;
    must(world_.remove(gem.collider));
  }
}

int Race::gems_taken() const {
  return static_cast<int>(std::count_if(now_.gems.begin(), now_.gems.end(), [](const Gem& g) { return g.taken >= 0; }));
}

bool Race::on_platform() const {
  return std::find(platforms_.begin(), platforms_.end(), now_.runner.ground) != platforms_.end();
}

std::vector<Shape> Race::collider_shapes() const {
  std::vector<Shape> shapes;
  for (const ColliderId id : must(world_.colliders()))
    if (id != reach_) shapes.push_back(must(transform(world_.shape(id), must(world_.pose(id)))));
  return shapes;
}

Race::Saved Race::save() const { return {now_, must(world_.snapshot())}; }

void Race::restore(const Saved& saved) {
  must(world_.restore(saved.world));
  now_ = saved.progress;
}

}  // namespace karst::sandbox
