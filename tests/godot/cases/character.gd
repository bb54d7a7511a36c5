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
		check(distances[1] > 45, str(distances))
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
	near(hero.position.x, 108.3)
	check(not hero.is_on_floor())


func platform(body: PhysicsBody2D, size: Vector2, at: Vector2) -> PhysicsBody2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return with_shape(body, shape, at)


func test_it_moves_in_the_frame_of_a_terrain_that_it_names():
	var ground := slab()
	ground.transform = Transform2D(PI / 2, Vector2(2, 2), 0, Vector2.ZERO)
	var hero := runner(Vector2(0, 100))
	hero.terrain = hero.get_path_to(ground)
	steps(hero, 60)
	near(hero.position, Vector2(-200, 100), 0.01)
	hero.terrain = "Missing"
	hero.step(Vector2.ZERO)
	expect_error("terrain: there is no KarstTerrain2D")


func test_it_crosses_terrains_under_any_transform():
	slab()
	var places := [
		Transform2D(0, Vector2(400, 0)),
		Transform2D(PI, Vector2(1200, 400)),
		Transform2D(0, Vector2(-1, 0.5), 0, Vector2(1600, 50)),
		Transform2D(0, Vector2(4, 4), 0, Vector2(1600, -300)),
	]
	for place in places:
		slab().transform = place
	var hero := runner(Vector2(350, 100))
	hero.preset = KarstCharacter2D.PRESET_WALKER
	for i in 500:
		hero.step(Vector2.RIGHT)
		check(hero.position.y == 100 and hero.get_floor_material() == 0, str(hero.position))
	equal(hero.position.x, 1850.0)
	get_child(4).dig(box(50, 100, 30, 10))
	steps(hero, 40)
	equal(hero.position.y, 140.0)
	get_child(4).free()
	steps(hero, 10)
	check(not hero.is_on_floor())


func test_it_sinks_through_materials_that_its_mask_leaves_out():
	var ground := slab([made_of({}), made_of({"collision_layer": 2, "hazard": true})])
	ground.fill(box(0, 60, 400, 40), 1)
	var diver := runner(Vector2(50, 0))
	var touches := []
	diver.touched_hazard.connect(touches.append.bind(true))
	var skater := runner(Vector2(50, 0))
	skater.collision_mask = 3
	steps(diver, 60)
	steps(skater, 60)
	equal([diver.position.y, skater.position.y], [100.0, 60.0])
	check(not touches.is_empty())


func test_it_rides_terrains_and_bodies_that_move():
	var raft := KarstTerrain2D.new()
	add_child(raft)
	raft.fill(box(-40, -5, 80, 10))
	slab().position.y = 500
	var lift := platform(AnimatableBody2D.new(), Vector2(80, 10), Vector2(300, 0))
	var cart := platform(StaticBody2D.new(), Vector2(80, 10), Vector2(600, 0))
	var rides := [raft, lift, cart]
	var heroes := rides.map(func(ride): return runner(ride.position + Vector2(10, -5)))
	for i in 90:
		await ticks(1)
		for k in 3:
			if i > 2:
				rides[k].position += Vector2(2, -3 if i < 45 else 6)
			heroes[k].step(Vector2.ZERO)
			near(heroes[k].position, rides[k].position + Vector2(10, -5), 0.01)
	equal(heroes.map(func(hero): return hero.get_floor_material()), [0, -1, -1])
	cart.free()
	steps(heroes[2], 5)
	check(not heroes[2].is_on_floor())


func test_it_stands_on_every_kind_of_shape():
	slab().position.y = 5000
	var convex := ConvexPolygonShape2D.new()
	convex.points = box(-20, -10, 40, 20).get_rings()[0]
	var concave := ConcavePolygonShape2D.new()
	concave.segments = [Vector2(-20, -10), Vector2(0, -10), Vector2(0, -10), Vector2(20, -10)]
	var segment := SegmentShape2D.new()
	segment.a = Vector2(-20, -10)
	segment.b = Vector2(20, -10)
	var boundary := WorldBoundaryShape2D.new()
	boundary.distance = 10
	var capsule := CapsuleShape2D.new()
	for shape in [CircleShape2D.new(), capsule, convex, concave, segment, boundary]:
		var body: StaticBody2D = with_shape(StaticBody2D.new(), shape, Vector2(0, 100))
		var hero := runner(Vector2.ZERO)
		await ticks(2)
		steps(hero, 40)
		near(hero.position, Vector2(0, 85 if shape == capsule else 90), 0.1)
		body.free()


