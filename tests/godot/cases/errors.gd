extends "../case.gd"


func test_bad_arguments_change_nothing():
	var ground := slab()
	var before := ground.checksum()
	equal(KarstShape.circle(Vector2(NAN, 0), 5), null)
	expect_error("KarstShape.circle: center: is not a number")
	KarstShape.circle(Vector2.ZERO, INF)
	expect_error("radius: is not a finite number")
	KarstShape.polygon([Vector2.ZERO, Vector2(5, NAN), Vector2.ONE])
	expect_error("not a number")
	equal(ground.dig(null), ERR_INVALID_PARAMETER)
	expect_error("KarstTerrain2D.dig: shape: is null")
	ground.fill(box(0, 0, 9, 9), 7)
	expect_error("material: is not an index")
	ground.blast(Vector2(200, 100), -1)
	expect_error("radius")
	ground.dig(box(-1e6, -1e6, 2e6, 2e6).merge(box(0, 0, 1, 1)), [-3])
	expect_error("only")
	equal(ground.intersect_ray(Vector2.INF, Vector2.ZERO), {})
	expect_error("from")
	ground.materials = [Resource.new()]
	expect_error("KarstMaterial")
	made_of({"hardness": 0.0})
	expect_error("KarstMaterial.hardness")
	equal(ground.checksum(), before)


func test_damaged_bytes_change_nothing():
	var ground := slab()
	ground.shatter(box(0, 100, 50, 50))
	var bytes := ground.save()
	var before := ground.checksum()
	for at in [9, bytes.size() >> 1, bytes.size() - 9, bytes.size() - 1]:
		var altered := bytes.duplicate()
		altered[at] ^= 0x55
		for damaged in [altered, bytes.slice(0, at)]:
			check(ground.load(damaged) != OK)
			expect_error("KarstTerrain2D.load")
	equal(ground.checksum(), before)


func test_a_save_is_not_taken_for_a_delta():
	var ground := slab()
	for pieces in 2:
		check(ground.apply_delta(ground.save()) != OK)
		expect_error("give them to `load`")
		ground.shatter(box(0, 100, 50, 50))


func test_an_unreadable_source_leaves_the_ground():
	var sources := {
		"source_texture": ImageTexture.new(),
		"source_save": "res://missing.karst",
		"source_tile_map": NodePath("Missing"),
		"source_polygons": NodePath("Missing"),
		"brush_strokes": [7],
	}
	for property in sources:
		var ground := slab()
		ground.set(property, sources[property])
		equal(ground.get_area(), 80000.0)
		errors.reverse()
		expect_error(property)


func test_freed_nodes():
	var ground := slab()
	var runner := KarstCharacter2D.new()
	add_child(runner)
	runner.step(Vector2.ZERO)
	var body := ball(Vector2(9, 9))
	ground.shatter(box(0, 100, 50, 50), 2)
	await ticks(2)
	body.free()
	ground.get_pieces()[0].free()
	await ticks(2)
	ground.dug.connect(func(_index, _area): ground.queue_free())
	ground.dig(box(100, 100, 9, 9))
	await ticks(3)
	runner.step(Vector2.ZERO)
	expect_error("no KarstTerrain2D")


func test_transforms_that_are_not_finite_or_have_no_inverse():
	var hero := KarstCharacter2D.new()
	add_child(hero)
	for broken in [Transform2D(0, Vector2(NAN, 0)), Transform2D().scaled(Vector2.ZERO)]:
		var ground := slab()
		remove_child(ground)
		ground.transform = broken
		add_child(ground)
		ground.shatter(box(0, 100, 50, 50), 2)
		hero.step(Vector2.ZERO)
		await ticks(3)
		ground.transform = Transform2D(0, Vector2(0, 50))
		await ticks(2)
		near(physics_ray(Vector2(200, 0), Vector2(200, 400)).position.y, 150)
		ground.free()
	slab()
	errors.clear()  # The engine has its own words for such a transform.
	hero.position.x = NAN
	hero.step(Vector2.ZERO)
	expect_error("KarstCharacter2D.step: position")
	hero.step(Vector2(0, NAN))
	expect_error("direction")


func test_handlers_may_edit_remove_and_free():
	var ground := slab()
	var hero := KarstCharacter2D.new()
	hero.position = Vector2(300, 90)
	add_child(hero)
	hero.landed.connect(func(_speed): ground.dig(box(280, 100, 40, 10)))
	ground.dug.connect(func(_index, _area): remove_child(ground), CONNECT_ONE_SHOT)
	while ground.is_inside_tree():
		hero.step(Vector2.ZERO)
	equal(physics_ray(Vector2(9, 0), Vector2(9, 400)), {})
	add_child(ground)
	near(physics_ray(Vector2(300, 0), Vector2(300, 400)).position.y, 110)

	var body := ball(Vector2(100, 50))
	body.contact_monitor = true
	body.max_contacts_reported = 1
	body.body_entered.connect(func(hit): hit.load(hit.save()))
	body.body_entered.connect(func(hit): remove_child(hit), CONNECT_ONE_SHOT)
	await ticks(70)
	check(body.position.y > 150)
	ground.free()


func test_a_source_layer_may_be_freed():
	var layer := tile_layer()
	layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	var ground := KarstTerrain2D.new()
	ground.source_tile_map = layer.get_path()
	add_child(ground)
	await ticks(2)
	layer.free()
	ground.dig(box(0, 0, 8, 16))
	await ticks(2)
	check(ground.rebuild() != OK)
	expect_error("source_tile_map")
	equal(ground.get_area(), 128.0)
