extends Node2D
## An artillery duel against the computer, in turns. The ground is at the origin, so its pixels are
## the game's.

const Tank := preload("tank.gd")
const Shell := preload("shell.gd")
const Burst := preload("burst.gd")

const HELP := "Aim with the mouse and click to fire.  A and D drive, Space jumps, R starts again."
const BLAST_RADIUS := 46.0
## A blast hurts a little farther than it digs.
const HURT_RADIUS := 70.0
const TOP_SPEED := 900.0

var _players_turn := true
var _last_blast := Vector2.ZERO

@onready var ground: KarstTerrain2D = $Ground
@onready var player: Tank = $Player
@onready var rival: Tank = $Rival
@onready var _message: Label = $Message
@onready var _guide := Node2D.new()


func _ready() -> void:
	_message.text = HELP
	ground.dug.connect(_throw_dirt)
	_guide.draw.connect(_draw_guide)
	add_child(_guide)


func _physics_process(_delta: float) -> void:
	var direction := int(_is_down(KEY_D)) - int(_is_down(KEY_A))
	player.drive(direction, _is_down(KEY_SPACE))
	rival.drive(0, false)
	if _players_turn:
		player.aim = _aimed_velocity().normalized()
	_guide.queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var key := event as InputEventKey
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT and _players_turn:
		fire(_aimed_velocity())
	elif key and key.pressed and key.physical_keycode == KEY_R:
		get_tree().reload_current_scene()


func fire(velocity: Vector2) -> void:
	_players_turn = false
	_launch_shell(player, rival, velocity)


func explode(at: Vector2) -> void:
	# Damage comes first, while the ground still gives cover.
	for tank: Tank in [player, rival]:
		var strength := ground.get_blast_strength(at, HURT_RADIUS, tank.turret())
		if strength > 0:
			tank.health -= strength * 0.8
			tank.launch((at.direction_to(tank.turret()) + Vector2.UP) * strength * 4)
	_last_blast = at
	ground.blast(at, BLAST_RADIUS)
	add_child(Burst.new(at, Color(1, 0.85, 0.4), 30))


func _launch_shell(tank: Tank, enemy: Tank, velocity: Vector2) -> void:
	tank.aim = velocity.normalized()
	var shell := Shell.new()
	shell.position = tank.turret()
	shell.velocity = velocity
	shell.target = enemy.turret()
	shell.ended.connect(_end_turn.bind(tank))
	add_child(shell)


func _end_turn(at: Vector2, tank: Tank) -> void:
	explode(at)
	if player.health <= 0 or rival.health <= 0:
		_message.text = ("You win!" if rival.health <= 0 else "You lose.") + "  R starts again."
	elif tank == rival:
		_players_turn = true
	else:
		create_tween().tween_callback(_take_rivals_turn).set_delay(1.0)


func _throw_dirt(index: int, area: float) -> void:
	var dirt: KarstMaterial = ground.materials[index]
	add_child(Burst.new(_last_blast, dirt.color, int(area / 50)))


func _aimed_velocity() -> Vector2:
	return ((get_local_mouse_position() - player.turret()) * 2.2).limit_length(TOP_SPEED)


## It lobs a shell that would land near the player, were nothing in its way.
func _take_rivals_turn() -> void:
	var time := randf_range(1.6, 2.3)
	var way := player.turret() - rival.turret() + Vector2(randf_range(-90, 90), 0)
	_launch_shell(rival, player, way / time - Shell.GRAVITY * time / 2)


func _draw_guide() -> void:
	if not _players_turn:
		return
	for i: int in range(2, 14):
		var time := i * 0.035
		var at := player.turret() + _aimed_velocity() * time + Shell.GRAVITY * time * time / 2
		_guide.draw_circle(at, 2.5, Color(1, 1, 1, 1 - i / 15.0), true, -1, true)


func _is_down(key: Key) -> bool:
	return _players_turn and Input.is_physical_key_pressed(key)
