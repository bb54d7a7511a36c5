extends Node2D
## The usual way to destructible ground in GDScript, as a baseline: chunks of polygons that
## Geometry2D cuts. Each polygon is triangulated into a Polygon2D, and has a CollisionPolygon2D of
## segments. Holes are dropped, since neither node can hold one.

const CHUNK := 64

## Whether a chunk that is cut keeps its nodes, which is quicker than making them anew.
var reuses_nodes := true

var _chunks: Dictionary[Vector2i, Chunk] = {}


class Chunk:
	extends StaticBody2D

	var polygons: Array[PackedVector2Array] = []

	var _drawings: Array[Polygon2D] = []
	var _colliders: Array[CollisionPolygon2D] = []

	func set_polygons(value: Array[PackedVector2Array]) -> void:
		polygons = value
		while _drawings.size() > polygons.size():
			_drawings.pop_back().free()
			_colliders.pop_back().free()
		while _drawings.size() < polygons.size():
			_drawings.append(Polygon2D.new())
			_colliders.append(CollisionPolygon2D.new())
			_colliders[-1].build_mode = CollisionPolygon2D.BUILD_SEGMENTS
			add_child(_drawings[-1])
			add_child(_colliders[-1])
		for i: int in polygons.size():
			_drawings[i].polygon = polygons[i]
			_colliders[i].polygon = polygons[i]


func fill(size: Vector2i) -> void:
	var square := PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN])
	for y: int in ceili(float(size.y) / CHUNK):
		for x: int in ceili(float(size.x) / CHUNK):
			var chunk := Chunk.new()
			add_child(chunk)
			var place := Transform2D(0, Vector2(CHUNK, CHUNK), 0, Vector2(x, y) * CHUNK)
			chunk.set_polygons([place * square])
			_chunks[Vector2i(x, y)] = chunk


func dig(brush: PackedVector2Array, bounds: Rect2) -> void:
	var first := Vector2i((bounds.position / CHUNK).floor())
	var last := Vector2i((bounds.end / CHUNK).floor())
	for y: int in range(first.y, last.y + 1):
		for x: int in range(first.x, last.x + 1):
			var chunk: Chunk = _chunks.get(Vector2i(x, y))
			if chunk and not chunk.polygons.is_empty():
				_cut(chunk, brush)


func _cut(chunk: Chunk, brush: PackedVector2Array) -> void:
	var rest: Array[PackedVector2Array] = []
	for polygon: PackedVector2Array in chunk.polygons:
		for part: PackedVector2Array in Geometry2D.clip_polygons(polygon, brush):
			if not Geometry2D.is_polygon_clockwise(part):
				rest.append(part)
	if not reuses_nodes:
		chunk.set_polygons([])
	chunk.set_polygons(rest)
