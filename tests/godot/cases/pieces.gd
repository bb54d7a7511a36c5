extends "../case.gd"


## A slab with a bar on a post. Cutting the post leaves 2,400 px² loose.
func gallows(mode: int) -> KarstTerrain2D:
	var ground := slab()
	ground.loose_ground = mode
	ground.fill(box(100, 0, 10, 100))
	ground.fill(box(110, 0, 120, 20))
	return ground


func cut(ground: KarstTerrain2D):
	ground.dig(box(100, 0, 10, 100))


func test_loose_ground_stays_or_vanishes():
	for mode in [KarstTerrain2D.LOOSE_STAYS, KarstTerrain2D.LOOSE_VANISHES]:
		var ground := gallows(mode)
		var told := []
		ground.came_loose.connect(func(area, bounds, piece): told.append([area, bounds, piece]))
		cut(ground)
		equal(told, [[2400.0, Rect2(110, 0, 120, 20), null]])
		equal(ground.has_point(Vector2(150, 10)), mode == KarstTerrain2D.LOOSE_STAYS)


func test_a_huge_piece_comes_loose_in_later_ticks_and_through_a_restore_or_a_save():
	var ground := slab()
	ground.loose_ground = KarstTerrain2D.LOOSE_VANISHES
	ground.fill(box(0, 1000, 8000, 4000))
	ground.dig(box(4500, 1000, 10, 4000))
	check(ground.has_point(Vector2(7000, 2000)))
	var searching := ground.snapshot()
	await ticks(5)
	check(not ground.has_point(Vector2(7000, 2000)))
	ground.restore(searching)
	check(ground.has_point(Vector2(7000, 2000)))
	ground.load(ground.save())
	check(not ground.has_point(Vector2(7000, 2000)))


func test_an_anchor_holds():
	var ground := gallows(KarstTerrain2D.LOOSE_VANISHES)
	ground.loose_anchors = [Rect2(200, 0, 5, 5), Rect2(0, 290, 400, 10)]
	cut(ground)
	equal(ground.get_area(), 82400.0)


func test_a_piece_falls_and_settles_under_any_scale():
	for stretch in [Vector2.ONE, Vector2(-2, 2), Vector2(1.5, 0.75)]:
		var ground := gallows(KarstTerrain2D.LOOSE_FALLS)
		ground.transform = Transform2D(0, stretch, 0, Vector2(30, 40))
		await ticks(1)
		cut(ground)
		await ticks(2)
		equal(ground.get_pieces().size(), 1)
		equal(ground.get_area(), 80000.0)
		await ticks(240)
		equal(ground.get_pieces().size(), 0)
		near(ground.get_area(), 82400, 150)
		equal(ground.get_islands().size(), 1)
		near(ground.intersect_ray(Vector2(170, -50), Vector2(170, 200)).position.y, 80, 1.5)
		ground.free()


func test_neither_a_fill_nor_a_weight_presses_a_piece_through_bedrock():
	for by_fill in [true, false]:
		var ground := slab([made_of({}), made_of({"indestructible": true})])
		ground.loose_ground = KarstTerrain2D.LOOSE_FALLS
		ground.loose_settles = false
		ground.fill(box(0, -100, 400, 2), 1)
		ground.fill(box(100, -161, 120, 60))
		ground.shatter(box(100, -161, 120, 60), 1)
		await ticks(20)
		var weight := ball(Vector2(900 if by_fill else 160, -180))
		weight.mass = 5000
		weight.linear_velocity = Vector2(0, 300)
		for i in 20 if by_fill else 0:
			ground.fill(KarstShape.circle(Vector2(100 + 6 * i, -160 + i % 3), 20))
		var deepest := 0.0
		for i in 90:
			await get_tree().process_frame
			deepest = maxf(deepest, ground.get_pieces()[0].position.y + 130)
		near(deepest, 0, 2)
		weight.free()
		ground.free()


func test_rubble_that_lands_hard_on_bedrock_settles():
	var ground := slab([made_of({}), made_of({"indestructible": true})])
	ground.loose_ground = KarstTerrain2D.LOOSE_FALLS
	ground.fill(box(-800, 60, 2000, 20), 1)
	ground.fill(box(150, -400, 100, 80))
	ground.shatter(box(150, -400, 100, 80), 6)
	await ticks(900)
	equal(ground.get_pieces().size(), 0)
	near(ground.get_area(), 128000, 300)


func test_a_piece_is_dug_saved_and_rolled_back():
	var ground := gallows(KarstTerrain2D.LOOSE_FALLS)
	cut(ground)
	await ticks(5)
	var falling := ground.snapshot()
	var bytes := ground.save()
	var copy := ground.duplicate()
	equal(copy.get_child_count(true), 0)
	copy.free()
	var dug := []
	ground.dug.connect(func(_index, area): dug.append(area))
	ground.dig(box(160, -50, 10, 140))
	near(dug[0], 200.0)
	await ticks(2)
	equal(ground.get_pieces().size(), 2)
	for go_back in [ground.restore.bind(falling), ground.load.bind(bytes)]:
		await ticks(200)
		equal(ground.get_pieces().size(), 0)
		go_back.call()
		await ticks(1)
		equal(ground.get_pieces().size(), 1)
		near(ground.get_pieces()[0].position, Vector2(170, 15), 6)
		equal(ground.get_area(), 80000.0)


func test_rubble_settles_and_no_ground_is_lost():
	var ground := slab()
	ground.fill(box(-300, 100, 1000, 50))
	var area := ground.get_area()
	ground.fill(box(150, -20, 100, 80))
	ground.shatter(box(150, -20, 100, 80), 10)
	await ticks(900)
	equal(ground.get_pieces().size(), 0)
	near(ground.get_area() - area, 8000, 300)
