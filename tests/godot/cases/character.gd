extends "../case.gd"


func runner(at: Vector2) -> KarstCharacter2D:
	var made := KarstCharacter2D.new()
	made.position = at
	add_child(made)
	return made


func steps(character: KarstCharacter2D, count: int, direction := Vector2.ZERO, jump := false):
	for i in count:
		character.step(direction, jump)


func test_it_lands_runs_jumps_and_drops_into_a_hole():
	var ground := slab()
	var hero := runner(Vector2(50, 20))
	var events := []
	hero.landed.connect(func(_speed): events.append("landed"))
	hero.jumped.connect(events.append.bind("jumped"))
	steps(hero, 60)
	equal(hero.position, Vector2(50, 100))
	check(hero.is_on_floor() and hero.get_floor_material() == 0)
	equal(hero.get_floor_normal(), Vector2.UP)
	hero.run_speed = 120
	steps(hero, 30, Vector2.RIGHT)
	equal(hero.get_velocity(), Vector2(120, 0))
	steps(hero, 90, Vector2.ZERO, true)
	equal(events, ["landed", "jumped", "landed"])
	ground.dig(box(60, 100, 100, 50))
	steps(hero, 60)
	equal(hero.position.y, 150.0)


func test_each_preset_moves_at_any_rate_of_ticks():
	slab()
	for preset in 4:
		var distances := []
		for rate in [120, 60]:
			Engine.physics_ticks_per_second = rate
			var hero := runner(Vector2(20, 100))
			hero.preset = preset
			steps(hero, rate >> 1, Vector2.RIGHT)
			distances.append(hero.position.x - 20)
		check(distances[1] > 60, str(distances))
		near(distances[0], distances[1], 4)


func test_it_follows_a_transform_is_thrown_and_feels_hazards():
	var ground := slab([made_of({"hazard": true})])
	ground.scale = Vector2(2, 2)
	var hero := runner(Vector2(100, 0))
	var touches := []
	hero.touched_hazard.connect(touches.append.bind(true))
	steps(hero, 60)
	equal(hero.position, Vector2(100, 200))
	check(not touches.is_empty())
	hero.launch(Vector2(100, -300))
	steps(hero, 5, Vector2.LEFT)
	check(hero.position.x > 110 and not hero.is_on_floor())
