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
