extends "../case.gd"


func picture(air: Color, ground: Color) -> ImageTexture:
	var image := Image.create_empty(64, 32, true, Image.FORMAT_RGBA8)
	image.fill(air)
	image.fill_rect(Rect2i(0, 20, 64, 12), ground)
	return ImageTexture.create_from_image(image)


func test_pictures():
	var ground := slab()
	for air in [Color.TRANSPARENT, Color.SKY_BLUE, Color.BLACK]:
		ground.source_texture = picture(air, Color.WHITE if air == Color.BLACK else Color.RED)
		equal(ground.get_bounds(), Rect2(0, 20, 64, 12))
	ground.source_pixel_size = 2
	ground.source_air_color = Color.WHITE
	equal(ground.get_bounds(), Rect2(0, 0, 128, 40))


func test_polygons():
	var ground := KarstTerrain2D.new()
	ground.materials = [made_of({}), made_of({})]
	ground.position = Vector2(1000.3, 7)
	var polygon := Polygon2D.new()
	polygon.polygon = box(0, 0, 10, 10).get_rings()[0]
	polygon.position = Vector2(5, 0)
	polygon.offset = Vector2(0, 3)
	polygon.set_meta("karst_material", 1)
	ground.add_child(polygon)
	ground.source_polygons = "."
	add_child(ground)
	equal(ground.get_outline(1).get_bounds(), Rect2(5, 3, 10, 10))
	check(not polygon.visible)


func test_tiles():
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = picture(Color.RED, Color.RED)
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(4, 8), Vector2(-8, 8)])
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	layer.position = Vector2(100, 0)
	for turn in 8:
		var flags := turn * TileSetAtlasSource.TRANSFORM_FLIP_H
		layer.set_cell(Vector2i(turn, 0), 0, Vector2i.ZERO, flags)
	add_child(layer)
	await ticks(2)
	var rays := []
	for x in range(101, 228, 4):
		rays.append(physics_ray(Vector2(x, -9), Vector2(x, 30)))

	var ground := KarstTerrain2D.new()
	add_child(ground)
	ground.source_tile_map = ground.get_path_to(layer)
	near(ground.get_area(), 8 * 96.0, 0.1)
	for ray in rays.filter(func(found): return not found.is_empty()):
		var hit := ground.intersect_ray(Vector2(ray.position.x, -9), Vector2(ray.position.x, 30))
		near(hit.position, ray.position, 0.01)
	check(not layer.enabled)


func test_brush_strokes():
	var ground := slab()
	var line := PackedVector2Array([Vector2(0, 0), Vector2(100, 0)])
	ground.brush_strokes = [
		{"points": line, "radius": 20.0, "material": 0},
		{"points": line.slice(1), "radius": 30.0, "material": -1},
	]
	check(ground.has_point(Vector2(50, 0)) and not ground.has_point(Vector2(90, 0)))
	check(ground.edited_ground.is_empty())


func test_a_save_keeps_its_craters_whatever_other_sources_are_set():
	var layer := tile_layer()
	layer.set_cell(Vector2i(6, 0), 0, Vector2i.ZERO)
	var polygon := Polygon2D.new()
	polygon.polygon = box(130, 0, 20, 20).get_rings()[0]
	add_child(polygon)
	var ground := KarstTerrain2D.new()
	ground.source_texture = picture(Color.TRANSPARENT, Color.RED)
	ground.source_tile_map = layer.get_path()
	ground.source_polygons = polygon.get_path()
	var dot := PackedVector2Array([Vector2(200, 10)])
	ground.brush_strokes = [{"points": dot, "radius": 20.0, "material": 0, "save": ""}]
	add_child(ground)
	for x in [30, 104, 140, 200]:
		var area := ground.get_area()
		ground.dig(box(x - 3, 5, 6, 20))
		check(ground.get_area() < area)
	ground.shatter(box(0, 0, 10, 40), 1)
	var path := "user://game.karst"
	FileAccess.open(path, FileAccess.WRITE).store_buffer(ground.save())
	var saved := ground.checksum()

	ground.source_save = path
	equal(ground.checksum(), saved)
	await ticks(2)
	equal(ground.get_pieces().size(), 1)
	ground.brush_strokes = [{"points": dot, "radius": 9.0, "material": 0, "save": path}]
	check(ground.has_point(dot[0]), "a stroke that was drawn over the save")


func test_tiles_without_collision_stay():
	var layer := tile_layer()
	layer.set_cell(Vector2i(0, 0), 0, Vector2i.ZERO)
	layer.set_cell(Vector2i(1, 0), 0, Vector2i.RIGHT)
	var ground := KarstTerrain2D.new()
	ground.source_tile_map = layer.get_path()
	add_child(ground)
	for i in 2:
		await ticks(2)
		equal(layer.get_child_count(true), 1)
		equal(layer.get_child(0, true).get_used_cells(), [Vector2i(1, 0)])
		ground.rebuild()


func test_the_manuals_game():
	var ground: KarstTerrain2D = load("res://manual/digger.gd").new()
	ground.source_texture = picture(Color.TRANSPARENT, Color.RED)
	ground.source_pixel_size = 8
	ground.position = Vector2(10, 0)
	add_child(ground)
	var hero: KarstCharacter2D = load("res://manual/hero.gd").new()
	hero.position = Vector2(300, 0)
	add_child(hero)
	for button in [[MOUSE_BUTTON_LEFT, 160], [MOUSE_BUTTON_RIGHT, 50]]:
		var click := InputEventMouseButton.new()
		click.button_index = button[0]
		click.button_mask = 1 << (button[0] - 1)
		click.position = Vector2(110, button[1])
		get_viewport().push_input(click, true)
	await ticks(120)
	near(ground.get_child(0).global_position, Vector2(110, 170), 2)
	equal(hero.position.y, 160.0)
