// Characters with colliders and crates, among lifts, presses and moving walls. Two worlds play the same game. One is
// built in the reverse order, has trial steps thrown away, and is rolled back and loaded, none of which may show.
#include <algorithm>

#include "fuzz/choices.hpp"
#include "karst/brush.hpp"
#include "karst/mover.hpp"
#include "mover/oracle.hpp"
#include "support/must.hpp"

namespace karst::test {
namespace {

constexpr Layers crowd_layer = 2;

enum class Role : std::uint8_t { with_collider, crate, without_collider };

struct Member {
  Role role = Role::with_collider;
  Character start;
};

/// All that happens in one frame.
struct Orders {
  std::vector<Point> solid_positions;
  std::vector<CharacterInput> inputs;
  /// The members are stepped from this one on, all the way round.
  std::size_t first = 0;
};

struct Venue {
  Venue(const std::vector<Shape>& shapes, const std::vector<Member>& cast, bool reversed)
      : members(cast), solids(shapes.size()), bodies(cast.size()), crushed(cast.size()) {
    const std::size_t count = shapes.size() + cast.size();
    for (std::size_t k = 0; k < count; ++k) {
      const std::size_t i = reversed ? count - 1 - k : k;
      if (i < cast.size()) {
        add_member(i);
      } else {
        solids[i - cast.size()] = must(world.add(shapes[i - cast.size()]));
      }
    }
  }

  void add_member(std::size_t i) {
    Character& body = bodies[i] = members[i].start;
    if (members[i].role == Role::without_collider) return;
    const Shape shape =
        must(body.hull.is_point() ? rect({-1_px, -2_px}, {2_px, 2_px}) : convex_hull(body.hull.corners()));
    // Of two colliders that are alike in every way and in one place, only the ids could choose the ground.
    const ColliderOptions options{.layers = crowd_layer, .material = static_cast<MaterialId>(i + 1)};
    body.options.ignore = must(world.add(shape, {body.position}, options));
  }

  void step_crates() {
    std::vector<Character> crates;
    std::vector<Character> pushers;
    for (std::size_t i = 0; i < bodies.size(); ++i)
      (members[i].role == Role::crate ? crates : pushers).push_back(bodies[i]);
    std::vector<CharacterEvents> events(crates.size());
    must(mover.step_crates(world, crates, pushers, events));
    for (std::size_t i = 0, crate = 0; i < bodies.size(); ++i) {
      if (members[i].role != Role::crate) continue;
      bodies[i] = crates[crate];
      crushed[i] = events[crate++].crushed;
    }
  }

  /// Calls between(index) before each character's step.
  template <class Between>
  void play(const Orders& orders, Between&& between) {
    for (std::size_t i = 0; i < solids.size(); ++i) must(world.set_position(solids[i], orders.solid_positions[i]));
    step_crates();
    for (std::size_t k = 0; k < bodies.size(); ++k) {
      const std::size_t i = (orders.first + k) % bodies.size();
      if (members[i].role == Role::crate) continue;
      between(i);
      crushed[i] = must(mover.step(world, bodies[i], orders.inputs[i])).crushed;
      if (bodies[i].options.ignore) must(world.set_position(bodies[i].options.ignore, bodies[i].position));
    }
    must(world.step());
  }

  std::vector<Member> members;
  World world;
  Mover mover;
  std::vector<ColliderId> solids;
  std::vector<Character> bodies;
  std::vector<bool> crushed;
};

class Contest {
 public:
  explicit Contest(Input input)
      : choose_(input),
        shapes_(choose_solids()),
        members_(choose_members()),
        plain_(shapes_, members_, false),
        disturbed_(shapes_, members_, true),
        orders_{std::vector<Point>(shapes_.size()), std::vector<CharacterInput>(members_.size())} {}

  void play() {
    std::vector<Point> speeds(shapes_.size());
    for (int i = 0; i < 12 && choose_.left(); ++i) {
      const Point speed = choose_.one_in(4) ? Point{} : choose_.point(px(choose_.one_of({2, 5, 30})).units());
      speeds[pick(speeds.size())] = speed;
      if (choose_.one_in(2)) speeds[0] = Point{0, -choose_.between(0, 1000)};
      if (choose_.one_in(4)) orders_.first = pick(members_.size());
      for (CharacterInput& input : orders_.inputs)
        input = {.run = choose_.one_of({0, 100, -100}), .jump = choose_.one_in(5)};
      for (int frames = choose_.between(1, 5); frames > 0; --frames) {
        for (std::size_t k = 0; k < speeds.size(); ++k) orders_.solid_positions[k] += speeds[k];
        plain_.play(orders_, [](std::size_t) {});
        play_disturbed();
        check();
      }
    }
  }

