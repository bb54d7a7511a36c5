#include "stage.hpp"

#include <cstdlib>
#include <optional>

#include "files/failure.hpp"

namespace karst::io {
namespace {

template <class T>
T take_at(std::string_view list, std::size_t index, karst::Result<T> result) {
  if (!result) Where{"", std::string(list) + "[" + std::to_string(index) + "]"}.fail(result.error());
  return Where{}.take(std::move(result));
}

/// How near to a slope counts as on it. Both the slope and the position have been rounded.
constexpr std::int32_t slope_play = units_per_pixel / 32;

/// What a hull lands on, coming straight down from some height above a position to just below it.
std::optional<MoveContact> landing(Mover& mover, const World& world, const Hull& hull, Point position,
                                   std::int32_t height) {
  const karst::Result<MoveResult> drop =
      mover.move(world, hull, position - Point{0, height}, Point{0, height + slope_play}, {.slide = false});
  if (!drop || drop->contacts.empty()) return {};
  return drop->contacts.front();
}

/// Where an actor starts. If a corner or the middle of its bottom side is on a slope, that is exactly on top of it.
Point seated(Mover& mover, const World& world, const Character& character) {
  const Hull& hull = character.hull;
  const auto slope_under = [&](const Hull& part) {
    const std::optional<MoveContact> contact = landing(mover, world, part, character.position, slope_play);
    return contact && contact->normal.x != 0 && contact->normal.y < 0 ? contact : std::nullopt;
  };
  if (const std::optional<MoveContact> corner = slope_under(hull)) return corner->position;
  const std::optional<MoveContact> middle = slope_under(Hull());
  if (!middle) return character.position;
  const std::int64_t rise = std::int64_t{hull.bounds().max.x} * std::abs(middle->normal.x) / -middle->normal.y;
  if (rise > -hull.bounds().min.y) return character.position;  // So long a lift could pass a ceiling.
  const std::optional<MoveContact> seat =
      landing(mover, world, hull, character.position, static_cast<std::int32_t>(rise) + 2 * slope_play);
  return seat && seat->collider == middle->collider ? seat->position : character.position;
}

}  // namespace

Point travel(const Scene::Platform& platform, int frames) {
  return {units(platform.velocity.x) * frames, units(platform.velocity.y) * frames};
}

Stage::Stage(const Scene& scene) : scene_(scene) {
  if (scene.actors.empty()) return;
  // It owns nothing: the scene outlives the world.
  Where{}.take(world_.add(std::shared_ptr<const TerrainView>(std::shared_ptr<void>(), &scene.terrain)));
  for (const Scene::Platform& platform : scene.platforms) {
    // Actors meet every layer. An empty mask only spares the world the contacts between platforms and ground.
    const ColliderOptions options{.kind = platform.one_way ? ColliderKind::one_way : ColliderKind::solid, .mask = 0};
    platforms_.push_back(take_at("platforms", platforms_.size(), world_.add(platform.shape, {}, options)));
  }
  for (const Scene::Actor& actor : scene.actors) {
    players_.push_back({actor.character, actor.input});
    players_.back().character.position = seated(mover_, world_, actor.character);
    players_.back().track.path.reserve(scene.frames);
  }
}

CharacterInput Stage::Player::next_input() {
  while (!input.empty() && frames_into_input == input.front().frames) {
    input = input.subspan(1);
    frames_into_input = 0;
  }
  if (input.empty()) return {};
  const Scene::Input& now = input.front();
  const bool first_frame = frames_into_input++ == 0;
  character.options.run_speed = std::max(now.run, -now.run);
  character.options.jump_speed = now.jump;
  const int direction = (now.run > 0_px ? 1 : 0) - (now.run < 0_px ? 1 : 0);
  return {.run = 100 * direction, .jump = first_frame && now.jump > 0_px};
}

CharacterEvents Stage::step(std::size_t actor, const CharacterInput& input) {
  return take_at("actors", actor, mover_.step(world_, players_[actor].character, input));
}

void Stage::play(int frame) {
  for (std::size_t i = 0; i < platforms_.size(); ++i) {
    take_at("platforms", i, world_.set_position(platforms_[i], travel(scene_.platforms[i], frame + 1)));
  }
  for (std::size_t i = 0; i < players_.size(); ++i) {
    Player& player = players_[i];
    if (!player.crushed) {
      const CharacterEvents events = step(i, player.next_input());
      if (events.hazard) player.track.events.push_back({frame, Outcome::Event::Type::hazard});
      if (events.crushed) player.track.events.push_back({frame, Outcome::Event::Type::crushed});
      player.crushed = events.crushed;
    }
    player.track.path.push_back(player.character.position);
  }
  Where{}.take(world_.step());
}

std::vector<Outcome::Track> Stage::finish() {
  std::vector<Outcome::Track> tracks;
  for (std::size_t i = 0; i < players_.size(); ++i) {
    Player& player = players_[i];
    const Point position = player.character.position;
    // A character learns what it stands on in a tick, so without frames it is given one that must not move it.
    if (scene_.frames == 0) step(i, {});
    player.track.grounded = player.character.grounded() && player.character.position == position;
    tracks.push_back(std::move(player.track));
  }
  return tracks;
}

}  // namespace karst::io
