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
