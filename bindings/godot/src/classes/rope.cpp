// KarstRope.
#include "karst/rope.hpp"

#include "classes/classes.hpp"
#include "classes/speeds.hpp"
#include "classes/terrain.hpp"

namespace karst::godot {
namespace {

class RopeObject : public Instance {
 public:
  static constexpr const char* class_name = "KarstRope";
  static constexpr const char* base_name = "RefCounted";
  static constexpr bool is_node = false;

  Status move_end(Point to) { return terrain ? signal_events(rope.move_end(*terrain, to)) : Status(); }
  Status update() { return terrain ? signal_events(rope.update(*terrain)) : Status(); }

  /// Shared, so that the rope is safe to use when the node has been freed.
  std::shared_ptr<const Terrain> terrain;
  Rope rope;

 private:
  Status signal_events(const Result<RopeEvents>& events) {
    if (events->blocked) queue_signal("blocked"_name);
    if (events->caught) queue_signal("caught"_name);
    if (events->let_go) queue_signal("let_go"_name);
    return events.error();
  }
};

Result<Ref<RopeObject>> attach_rope(TerrainNode& node, Point anchor, Point end, const MaterialSet& only) {
  auto made = Ref<RopeObject>::create();
  made->terrain = node.shared_ground();
  if (const auto attached = made->rope.attach(node.ground(), anchor, end, only); !attached) return attached.error();
  return made;
}

}  // namespace

void bind_rope() {
  using R = RopeObject;
  Binding<R> b(
      "A rope that wraps round the corners of a terrain, and unwraps again.",
      "[method KarstTerrain2D.attach_rope] makes one. It is always taut, has no weight, and counts in the "
      "terrain's local pixels. To swing, pass the velocity through [method restrain] in each physics tick, move, "
      "and call [method move_end].");
  b.method("move_end", &R::move_end, {"to"},
           "Follows any edits, and then leads the free end to a point in a straight line.");
  b.method("update", &R::update, {}, "Follows any edits, without moving the end.");
  b.method(
      "release", +[](R& self) { self.rope.release(); }, {}, "Lets go of the anchor.");
  b.method(
      "is_attached", +[](R& self) { return self.rope.attached(); }, {}, "Whether it still has its anchor.");
  b.method(
      "get_points", +[](R& self) { return Points(Variant::pack<Vector2>(self.rope.points(), to_vector)); }, {},
      "The anchor, the corners that it bends round, and the end, ready for a [Line2D].");
  b.method(
      "get_taut_length", +[](R& self) { return self.rope.taut_length(); }, {},
      "The length of the line through its points.");
  b.method(
      "get_length", +[](R& self) { return self.rope.length(); }, {}, "How much is paid out.");
  b.method(
      "pay_out", +[](R& self, Length amount) { self.rope.pay_out(amount); }, {"amount"},
      "Pays out more, or with a negative amount reels in.");
  b.method(
      "restrain", +[](R& self, Velocity velocity) { return self.rope.restrain(velocity); }, {"velocity"},
      "The velocity, in pixels a second, that the rope allows its end for the next physics tick.");
  b.signal({"blocked", {}, "Ground was in the end's way, and it has stopped there."});
  b.signal({"caught", {}, "New ground lies across the rope, which is now anchored there."});
  b.signal({"let_go", {}, "The ground at the anchor is gone, or new ground covers the end."});
  b.finish();
}

void bind_attach_rope(Binding<TerrainNode>& b) {
  b.method(
      "attach_rope", attach_rope, {"anchor", "end", only_parameter()},
      "A rope between two points. An anchor in the ground is thrown from the end, and grips the first ground on the "
      "way. An anchor in the air is a fixed peg.");
}

}  // namespace karst::godot
