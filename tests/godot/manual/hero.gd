extends KarstCharacter2D


func _physics_process(_delta: float) -> void:
	var direction := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	step(direction, Input.is_action_pressed("ui_accept"))
