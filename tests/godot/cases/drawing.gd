extends "../case.gd"
## These read the screen, so without one they only check that drawing gives no error.


func look(expected: Dictionary):
	await ticks(2)
	if DisplayServer.get_name() == "headless":
		return
	await RenderingServer.frame_post_draw
	var screen := get_viewport().get_texture().get_image()
	for at in expected:
		var seen := screen.get_pixelv(at)
		var gap: Color = seen - expected[at]
		check(Vector3(gap.r, gap.g, gap.b).length() < 0.1, "%s at %s" % [seen, at])


func test_materials_strips_and_the_back_wall():
	var soil := made_of({"color": Color.RED, "edge_color": Color.GREEN, "edge_width": 8.0})
	soil.rim_width = 4
	soil.rim_color = Color.BLUE
	var ground := slab([soil])
	ground.back_wall_color = Color(0.5, 0.5, 0.5)
	await look({Vector2i(150, 125): Color.RED})
	ground.dig(box(100, 50, 100, 100))
	await look(
		{
			Vector2i(50, 200): Color.RED,
			Vector2i(50, 102): Color.GREEN,
			Vector2i(150, 152): Color.BLUE,
			Vector2i(150, 125): Color(0.5, 0, 0),
		}
	)
	soil.color = Color.YELLOW
	await look({Vector2i(50, 200): Color.YELLOW})


func test_ground_around_the_origin_goes_and_comes_back():
	var ground := KarstTerrain2D.new()
	ground.materials = [made_of({"color": Color.RED})]
	ground.transform = Transform2D(0, Vector2(0.25, 0.25), 0, Vector2(150, 150))
	add_child(ground)
	ground.fill(box(-600, -600, 1200, 1200))
	ground.dig(box(-600, -600, 600, 600))
	var sky := RenderingServer.get_default_clear_color()
	await look({Vector2i(145, 145): sky, Vector2i(155, 145): Color.RED})
	ground.fill(box(-64, -64, 64, 64))
	ground.dig(box(0, -600, 600, 600))
	await look({Vector2i(145, 145): Color.RED, Vector2i(155, 145): sky})
	await look({Vector2i(5, 295): Color.RED, Vector2i(295, 295): Color.RED})


func test_a_piece_keeps_its_part_of_the_picture():
	var image := Image.create_empty(200, 200, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 150, 200, 50), Color.BLUE)
	image.fill_rect(Rect2i(50, 0, 100, 30), Color.RED)
	var ground := KarstTerrain2D.new()
	ground.source_texture = ImageTexture.create_from_image(image)
	add_child(ground)
	await look({Vector2i(100, 15): Color.RED, Vector2i(100, 175): Color.BLUE})
	ground.loose_settles = false
	ground.shatter(box(0, 0, 200, 50), 1)
	await ticks(70)
	await look({Vector2i(100, 135): Color.RED})
	ground.loose_settles = true
	await ticks(50)
	equal(ground.get_pieces().size(), 0)
	await look({Vector2i(100, 135): Color.RED})


func test_occluders_cast_shadows():
	var backdrop := ColorRect.new()
	backdrop.color = Color.WHITE
	backdrop.size = Vector2(600, 600)
	add_child(backdrop)
	var ground := slab()
	ground.occluders_enabled = true
	var light := DirectionalLight2D.new()
	light.blend_mode = Light2D.BLEND_MODE_SUB
	light.shadow_enabled = true
	add_child(light)
	await look({Vector2i(200, 400): Color.WHITE, Vector2i(500, 400): Color.BLACK})
	ground.dig(box(150, 0, 100, 400))
	await look({Vector2i(200, 400): Color.BLACK})


func test_tiles_look_as_their_layer_drew_them():
	var layer := tile_layer()
	layer.position = Vector2(30, 20)
	layer.scale = Vector2(3, 3)
	layer.texture_filter = TEXTURE_FILTER_NEAREST
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
	var image := atlas.texture.get_image()
	image.fill_rect(Rect2i(0, 0, 5, 3), Color.WHITE)
	atlas.texture = ImageTexture.create_from_image(image)
	for variant in 3:
		var id := atlas.create_alternative_tile(Vector2i.ZERO) if variant > 0 else 0
		var tile := atlas.get_tile_data(Vector2i.ZERO, id)
		tile.set_collision_polygons_count(0, 1)
		tile.set_collision_polygon_points(0, 0, box(-8, -8, 16, 16).get_rings()[0])
		tile.flip_h = variant > 0
		tile.transpose = variant > 1
		tile.modulate = Color.GRAY if variant > 1 else Color.WHITE
		for turn in 8:
			var flags := turn * TileSetAtlasSource.TRANSFORM_FLIP_H
			layer.set_cell(Vector2i(turn, variant), 0, Vector2i.ZERO, id | flags)
	layer.set_cell(Vector2i(0, 3), 0, Vector2i.RIGHT)
	await look({})
	var expected := {}
	if DisplayServer.get_name() != "headless":
		var screen := get_viewport().get_texture().get_image()
		for x in range(31, 420, 6):
			for y in range(21, 220, 6):
				expected[Vector2i(x, y)] = screen.get_pixel(x, y)

	var ground := KarstTerrain2D.new()
	ground.materials = [made_of({}), made_of({"color": Color.YELLOW})]
	ground.source_tile_map = layer.get_path()
	add_child(ground)
	await look(expected)
	ground.back_wall_color = Color(0.5, 0.5, 0.5)
	ground.dig(KarstShape.circle(Vector2(60, 60), 9))
	ground.paint(KarstShape.circle(Vector2(160, 60), 9), 1)
	await look({Vector2i(60, 60): Color(0, 0, 0.5), Vector2i(160, 60): Color.YELLOW})


func test_a_piece_keeps_its_tiles():
	var layer := tile_layer()
	for x in 12:
		layer.set_cell(Vector2i(x, 6), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_V)
	for x in range(3, 8):
		layer.set_cell(Vector2i(x, 2), 0, Vector2i.ZERO)
	var ground := KarstTerrain2D.new()
	ground.source_tile_map = layer.get_path()
	add_child(ground)
	ground.shatter(box(0, 0, 200, 60), 1)
	await ticks(100)
	equal(ground.get_pieces().size(), 0)
	await look({Vector2i(90, 84): Color.RED, Vector2i(90, 92): Color.BLUE})


func test_a_save_is_drawn_with_the_picture():
	var image := Image.create_empty(200, 200, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 100, 200, 100), Color.BLUE)
	var ground := KarstTerrain2D.new()
	ground.source_texture = ImageTexture.create_from_image(image)
	ground.back_wall_color = Color(0.5, 0.5, 0.5)
	add_child(ground)
	ground.dig(box(50, 100, 50, 50))
	FileAccess.open("user://drawn.karst", FileAccess.WRITE).store_buffer(ground.save())
	ground.source_save = "user://drawn.karst"
	await look({Vector2i(20, 120): Color.BLUE, Vector2i(70, 120): Color(0, 0, 0.5)})
