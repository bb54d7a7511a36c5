extends Node2D
## What all tests share.

## The engine's errors since the test began.
var errors: Array[String]


func check(condition, what := ""):
	if not condition:
		push_error("check failed: ", what)


func equal(actual, expected):
	check(actual == expected, "%s is not %s" % [actual, expected])


func near(actual, expected, within := 1.0):
	var gap = (actual - expected).length() if actual is Vector2 else absf(actual - expected)
	check(gap <= within, "%s is not within %s of %s" % [actual, within, expected])


## Takes the errors so far, of which the first must hold some words.
func expect_error(words: String):
	var found := errors.duplicate()
	errors.clear()
	check(not found.is_empty() and words in found[0], "expected '%s' in %s" % [words, found])


func ticks(count: int):
	for i in count:
		await get_tree().physics_frame


func box(x, y, width, height) -> KarstShape:
	return KarstShape.rect(Rect2(x, y, width, height))


func made_of(properties: Dictionary) -> KarstMaterial:
	var made := KarstMaterial.new()
	for key in properties:
		made.set(key, properties[key])
	return made


## Ground from (0, 100) to (400, 300).
func slab(materials := []) -> KarstTerrain2D:
	var ground := KarstTerrain2D.new()
	ground.materials = materials
	add_child(ground)
	ground.fill(box(0, 100, 400, 200))
	return ground


## Tiles of 16 px. Tile (0, 0) is a solid square, red above and blue below, and (1, 0) is green and
## has no collision.
func tile_layer() -> TileMapLayer:
	var image := Image.create_empty(32, 16, false, Image.FORMAT_RGBA8)
	image.fill(Color.GREEN)
	image.fill_rect(Rect2i(0, 0, 16, 8), Color.RED)
	image.fill_rect(Rect2i(0, 8, 16, 8), Color.BLUE)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	layer.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	atlas.create_tile(Vector2i.RIGHT)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, box(-8, -8, 16, 16).get_rings()[0])
	add_child(layer)
	return layer


func with_shape(body: CollisionObject2D, shape: Shape2D, at: Vector2):
	var collider := CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	add_child(body)
	return body


## Its radius is 10 px.
func ball(at: Vector2) -> RigidBody2D:
	return with_shape(RigidBody2D.new(), CircleShape2D.new(), at)


func physics_ray(from: Vector2, to: Vector2, mask := 0xffffffff) -> Dictionary:
	var query := PhysicsRayQueryParameters2D.create(from, to, mask)
	return get_world_2d().direct_space_state.intersect_ray(query)
