extends CPUParticles2D
## A spray of sparks or dirt that frees itself.


func _init(at: Vector2, tint: Color, count: int) -> void:
	position = at
	amount = maxi(count, 1)
	one_shot = true
	explosiveness = 1
	direction = Vector2.UP
	spread = 80
	initial_velocity_min = 80
	initial_velocity_max = 380
	scale_amount_min = 2
	scale_amount_max = 6
	color_ramp = Gradient.new()
	color_ramp.colors = [tint, Color(tint, 0)]
	color_ramp.offsets = [0.6, 1.0]
	finished.connect(queue_free)
