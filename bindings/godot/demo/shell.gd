extends Node2D
## A shell in flight, with its trail.

signal ended(at: Vector2)

const GRAVITY := Vector2(0, 600)
const TRAIL_POINTS := 24

var velocity := Vector2.ZERO
## It bursts when it passes near this point.
var target := Vector2.INF

var _trail := PackedVector2Array()


func _physics_process(delta: float) -> void:
	var next := position + velocity * delta + GRAVITY * delta * delta / 2
	velocity += GRAVITY * delta
	# The engine's own ray meets both the ground and the pieces that are falling.
	var ray := PhysicsRayQueryParameters2D.create(position, next)
	var hit := get_world_2d().direct_space_state.intersect_ray(ray)
	_trail.append(position)
	_trail = _trail.slice(-TRAIL_POINTS)
	position = hit.get("position", next)
	queue_redraw()
	if hit or position.distance_to(target) < 18 or position.y > get_viewport_rect().end.y:
		ended.emit(position)
		queue_free()


func _draw() -> void:
	for i: int in _trail.size():
		var age := float(i) / _trail.size()
		draw_circle(_trail[i] - position, 1 + 2 * age, Color(1, 0.95, 0.85, 0.6 * age))
	draw_circle(Vector2.ZERO, 4, Color(0.13, 0.12, 0.18), true, -1, true)
