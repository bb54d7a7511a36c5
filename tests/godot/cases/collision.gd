extends "../case.gd"


func test_a_ball_rests_sleeps_and_falls_when_the_ground_is_dug():
	var ground := slab()
	var body := ball(Vector2(200, 50))
	await ticks(120)
	near(body.position.y, 90)
	check(body.sleeping, "asleep")
	ground.dig(KarstShape.circle(Vector2(200, 110), 50))
	await ticks(120)
	near(body.position.y, 150, 2)


func test_nothing_catches_on_seams():
	var ground := KarstTerrain2D.new()
	ground.materials = [made_of({"friction": 0.0}), made_of({"friction": 0.0})]
	add_child(ground)
	ground.fill(box(0, 100, 3000, 50))
	ground.paint(box(640, 0, 640, 200), 1)
	var crates := []
	for i in 8:
		var crate = with_shape(RigidBody2D.new(), RectangleShape2D.new(), Vector2(30, 90))
		crate.collision_layer = 0
		crate.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
		crate.linear_velocity.x = 101 + 37 * i
		crates.append(crate)
	await ticks(400)
	for i in 8:
		near(crates[i].linear_velocity, Vector2(101 + 37 * i, 0), 1)


func test_a_straight_surface_is_one_segment_however_it_was_made():
	var ground := slab([made_of({}), made_of({})])
	ground.paint(box(70, 0, 2, 200).merge(box(90, 0, 21, 200)), 1)
	ground.dig(KarstShape.circle(Vector2(200, 100), 30))
	ground.fill(box(150, 100, 100, 50))
	var shape := PhysicsServer2D.body_get_shape(physics_ray(Vector2(9, 0), Vector2(9, 200)).rid, 0)
	var ends: PackedVector2Array = PhysicsServer2D.shape_get_data(shape)
	equal(ends, PackedVector2Array([Vector2(0, 100), Vector2(400, 100)]))


func test_the_segments_of_cratered_ground_are_its_outline_in_few_bodies():
	var ground := KarstTerrain2D.new()
	add_child(ground)
	ground.fill(box(-300, -200, 600, 400))
	seed(3)
	for i in 200:
		var at := Vector2(randf_range(-300, 300), randf_range(-200, 200))
		ground.dig(KarstShape.circle(at, randf_range(8, 30)))
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = CircleShape2D.new()
	query.shape.radius = 999
	var bodies := get_world_2d().direct_space_state.intersect_shape(query, 2000)
	var length := 0.0
	var count := 0
	for body in bodies:
		var ends = PhysicsServer2D.shape_get_data(PhysicsServer2D.body_get_shape(body.rid, 0))
		for i in range(0, ends.size(), 2):
			length += ends[i].distance_to(ends[i + 1])
			count += 1
	for ring in ground.get_outline().get_rings():
		for i in ring.size():
			length -= ring[i].distance_to(ring[i - 1])
	near(length, 0, 0.1)
	check(count > 6 * bodies.size(), "%d segments in %d bodies" % [count, bodies.size()])


func test_a_short_edge_across_a_seam_is_one_segment():
	var ground := KarstTerrain2D.new()
	add_child(ground)
	ground.fill(KarstShape.polygon([Vector2(61, 10), Vector2(68, 12), Vector2(62, 30)]))
	var shape := PhysicsServer2D.body_get_shape(physics_ray(Vector2(63, 0), Vector2(63, 20)).rid, 0)
	equal(PhysicsServer2D.shape_get_data(shape).size(), 6)


func test_a_ball_rolls_down_a_dug_tunnel():
	var ground := slab()
	for i in 55:
		ground.dig(KarstShape.circle(Vector2(40 + 6 * i, 100 + 3 * i), 20))
	var body := ball(Vector2(40, 100))
	var speed := -1.0
	for i in 10:
		await ticks(6)
		check(body.linear_velocity.x >= speed, "it is not slowed at %s" % body.position)
		speed = body.linear_velocity.x * 0.95
	await ticks(200)
	check(body.position.x > 350, "it reached the end")


func test_a_ring_with_no_corner_collides():
	var ground := KarstTerrain2D.new()
	add_child(ground)
	var disc := KarstShape.circle(Vector2.ZERO, 6000, 5000)
	ground.fill(disc.clip(KarstShape.circle(Vector2.ZERO, 5900)))
	for i in 50:
		var out := Vector2.from_angle(i)
		near(physics_ray(out * 6050, out * 5950).position, out * 6000, 0.1)


