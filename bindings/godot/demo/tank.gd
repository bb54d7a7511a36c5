@tool
extends KarstCharacter2D
## A tank: karst moves it, and this draws it.

const FULL_HEALTH := 100.0
const TURRET := Vector2(0, -16)
const BARREL_LENGTH := 22.0

@export var color := Color.WHITE

var health := FULL_HEALTH
var aim := Vector2.UP

var _tilt := 0.0


func drive(direction: float, jump: bool) -> void:
	step(Vector2(direction, 0), jump)
	position.x = clampf(position.x, 16, get_viewport_rect().size.x - 16)
	if is_on_floor():
		_tilt = lerp_angle(_tilt, Vector2.UP.angle_to(get_floor_normal()), 0.2)
	queue_redraw()


func turret() -> Vector2:
	return position + TURRET


func _draw() -> void:
	var dark := Color(0.13, 0.12, 0.18)
	draw_line(TURRET, TURRET + aim * BARREL_LENGTH, dark, 4, true)
	draw_rect(Rect2(-21, -48, 42, 7), dark)
	draw_rect(Rect2(-20, -47, 40 * maxf(health, 0) / FULL_HEALTH, 5), color)

	draw_set_transform(Vector2(0, absf(sin(_tilt)) * 11), _tilt)
	draw_circle(Vector2(0, -14), 8, color.darkened(0.15), true, -1, true)
	draw_colored_polygon(
		[Vector2(-18, -7), Vector2(-13, -15), Vector2(13, -15), Vector2(18, -7)], color
	)
	draw_line(Vector2(-13, -4), Vector2(13, -4), dark, 9)
	for x: int in [-13, -4, 4, 13]:
		draw_circle(Vector2(x, -4), 4.5, dark, true, -1, true)
		draw_circle(Vector2(x, -4), 2, Color.SLATE_GRAY, true, -1, true)