 private:
  std::size_t pick(std::size_t count) {
    return static_cast<std::size_t>(choose_.between(0, static_cast<std::int32_t>(count) - 1));
  }

  /// A lift, a ceiling, two walls and perhaps a shape of any kind.
  std::vector<Shape> choose_solids() {
    const Length half_width = px(choose_.between(30, 70));
    std::vector<Shape> shapes{must(rect({-200_px, 0_px}, {400_px, 8_px})),
                              must(rect({-200_px, px(-choose_.between(60, 200))}, {400_px, 2_px})),
                              must(rect({half_width, -300_px}, {4_px, 400_px})),
                              must(rect({-half_width - 4_px, -300_px}, {4_px, 400_px}))};
    if (choose_.one_in(2)) shapes.push_back(choose_.shape((40_px).units()));
    return shapes;
  }

  /// Most begin on top of the one before.
  std::vector<Member> choose_members() {
    std::vector<Member> members(static_cast<std::size_t>(choose_.between(2, 6)));
    Point top;
    for (Member& member : members) {
      member.role = choose_.one_of({Role::with_collider, Role::with_collider, Role::crate, Role::without_collider});
      const Length radius = px(choose_.between(3, 10));
      const Length height = radius * 2 + px(choose_.between(0, 12));
      const std::int32_t kind = choose_.between(0, member.role == Role::crate ? 1 : 2);
      Character& start = member.start;
      if (kind == 0) start.hull = must(Hull::upright(radius * 2, height));
      if (kind == 1) start.hull = must(Hull::convex(capsule({0_px, -radius}, {0_px, radius - height}, radius, 8)));
      if (choose_.one_in(3)) top = {px(choose_.between(-20, 20)), 0_px};
      start.position = top + Point{choose_.between(-300, 300), 0};
      top.y += start.hull.bounds().min.y;
      start.options = member.role == Role::crate ? crate_preset()
                      : choose_.one_in(3)        ? runner_preset()
                                                 : platformer_preset();
    }
    return members;
  }

  void play_disturbed() {
    Venue& venue = disturbed_;
    if (choose_.one_in(6)) {
      const WorldSnapshot snapshot = must(venue.world.snapshot());
      const std::vector<Character> bodies = venue.bodies;
      venue.play(orders_, [](std::size_t) {});
      must(venue.world.restore(snapshot));
      venue.bodies = bodies;
    }
    venue.play(orders_, [&](std::size_t) {
      const std::int32_t disturbance = choose_.between(0, 9);
      Character preview = venue.bodies[pick(venue.bodies.size())];
      for (int i = 0; disturbance < 3 && i <= disturbance; ++i)
        must(venue.mover.step(venue.world, preview, {.run = 100, .jump = true}));
      if (disturbance == 3) must(venue.world.load(must(venue.world.save())));
      if (disturbance == 4) venue.mover = Mover();
    });
  }

  void check() const {
    require(plain_.crushed == disturbed_.crushed, "a crush depends on the order of colliders, a preview or a save");
    std::vector<Oracle> solids;
    solids.reserve(shapes_.size());
    for (std::size_t k = 0; k < shapes_.size(); ++k)
      solids.emplace_back(must(transform(shapes_[k], {orders_.solid_positions[k]})));
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Character& body = plain_.bodies[i];
      const Character& twin = disturbed_.bodies[i];
      require(body.position == twin.position && body.velocity == twin.velocity,
              "a path depends on the order of colliders, a preview or a save");
      const auto holds = [&](const Oracle& solid) {
        return solid.blocks(body.hull.corners(), body.position, body.position);
      };
      require(plain_.crushed[i] || std::none_of(solids.begin(), solids.end(), holds), "one of a crowd is in a solid");
    }
  }

  Choices choose_;
  std::vector<Shape> shapes_;
  std::vector<Member> members_;
  Venue plain_;
  Venue disturbed_;
  Orders orders_;
};

}  // namespace

void fuzz_crowd(Input input) { Contest(input).play(); }

}  // namespace karst::test