func test_a_character_body_walks_up_a_slope_across_chunks():
	var ground := KarstTerrain2D.new()
	add_child(ground)
	ground.fill(KarstShape.polygon([Vector2(0, 300), Vector2(1000, 77), Vector2(1000, 300)]))
	var body = with_shape(CharacterBody2D.new(), RectangleShape2D.new(), Vector2(20, 280))
	for i in 200:
		await ticks(1)
		body.velocity = Vector2(200, body.velocity.y + 16)
		body.move_and_slide()
		check(i < 20 or (body.is_on_floor() and not body.is_on_wall()), "tick %d" % i)
	check(body.position.x > 600)


func test_rays_agree_with_the_ground_after_random_edits_under_a_transform():
	var ground := slab([made_of({}), made_of({"friction": 0.5}), made_of({})])
	ground.transform = Transform2D(0.4, Vector2(-1.5, 0.75), 0.2, Vector2(30, -70))
	await ticks(2)
	seed(7)
	var earlier := ground.snapshot()
	for i in 300:
		var at := Vector2(randi_range(0, 12) * 32, randi_range(2, 9) * 32)
		var shapes := [
			KarstShape.circle(at, randf_range(5, 40)),
			box(at.x, at.y, randi_range(1, 200), randi_range(1, 5) * 8),
			KarstShape.capsule(at, Vector2(randf() * 400, randf() * 300), 6),
		]
		if i % 2 == 0:
			ground.dig(shapes.pick_random())
		else:
			ground.place(shapes.pick_random(), randi() % 3)
		if i % 50 == 30:
			earlier = ground.snapshot()
		elif i % 50 == 40:
			ground.restore(earlier)
		for k in 20:
			var from := Vector2(randf() * 400, randf() * 350)
			var to := from + Vector2.from_angle(randf() * TAU) * 400
			var exact := ground.intersect_ray(from, to)
			if exact.is_empty() or exact.normal.dot(from.direction_to(to)) > -0.3:
				continue
			var found := physics_ray(ground.to_global(from), ground.to_global(to))
			near(ground.to_local(found.position), exact.position, 0.1)


func test_materials_have_their_layers_and_bounce():
	var ground := slab([made_of({"bounce": 1.0}), made_of({"collision_layer": 2})])
	ground.fill(box(0, 60, 400, 40), 1)
	near(physics_ray(Vector2(9, 0), Vector2(9, 400), 1).position.y, 100)
	near(physics_ray(Vector2(9, 0), Vector2(9, 400), 2).position.y, 60)
	var body := ball(Vector2(200, 0))
	await ticks(32)
	check(body.linear_velocity.y < -200, "it bounced")
	ground.materials[0].collision_layer = 4
	await ticks(2)
	equal(physics_ray(Vector2(9, 0), Vector2(9, 400), 1), {})


func test_an_area_sees_ground_come_and_go():
	var ground := slab()
	var area: Area2D = with_shape(Area2D.new(), CircleShape2D.new(), Vector2(30, 80))
	await ticks(3)
	check(not area.overlaps_body(ground))
	ground.fill(box(25, 80, 10, 20))
	await ticks(3)
	check(area.overlaps_body(ground), "filled")
	ground.dig(box(0, 0, 60, 100))
	await ticks(3)
	check(not area.overlaps_body(ground), "dug")


func test_edits_from_physics_callbacks():
	var ground := slab()
	ground.loose_ground = KarstTerrain2D.LOOSE_FALLS
	var body := ball(Vector2(200, 50))
	body.contact_monitor = true
	body.max_contacts_reported = 1
	body.body_entered.connect(func(hit): hit.dig(box(150, 0, 100, 400)), CONNECT_ONE_SHOT)
	var area: Area2D = with_shape(Area2D.new(), CircleShape2D.new(), Vector2(30, 100))
	area.body_entered.connect(func(hit): hit.dig(box(0, 0, 70, 140)))
	await ticks(90)
	check(body.position.y > 300, "it fell through")
	equal(ground.get_pieces().size(), 1)
	check(not ground.has_point(Vector2(30, 120)))


func test_a_buried_body_is_lifted_or_frozen():
	var ground := slab()
	var body := ball(Vector2(200, 90))
	await ticks(60)
	ground.fill(box(100, 50, 200, 50))
	await ticks(60)
	near(body.position.y, 40, 2)

	ground.fill(box(-500, -500, 1400, 1400))
	await ticks(10)
	check(body.freeze, "frozen")
	ground.dig(box(100, 0, 200, 80))
	await ticks(60)
	near(body.position.y, 70, 2)