func test_it_jumps_and_drops_through_a_one_way_platform_and_ignores_other_bodies():
	slab()
	var ledge := platform(StaticBody2D.new(), Vector2(80, 4), Vector2(50, 72))
	ledge.get_child(0).one_way_collision = true
	platform(StaticBody2D.new(), Vector2(80, 4), Vector2(50, 30)).collision_layer = 2
	ball(Vector2(50, 85)).gravity_scale = 0
	var hero := runner(Vector2(50, 100))
	platform(StaticBody2D.new(), Vector2(8, 8), Vector2(50, 90)).reparent(hero)
	await ticks(2)
	steps(hero, 90, Vector2.ZERO, true)
	equal(hero.position, Vector2(50, 70))
	hero.step(Vector2.ZERO, false, false, true)
	steps(hero, 40)
	equal(hero.position, Vector2(50, 100))


func test_a_platform_pushes_and_crushes_it():
	slab().fill(box(200, 0, 50, 100))
	var ram := platform(StaticBody2D.new(), Vector2(40, 40), Vector2(100, 80))
	var hero := runner(Vector2(150, 100))
	var crushes := []
	hero.crushed.connect(crushes.append.bind(true))
	for i in 45:
		await ticks(1)
		ram.position.x += 2
		hero.step(Vector2.ZERO)
	equal(hero.position, Vector2(194, 100))
	check(not crushes.is_empty())


func test_it_is_lifted_out_of_a_load_a_restore_and_a_fill():
	for stretch in [1.0, 2.0]:
		var ground := slab([made_of({}), made_of({}), made_of({"indestructible": true})])
		ground.scale *= stretch
		ground.place(box(-2000, 100, 4000, 2000))
		ground.paint(box(-2000, 300, 4000, 50), 1)
		var whole := ground.snapshot()
		var burials := [
			ground.load.bind(ground.save()),
			ground.restore.bind(whole),
			ground.fill.bind(box(-2000, 100, 4000, 2000), 1),
			ground.place.bind(box(-2000, 100, 4000, 2000), 2),
		]
		for depth in [160, 900]:
			for bury in burials:
				ground.restore(whole)
				ground.dig(box(150, 100, 100, depth - 100))
				var hero := runner(Vector2(200, depth) * stretch)
				var events := []
				hero.lifted.connect(events.append.bind("lifted"))
				hero.crushed.connect(events.append.bind("crushed"))
				steps(hero, 3)
				bury.call()
				steps(hero, 20)
				equal(hero.position, Vector2(200, 100) * stretch)
				equal(events, ["lifted"])
		ground.free()


func test_it_is_not_lifted_through_bedrock_or_against_the_setting():
	var ground := slab([made_of({}), made_of({"indestructible": true})])
	ground.place(box(0, 100, 400, 200).clip(box(20, 120, 360, 160)), 1)
	var hero := runner(Vector2(200, 200))
	steps(hero, 5)
	equal(hero.position, Vector2(200, 200))
	ground.erase(box(0, 100, 400, 20))
	ground.lift_buried_bodies = false
	steps(hero, 5)
	equal(hero.position, Vector2(200, 200))
	ground.lift_buried_bodies = true
	steps(hero, 20)
	equal(hero.position, Vector2(200, 120))


func test_it_meets_the_tiles_of_a_layer():
	slab().position.y = 5000
	var layer := tile_layer()
	layer.set_cell(Vector2i(0, 5), 0, Vector2i.ZERO)
	for one_way in [false, true]:
		layer.get_cell_tile_data(Vector2i(0, 5)).set_collision_polygon_one_way(0, 0, one_way)
		var hero := runner(Vector2(8, 0))
		await ticks(3)
		steps(hero, 40)
		equal(hero.position, Vector2(8, 80))
		hero.step(Vector2.ZERO, false, false, true)
		equal(hero.position.y > 80, one_way)
