#include "stage.hpp"

#include <cstdlib>
#include <optional>

#include "files/failure.hpp"
#include "karst/transform.hpp"

namespace karst::io {
namespace {

template <class T>
T take_at(std::string_view list, std::size_t index, karst::Result<T> result) {
  if (!result) Where{"", std::string(list) + "[" + std::to_string(index) + "]"}.fail(result.error());
  return Where{}.take(std::move(result));
}

constexpr Layers plain_layer = 1;
constexpr Layers loop_layer = 2;

/// How near to a slope counts as on it. Both the slope and the position have been rounded.
constexpr std::int32_t slope_play = units_per_pixel / 32;

/// What a hull lands on, coming straight down from some height above a position to just below it.
std::optional<MoveContact> landing(Mover& mover, const World& world, const Hull& hull, Point position,
                                   std::int32_t height) {
  const karst::Result<MoveResult> drop = mover.move(
      world, hull, position - Point{0, height}, Point{0, height + slope_play}, {.mask = plain_layer, .slide = false});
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
  has_loops_ = !scene.loops.empty();
  if (has_loops_) {
    painted_loops_.emplace(scene, world_, loop_layer);
  } else {
    // It owns nothing: the scene outlives the world.
    Where{}.take(world_.add(std::shared_ptr<const TerrainView>(std::shared_ptr<void>(), &scene.terrain)));
  }
  for (const Scene::Platform& platform : scene.platforms) {
    // Actors meet every layer. An empty mask only spares the world the contacts between platforms and ground.
    const ColliderOptions options{.kind = platform.one_way ? ColliderKind::one_way : ColliderKind::solid,
                                  .layers = platform.loop ? loop_layer : plain_layer,
                                  .mask = 0};
    platforms_.push_back(take_at("platforms", platforms_.size(), world_.add(platform.shape, {}, options)));
    has_loops_ = has_loops_ || platform.loop;
  }
  for (const Scene::Actor& actor : scene.actors) add_player(actor);
}

void Stage::add_player(const Scene::Actor& actor) {
  Player player{actor.character, actor.input};
  Character& character = player.character;
  character.position = seated(mover_, world_, actor.character);
  if (has_loops_) character.options.loops = loop_layer;
  for (std::size_t i = 0; i < actor.surfaces.size(); ++i) {
    const Scene::SurfaceRule& rule = actor.surfaces[i];
    character.options.surfaces.at(i) = rule.surface;
    if (rule.platform) character.options.surfaces.at(i).collider = platforms_.at(*rule.platform);
  }
  if (actor.is_crate) {
    const Character crate =
        take_at("actors", players_.size(), add_crate(world_, character.hull, character.position, {.mask = 0}));
    character.options.ignore = crate.options.ignore;
    player.is_crate = has_crates_ = true;
  }
  player.track.path.reserve(scene_.frames);
  players_.push_back(std::move(player));
}

CharacterInput Stage::Player::next_input() {
  while (!input.empty() && frames_into_input == input.front().frames) {
    input = input.subspan(1);
    frames_into_input = 0;
  }
  if (input.empty()) return {};
  const Scene::Input& now = input.front();
  const bool first_frame = frames_into_input++ == 0;
  if (first_frame && now.thrown_at) Where{}.take(throw_character(character, *now.thrown_at));
  character.options.run_speed = length_of({now.run, now.run_y});
  character.options.jump_speed = now.jump;
  // The larger part is a full run, and a diagonal is scaled back to `run_speed`.
  const std::int64_t larger = std::max({std::abs(now.run.units()), std::abs(now.run_y.units()), 1});
  const auto percent = [&](Length part) {
    return static_cast<std::int32_t>(part.units() * std::int64_t{100} / larger);
  };
  return {.run = percent(now.run),
          .jump = first_frame && now.jump > 0_px,
          .drop = now.drop,
          .hold_jump = now.hold,
          .roll = now.roll,
          .run_y = percent(now.run_y)};
}

void Stage::Player::record(int frame, const CharacterEvents& events) {
  if (events.hazard) track.events.push_back({frame, Outcome::Event::Type::hazard});
  if (events.crushed) track.events.push_back({frame, Outcome::Event::Type::crushed});
  crushed = events.crushed;
}

void Stage::step_crates(int frame) {
  std::vector<Player*> owners;
  std::vector<Character> crates;
  std::vector<Character> pushers;
  for (Player& player : players_) {
    if (player.crushed) continue;
    if (player.is_crate) owners.push_back(&player);
    (player.is_crate ? crates : pushers).push_back(player.character);
  }
  std::vector<CharacterEvents> events(crates.size());
  Where{"", "actors"}.take(mover_.step_crates(world_, crates, pushers, events));
  for (std::size_t i = 0; i < crates.size(); ++i) {
    owners[i]->character = crates[i];
    owners[i]->record(frame, events[i]);
  }
}

CharacterEvents Stage::step(std::size_t actor, const CharacterInput& input) {
  return take_at("actors", actor, mover_.step(world_, players_[actor].character, input));
}

void Stage::play(int frame) {
  if (painted_loops_) painted_loops_->refresh();
  for (std::size_t i = 0; i < platforms_.size(); ++i) {
    take_at("platforms", i, world_.set_position(platforms_[i], travel(scene_.platforms[i], frame + 1)));
  }
  if (has_crates_) step_crates(frame);
  for (std::size_t i = 0; i < players_.size(); ++i) {
    Player& player = players_[i];
    if (!player.crushed && !player.is_crate) player.record(frame, step(i, player.next_input()));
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
