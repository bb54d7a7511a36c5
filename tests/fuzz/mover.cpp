// A character with every option, crates and plain moves, among ground that is edited and platforms that move and turn.
#include "karst/mover.hpp"

#include <algorithm>
#include <memory>

#include "fuzz/choices.hpp"
#include "karst/brush.hpp"
#include "mover/oracle.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

constexpr Layers loop_layer = 2;

class Level {
 public:
  explicit Level(Input input) : choose_(input), cell_(choose_.one_of({1, 4, units_per_pixel})), reach_(60 * cell_) {
    *terrain_ = soil_clay_bedrock(cell_ == units_per_pixel ? 14 : cell_ == 1 ? 5 : 7);
    must(world_.add(terrain_));
    must(terrain_->fill(rect(Point{-reach_, 0}, Point{2 * reach_, reach_})));
    for (int i = choose_.between(1, 5); i > 0; --i) edit();
    for (int i = choose_.between(0, 3); i > 0; --i) add_platform();
    spawn();
  }

  void play() {
    for (int i = 0; i < 60 && choose_.left(); ++i) {
      const std::int32_t action = choose_.between(0, 11);
      if (action == 0) edit();
      if (action == 1) spawn();
      if (action == 2) move();
      if (action == 3) change_hull();
      if (action == 4) hero_.velocity = {units(choose_.between(-reach_, reach_)), -length(30)};
      if (action == 5) must(throw_character(hero_, {units(choose_.between(-reach_, reach_)), length(12) - length(20)}));
      if (action == 6 && crates_.size() < 3) add_crate();
      hero_.options.run_speed = length(choose_.one_of({2, 12, 12, 200}));
      const CharacterInput input{choose_.one_of({-100, 0, 100, 37}),
                                 choose_.one_in(6),
                                 choose_.one_in(8),
                                 choose_.one_in(2),
                                 choose_.one_in(4),
                                 choose_.one_of({0, 100, -60})};
      const bool moving = choose_.one_in(2);
      for (int ticks = choose_.between(1, 4); ticks > 0; --ticks) tick(input, moving);
      if (!Box{Point{-9 * reach_, -9 * reach_}, Point{9 * reach_, 9 * reach_}}.contains(hero_.position)) spawn();
    }
  }

 private:
  struct Platform {
    ColliderId id;
    Shape shape;
    Point velocity;
    Angle spin;
    bool solid;
    bool loop;
    Oracle oracle;
  };

  Length length(std::int32_t most_cells) { return units(choose_.between(0, most_cells * cell_)); }

  void edit() {
    const EditKind kind = choose_.one_of({EditKind::dig, EditKind::dig, EditKind::fill});
    must(terrain_->apply(Edit{kind, choose_.shape(reach_), choose_.one_of({soil, soil, clay, bedrock})}));
    ground_ = Oracle(must(terrain_->outline()));
  }

  void add_platform() {
    const Shape shape = choose_.shape(reach_ / 3);
    if (shape.empty()) return;
    const Pose pose{choose_.place(reach_)};
    const bool solid = !choose_.one_in(4);
    const bool loop = choose_.one_in(4);
    const ColliderId id = must(world_.add(
        shape, pose, {.kind = solid ? ColliderKind::solid : ColliderKind::one_way, .layers = loop ? loop_layer : 1}));
    platforms_.push_back({id, shape, choose_.point(4 * cell_), degrees(choose_.one_of({0, 0, 3, -20, 170})), solid,
                          loop, Oracle(must(transform(shape, pose)))});
  }

  void add_crate() {
    const Length width = length(14) + units(1);
    const Point beside = hero_.position + choose_.point(20 * cell_);
    crates_.push_back(must(karst::add_crate(world_, must(Hull::upright(width, length(14))), beside)));
    crates_.back().options.gravity = length(2);
    crates_.back().options.top_down = hero_.options.top_down;
  }

  Hull hull() {
    const std::int32_t kind = choose_.between(0, 3);
    if (kind == 0) return {};
    if (kind == 1) {
      const Result<Hull> rounded = Hull::convex(convex_hull(choose_.places(5, 10 * cell_)));
      return rounded ? *rounded : Hull();
    }
    const Length width = length(14);
    return must(Hull::upright(width, length(24)));
  }

  void spawn() {
    hero_ = {hull(), choose_.place(reach_)};
    hero_.options = {.up = choose_.one_in(4) ? static_cast<Up>(choose_.between(0, 3)) : Up::negative_y,
                     .climb = length(6),
                     .max_slope = degrees(choose_.one_of({50, 50, 0, 45, 89, 90})),
                     .push_out = length(6),
                     .gravity = length(2),
                     .jump_speed = length(12),
                     .follow_surface = choose_.one_in(3)};
    if (choose_.one_in(2)) add_feel(hero_.options);
  }

  /// Mostly of a size that matters in this level, and now and then at an end of its range.
  Speed rate(std::int32_t most_cells) {
    return choose_.one_in(8) ? choose_.one_of({Speed(0), Speed(1), max_speed}) : Speed(length(most_cells));
  }

