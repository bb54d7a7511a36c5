extends "../case.gd"


## sample.karst and sample.txt are what `karst run` made of sample.json.
func test_the_checksum_is_that_of_the_command():
	var ground := KarstTerrain2D.new()
	add_child(ground)
	equal(ground.get_area(), 0.0)
	ground.fill(KarstShape.rect(Rect2(0, 100, 400, 200)))
	ground.dig(KarstShape.circle(Vector2(200, 110), 50))
	equal(ground.checksum().length(), 16)
	check(ground.checksum() in FileAccess.get_file_as_string("res://sample.txt"), ground.checksum())

	var saved := KarstTerrain2D.new()
	saved.source_save = "res://sample.karst"
	equal(saved.checksum(), ground.checksum())
	saved.free()


func test_shapes():
	var frame := box(0, 0, 10, 10).clip(box(2, 2, 4, 4))
	equal(frame.get_area(), 84.0)
	equal(KarstShape.rings(frame.get_rings()).get_area(), 84.0)
	equal(frame.merge(box(10, 0, 5, 10)).get_bounds(), Rect2(0, 0, 15, 10))
	equal(frame.intersect(box(0, 0, 4, 4)).get_area(), 12.0)
	equal(frame.exclude(box(0, 0, 10, 10)).get_area(), 16.0)
	equal(box(10, 10, -10, -10).grow(-1).get_bounds(), Rect2(1, 1, 8, 8))
	equal(frame.transformed(Transform2D.FLIP_X).get_bounds(), Rect2(-10, 0, 10, 10))
	equal(KarstShape.polygon([Vector2(0, 0), Vector2(4, 0), Vector2(0, 4)]).get_area(), 8.0)
	check(frame.has_point(Vector2(1, 1)) and not frame.has_point(Vector2(3, 3)))
	check(KarstShape.new().is_empty())


func test_edits_and_signals_go_by_material():
	var ground := slab([made_of({}), made_of({"resource_name": "rock", "indestructible": true})])
	ground.materials.append(made_of({"resource_name": "gold"}))
	equal(ground.find_material("gold"), 2)
	ground.place(box(0, 200, 400, 100), 1)
	ground.paint(box(0, 0, 10, 400), 2)
	var dug := {}
	ground.dug.connect(func(index, area): dug[index] = area)
	equal(ground.dig(box(0, 0, 30, 400)), OK)
	equal(dug, {0: 2000.0, 2: 1000.0})
	equal(ground.get_area(1), 40000.0)
	ground.erase(box(0, 0, 40, 400), [1])
	equal(ground.get_material_at(Vector2(35, 250)), -1)
	equal(ground.get_material_at(Vector2(35, 150)), 0)


func test_a_blast_is_smaller_in_hard_ground_and_its_rim_is_not_dug():
	var ground := slab([made_of({"hardness": 2.0}), made_of({})])
	near(ground.get_blast_strength(Vector2(200, 200), 40, Vector2(210, 200)), 20.0, 0.01)
	var dug := []
	ground.dug.connect(func(_index, area): dug.append(area))
	ground.blast(Vector2(200, 200), 40, 1)
	near(dug[0], PI * 400, 40)
	near(ground.get_area(), 80000 - dug[0], 1)
	equal(ground.get_material_at(Vector2(221, 200)), 1)


func test_queries():
	var ground := slab()
	var hit := ground.intersect_ray(Vector2(50, 0), Vector2(50, 200))
	equal(hit, {"position": Vector2(50, 100), "normal": Vector2.UP, "material": 0, "fraction": 0.5})
	equal(ground.intersect_ray(Vector2(50, 0), Vector2(50, 50)), {})
	equal(ground.cast_shape(box(0, 0, 8, 8), Vector2(9, 0), Vector2(9, 200)).stop, Vector2(9, 92))
	equal(ground.get_nearest(Vector2(50, 70)).distance, 30.0)
	check(ground.overlaps(box(0, 95, 8, 8)) and not ground.overlaps(box(0, 92, 8, 8)))
	check(not ground.has_line_of_sight(Vector2(-5, 150), Vector2(405, 150)))
	near(ground.get_sight(Vector2(200, 100), 50).get_area(), PI * 1250, 40)
	equal(ground.get_outline().get_bounds(), ground.get_bounds())
	ground.fill(box(0, 0, 1, 1))
	equal(ground.get_islands().size(), 2)
	ground.remove_crumbs(Rect2(0, 0, 10, 10))
	equal(ground.get_islands().size(), 1)


func test_a_rope_wraps_and_outlives_its_terrain():
	var ground := slab()
	var rope := ground.attach_rope(Vector2(350, 101), Vector2(350, 50))
	rope.move_end(Vector2(450, 50))
	rope.move_end(Vector2(450, 200))
	equal(rope.get_points()[1], Vector2(400, 100))
	check(rope.restrain(Vector2(0, 600)).y < 600)
	var events := []
	rope.let_go.connect(events.append.bind("let go"))
	ground.dig(box(300, 90, 70, 40))
	ground.free()
	rope.update()
	equal(events, ["let go"])


func test_snapshots_saves_and_deltas():
	var ground := slab()
	var before := ground.snapshot()
	ground.dig(box(50, 50, 100, 100))
	var dug := ground.checksum()
	var bytes := ground.save()
	var delta := ground.save_delta(before)
	ground.restore(before)
	equal(ground.checksum(), before.checksum())
	near(physics_ray(Vector2(99, 0), Vector2(99, 400)).position.y, 100)
	equal(ground.apply_delta(delta), OK)
	equal(ground.checksum(), dug)
	ground.rebuild()
	equal(ground.get_area(), 0.0)
	equal(ground.load(bytes), OK)
	equal(ground.checksum(), dug)
	near(physics_ray(Vector2(99, 0), Vector2(99, 400)).position.y, 150)


func test_a_duplicate_and_a_packed_scene_keep_the_edits():
	var ground := slab([made_of({"hardness": 3.0})])
	var scene := PackedScene.new()
	scene.pack(ground)
	for copy in [ground.duplicate(), scene.instantiate()]:
		add_child(copy)
		equal(copy.checksum(), ground.checksum())
		copy.dig(box(0, 100, 10, 10))
		equal(ground.get_area(), 80000.0)


func test_leaving_the_tree_and_duplicating_leak_nothing():
	var ground := slab()
	ground.occluders_enabled = true
	var counts := []
	for lap in 3:
		for i in 10:
			remove_child(ground)
			equal(physics_ray(Vector2(99, 0), Vector2(99, 400)), {})
			add_child(ground)
			var copy := ground.duplicate()
			add_child(copy)
			await get_tree().process_frame
			copy.free()
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	equal(counts[2], counts[1])
	equal(physics_ray(Vector2(99, 0), Vector2(99, 400)).collider, ground)
