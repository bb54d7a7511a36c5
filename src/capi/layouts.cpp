// Proof that the C headers agree with the C++ ones wherever a value or an array crosses by a cast.
#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/drawing.hpp"
#include "karst/edit_queue.hpp"
#include "karst/falling_islands.hpp"
#include "karst/ground_colliders.hpp"
#include "karst/ground_edges.hpp"
#include "karst/hitbox.hpp"
#include "karst/karst.h"
#include "karst/mesh.hpp"
#include "karst/mover.hpp"
#include "karst/save.hpp"

namespace karst {
namespace {

#define KARST_SAME_PLACE(C, c_field, Cpp, cpp_field) \
  (offsetof(C, c_field) == offsetof(Cpp, cpp_field) && sizeof(C::c_field) == sizeof(std::declval<Cpp>().cpp_field))
#define KARST_SAME(C, Cpp, field) static_assert(KARST_SAME_PLACE(C, field, Cpp, field))

KARST_SAME(karst_point, Point, x);
KARST_SAME(karst_point, Point, y);
KARST_SAME(karst_ring, Ring, first);
KARST_SAME(karst_ring, Ring, count);
KARST_SAME(karst_ring, Ring, parent);
KARST_SAME(karst_ring, Ring, depth);
KARST_SAME(karst_allocator, Allocator, allocate);
KARST_SAME(karst_allocator, Allocator, deallocate);
KARST_SAME(karst_allocator, Allocator, context);
KARST_SAME(karst_chunk_id, ChunkId, x);
KARST_SAME(karst_chunk_id, ChunkId, y);
KARST_SAME(karst_area_change, AreaChange, material);
KARST_SAME(karst_area_change, AreaChange, twice_area);
KARST_SAME(karst_mesh_part, MeshPart, material);
KARST_SAME(karst_mesh_part, MeshPart, first);
KARST_SAME(karst_mesh_part, MeshPart, count);
KARST_SAME(karst_border_edge, BorderEdge, from);
KARST_SAME(karst_border_edge, BorderEdge, to);
KARST_SAME(karst_border_edge, BorderEdge, material);
KARST_SAME(karst_border_edge, BorderEdge, outside);
KARST_SAME(karst_ground_edge, GroundEdge, id);
KARST_SAME(karst_ground_edge, GroundEdge, chunk);
KARST_SAME(karst_ground_edge, GroundEdge, before);
KARST_SAME(karst_ground_edge, GroundEdge, from);
KARST_SAME(karst_ground_edge, GroundEdge, to);
KARST_SAME(karst_ground_edge, GroundEdge, after);
KARST_SAME(karst_ground_edge, GroundEdge, material);
KARST_SAME(karst_box, Box, min);
KARST_SAME(karst_box, Box, max);
KARST_SAME(karst_island_id, IslandId, serial);
static_assert(KARST_SPIN_ONE == spin_one && KARST_DENSITY_ONE == density_one && KARST_MASS_FINE == Mass::fine);
KARST_SAME(karst_drawn_edge, DrawnEdge, from);
KARST_SAME(karst_drawn_edge, DrawnEdge, to);
KARST_SAME(karst_drawn_edge, DrawnEdge, material);
KARST_SAME(karst_drawn_edge, DrawnEdge, outside);
KARST_SAME(karst_drawn_edge, DrawnEdge, dug);
KARST_SAME(karst_location, Location, where);
KARST_SAME(karst_location, Location, material);
KARST_SAME(karst_collider_id, ColliderId, index);
KARST_SAME(karst_collider_id, ColliderId, generation);
KARST_SAME(karst_fighter_id, FighterId, index);
KARST_SAME(karst_fighter_id, FighterId, generation);
KARST_SAME(karst_fraction, Fraction, numerator);
KARST_SAME(karst_fraction, Fraction, denominator);
KARST_SAME(karst_contact, Contact, a);
KARST_SAME(karst_contact, Contact, b);
KARST_SAME(karst_contact_event, ContactEvent, a);
KARST_SAME(karst_contact_event, ContactEvent, b);
KARST_SAME(karst_contact_event, ContactEvent, user_data_a);
KARST_SAME(karst_contact_event, ContactEvent, user_data_b);
KARST_SAME(karst_move_contact, MoveContact, collider);
KARST_SAME(karst_move_contact, MoveContact, material);
KARST_SAME(karst_move_contact, MoveContact, position);
KARST_SAME(karst_move_contact, MoveContact, normal);
KARST_SAME(karst_character_contact, CharacterContact, collider);
KARST_SAME(karst_character_contact, CharacterContact, material);
KARST_SAME(karst_character_contact, CharacterContact, point);
KARST_SAME(karst_character_contact, CharacterContact, normal);
KARST_SAME(karst_blow, Blow, attacker);
KARST_SAME(karst_blow, Blow, target);
KARST_SAME(karst_blow, Blow, attacker_data);
KARST_SAME(karst_blow, Blow, target_data);
KARST_SAME(karst_blow, Blow, hit_box);
KARST_SAME(karst_blow, Blow, hurt_box);
KARST_SAME(karst_blow, Blow, time);
KARST_SAME(karst_blow, Blow, point);
KARST_SAME(karst_blow, Blow, trade);
KARST_SAME(karst_push, Push, fighter);
KARST_SAME(karst_push, Push, by);
KARST_SAME(karst_push, Push, position);
KARST_SAME(karst_refused_edit, RefusedEdit, number);
static_assert(KARST_SAME_PLACE(karst_refused_edit, code, RefusedEdit, error.code));
static_assert(KARST_SAME_PLACE(karst_refused_edit, message, RefusedEdit, error.message));
static_assert(KARST_SAME_PLACE(karst_refused_edit, index, RefusedEdit, error.index));

template <class Enum>
constexpr bool same(std::initializer_list<int> constants, std::initializer_list<Enum> values) {
  return std::equal(constants.begin(), constants.end(), values.begin(), values.end(),
                    [](int constant, Enum value) { return constant == static_cast<int>(value); });
}

static_assert(same({KARST_OK, KARST_OUT_OF_MEMORY, KARST_INVALID_ARGUMENT, KARST_OUT_OF_RANGE, KARST_TOO_LARGE,
                    KARST_UNKNOWN_MATERIAL, KARST_STALE_HANDLE, KARST_NO_ROOM, KARST_DAMAGED_DATA, KARST_NEWER_VERSION,
                    KARST_WRONG_BASE},
                   {ErrorCode::none, ErrorCode::out_of_memory, ErrorCode::invalid_argument, ErrorCode::out_of_range,
                    ErrorCode::too_large, ErrorCode::unknown_material, ErrorCode::stale_handle, ErrorCode::no_room,
                    ErrorCode::damaged_data, ErrorCode::newer_version, ErrorCode::wrong_base}));
static_assert(same({KARST_BOOLEAN_UNITE, KARST_BOOLEAN_INTERSECT, KARST_BOOLEAN_SUBTRACT, KARST_BOOLEAN_EXCLUSIVE_OR},
                   {BooleanOp::unite, BooleanOp::intersect, BooleanOp::subtract, BooleanOp::exclusive_or}));
static_assert(same({KARST_FILL_EVEN_ODD, KARST_FILL_NON_ZERO, KARST_FILL_POSITIVE, KARST_FILL_NEGATIVE},
                   {FillRule::even_odd, FillRule::non_zero, FillRule::positive, FillRule::negative}));
static_assert(same({KARST_JOIN_ROUND, KARST_JOIN_MITER, KARST_JOIN_BEVEL}, {Join::round, Join::miter, Join::bevel}));
static_assert(same({KARST_EDIT_DIG, KARST_EDIT_FILL, KARST_EDIT_PAINT, KARST_EDIT_PLACE, KARST_EDIT_ERASE},
                   {EditKind::dig, EditKind::fill, EditKind::paint, EditKind::place, EditKind::erase}));
static_assert(same({KARST_GROUND_CHAINS, KARST_GROUND_LOOPS, KARST_GROUND_PIECES},
                   {GroundColliderKind::chains, GroundColliderKind::loops, GroundColliderKind::pieces}));
static_assert(same({KARST_WHERE_OUTSIDE, KARST_WHERE_BOUNDARY, KARST_WHERE_INSIDE},
                   {Where::outside, Where::boundary, Where::inside}));
static_assert(same({KARST_BOUNDARY_EXCLUDED, KARST_BOUNDARY_INCLUDED}, {Boundary::excluded, Boundary::included}));
static_assert(same({KARST_RELATION_APART, KARST_RELATION_TOUCHING, KARST_RELATION_OVERLAPPING},
                   {Relation::apart, Relation::touching, Relation::overlapping}));
static_assert(same({KARST_COLLIDER_SOLID, KARST_COLLIDER_ONE_WAY, KARST_COLLIDER_SENSOR, KARST_COLLIDER_HAZARD},
                   {ColliderKind::solid, ColliderKind::one_way, ColliderKind::sensor, ColliderKind::hazard}));
static_assert(same({KARST_UP_NEGATIVE_Y, KARST_UP_POSITIVE_Y, KARST_UP_NEGATIVE_X, KARST_UP_POSITIVE_X},
                   {Up::negative_y, Up::positive_y, Up::negative_x, Up::positive_x}));
static_assert(same({KARST_FACING_RIGHT, KARST_FACING_LEFT}, {Facing::right, Facing::left}));
static_assert(same({KARST_HITBOX_HIT, KARST_HITBOX_HURT, KARST_HITBOX_PUSH},
                   {HitboxKind::hit, HitboxKind::hurt, HitboxKind::push}));
static_assert(same({KARST_SAVE_NONE, KARST_SAVE_TERRAIN, KARST_SAVE_DELTA, KARST_SAVE_DIGEST},
                   {SaveKind::none, SaveKind::terrain, SaveKind::delta, SaveKind::digest}));
static_assert(
    same({KARST_DIFFERENCE_NONE, KARST_DIFFERENCE_OPTIONS, KARST_DIFFERENCE_CHUNK, KARST_DIFFERENCE_MATERIALS},
         {Difference::Kind::none, Difference::Kind::options, Difference::Kind::chunk, Difference::Kind::materials}));

static_assert(KARST_UNITS_PER_PIXEL == units_per_pixel);
static_assert(KARST_COORDINATE_LIMIT == coordinate_limit);
static_assert(KARST_TRIG_ONE == trig_one);
static_assert(KARST_SMOOTH == smooth);
static_assert(KARST_MAX_CONVEX_CORNERS == max_convex_corners);
static_assert(same({KARST_STRIP_ALL, KARST_STRIP_ORIGINAL, KARST_STRIP_DUG},
                   {StripEdges::all, StripEdges::original, StripEdges::dug}));
static_assert(same({KARST_BACK_WALL_KEEP, KARST_BACK_WALL_RESET}, {BackWall::keep, BackWall::reset}));
static_assert(KARST_NO_MATERIAL == no_material);
static_assert(KARST_DEFAULT_MATERIAL == default_material);
static_assert(KARST_MAX_MATERIALS == max_materials);
static_assert(KARST_ANY_DISTANCE == any_distance.units());
static_assert(KARST_ALL_LAYERS == all_layers);
static_assert(KARST_MAX_HULL_CORNERS == max_hull_corners);
static_assert(KARST_SPEED_PER_UNIT == Speed::per_unit);

}  // namespace
}  // namespace karst
