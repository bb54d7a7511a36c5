extends SceneTree
## Plays the demo with a click, and cuts its overhang loose.
## An argument after -- names a screenshot.


func _initialize():
	seed(1)
	var game = load("res://game.tscn").instantiate()
	root.add_child(game)
	await create_timer(0.5).timeout
	var area: float = game.ground.get_area()
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	root.push_input(click)
	await create_timer(7).timeout
	var works: bool = game.ground.get_area() < area and game.rival.is_on_floor()

	for at in [
		Vector2(820, 480),
		Vector2(330, 480),
		Vector2(480, 210),
		Vector2(660, 215),
		Vector2(668, 270),
	]:
		game.explode(at)
	game.fire(Vector2(520, -560))
	await create_timer(0.45).timeout
	works = works and not game.ground.get_pieces().is_empty()
	for file in OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(file)
	print("the demo ", "works" if works else "FAILED")
	quit(0 if works else 1)