  void add_feel(CharacterOptions& options) {
    for (Speed* small : {&options.ground_acceleration, &options.air_acceleration, &options.friction, &options.braking,
                         &options.roll_friction})
      *small = rate(1);
    for (Speed* speed : {&options.max_fall_speed, &options.stick_speed, &options.release_speed,
                         &options.wall_slide_speed, &options.wall_jump_push, &options.push_speed, &options.roll_speed})
      *speed = rate(6);
    for (std::int32_t* ticks : {&options.coyote, &options.jump_buffer, &options.wall_jump_lock, &options.slip_lock})
      *ticks = choose_.one_of({0, 3, max_timer_ticks});
    options.wall_jump_speed = length(12);
    options.slope_pull = length(1);
    options.roll_pull = length(1);
    options.max_turn = degrees(choose_.one_of({46, 0, 20, 60}));
    options.corner_correction = length(8);
    options.keep_momentum = choose_.one_in(2);
    options.top_down = !options.follow_surface && choose_.one_in(4);
    options.loops = choose_.one_in(2) ? loop_layer : 0;
    options.surfaces[0] = {clay,
                           {},
                           rate(1),
                           length(8) - length(8),
                           choose_.one_of({0, 50, max_surface_percent}),
                           choose_.one_of({0, 150})};
    if (!platforms_.empty()) options.surfaces[1] = {.collider = platforms_[0].id, .conveyor = length(8)};
  }

  [[nodiscard]] bool blocks(Point from, Point to) const {
    const std::span<const Point> body = hero_.hull.corners();
    return ground_.blocks(body, from, to) || std::any_of(platforms_.begin(), platforms_.end(), [&](const Platform& p) {
             return p.solid && !(p.loop && hero_.options.loops != 0) && p.oracle.blocks(body, from, to);
           });
  }

  void change_hull() {
    if (mover_.set_hull(world_, hero_, hull())) require(!blocks(hero_.position, hero_.position), "a new hull overlaps");
  }

  void move() {
    const Result<Point> start = mover_.push_out(world_, hero_.hull, hero_.position, length(30));
    if (start.error().code == ErrorCode::no_room) return;
    require(!blocks(must(start), *start), "a hull is pushed out into a solid");
    const Point way = choose_.place(reach_) - *start;
    const MoveResult result = must(mover_.move(world_, hero_.hull, *start, way, {.slide = !choose_.one_in(4)}));
    require(result.path.front() == *start && result.path.back() == result.position, "a path has the wrong ends");
    require(!result.contacts.empty() || result.position == *start + way, "a move stops at nothing");
    for (std::size_t i = 1; i < result.path.size(); ++i)
      require(!blocks(result.path[i - 1], result.path[i]), "a move passes through a solid");
    hero_.position = result.position;
  }

  void move_platforms() {
    for (Platform& platform : platforms_) {
      Pose pose = must(world_.pose(platform.id));
      pose.position = pose.position + platform.velocity;
      pose.angle = pose.angle + platform.spin;
      if (std::max(std::abs(pose.position.x), std::abs(pose.position.y)) > reach_)
        platform.velocity = -platform.velocity;
      must(world_.set_pose(platform.id, pose));
      platform.oracle = Oracle(must(transform(platform.shape, pose)));
    }
  }

  /// Says whether any has moved.
  bool step_crates() {
    const std::vector<Character> before = crates_;
    std::vector<CharacterEvents> events(crates_.size());
    must(mover_.step_crates(world_, crates_, {&hero_, 1}, events));
    bool moved = false;
    for (std::size_t i = 0; i < crates_.size(); ++i) {
      const Character& crate = crates_[i];
      require(must(world_.pose(crate.options.ignore)).position == crate.position, "a crate has left its collider");
      require(events[i].crushed || !ground_.blocks(crate.hull.corners(), crate.position, crate.position),
              "a crate is in the ground");
      moved = moved || crate.position != before[i].position;
    }
    return moved;
  }

  void tick(const CharacterInput& input, bool moving) {
    if (moving) move_platforms();
    moving = step_crates() || moving;
    const Point start = hero_.position;
    const bool buried = ground_.blocks(hero_.hull.corners(), start, start);
    const bool free = must(mover_.fits(world_, hero_.hull, start));
    require(!free || !blocks(start, start), "a hull fits in a solid");
    const CharacterEvents events = must(mover_.step(world_, hero_, input));
    must(world_.step());
    if (events.crushed) {
      require(hero_.position == start, "a crushed character has moved");
      require(moving || !free, "a character is crushed by nothing");
      return spawn();
    }
    require(!blocks(hero_.position, hero_.position), "a character is in a solid");
    require(events.landing_speed >= Speed{} && (!events.landed || hero_.grounded()), "a landing makes no sense");
    require(!hero_.grounded() || !mover_.contacts().empty(), "a character stands on no contact");
    const std::span<const Point> path = mover_.path();
    for (std::size_t leg = buried ? 2 : 1; leg < path.size(); ++leg) {
      const bool blocked = moving || !free ? ground_.blocks(hero_.hull.corners(), path[leg - 1], path[leg])
                                           : blocks(path[leg - 1], path[leg]);
      require(!blocked, "a character passes through a solid");
    }
  }

  Choices choose_;
  std::int32_t cell_;
  std::int32_t reach_;
  std::shared_ptr<Terrain> terrain_ = std::make_shared<Terrain>();
  World world_;
  Mover mover_;
  Character hero_;
  Oracle ground_{Shape()};
  std::vector<Platform> platforms_;
  std::vector<Character> crates_;
};

}  // namespace

void fuzz_mover(Input input) {
  Level(input).play();
  fuzz_crowd(input);
}

}  // namespace karst::test
