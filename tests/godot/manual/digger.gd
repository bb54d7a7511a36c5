extends KarstTerrain2D


func _unhandled_input(event: InputEvent) -> void:
	var mouse := make_input_local(event) as InputEventMouse
	if mouse and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT:
		var motion := mouse as InputEventMouseMotion
		var from := mouse.position - motion.relative if motion else mouse.position
		dig(KarstShape.capsule(from, mouse.position, 20))
	elif mouse is InputEventMouseButton and mouse.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		drop_ball(mouse.position)


func drop_ball(at: Vector2) -> void:
	var ball := RigidBody2D.new()
	var collider := CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	ball.add_child(collider)
	ball.draw.connect(func() -> void: ball.draw_circle(Vector2.ZERO, 10, Color.WHITE))
	ball.global_position = to_global(at)
	ball.top_level = true
	add_child(ball)
