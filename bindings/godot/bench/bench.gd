extends Node2D
## Times a crater with its drawing and collision, in karst and in the usual GDScript recipe.
##
## Both dig the same polygons. Each crater is timed from before the edit until the engine has run
## the deferred calls that it caused, since that is where both of them draw.

signal finished

const Recipe := preload("recipe.gd")
const SIZE := Vector2i(2048, 1024)
const CRATERS := 1000
const ROUNDS := 5

var _craters: Array[Rect2] = []
var _brushes: Array[PackedVector2Array] = []


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for i: int in CRATERS:
		var center := Vector2(random.randi_range(0, SIZE.x), random.randi_range(0, SIZE.y))
		var radius := float(random.randi_range(8, 40))
		_craters.append(Rect2(center, Vector2.ZERO).grow(radius))
		_brushes.append(KarstShape.circle(center, radius).get_rings()[0])

	var karst := INF
	var recipe := INF
	var plain := INF
	for i: int in ROUNDS:
		karst = minf(karst, await _time_karst())
		recipe = minf(recipe, await _time_recipe(true))
		plain = minf(plain, await _time_recipe(false))
	print("karst: %.1f µs a crater" % karst)
	print("recipe with segments: %.1f µs a crater" % recipe)
	print("ratio: %.2f" % (recipe / karst))
	print("recipe with new nodes for each cut: %.1f µs, %.2f times karst" % [plain, plain / karst])
	get_tree().quit()


func _time_karst() -> float:
	var ground := KarstTerrain2D.new()
	add_child(ground)
	ground.fill(KarstShape.rect(Rect2(Vector2.ZERO, SIZE)))
	var time := await _time_craters(
		func(i: int) -> void:
			ground.dig(KarstShape.circle(_craters[i].get_center(), _craters[i].size.x / 2))
	)
	ground.queue_free()
	return time


func _time_recipe(reuses_nodes: bool) -> float:
	var ground := Recipe.new()
	ground.reuses_nodes = reuses_nodes
	add_child(ground)
	ground.fill(SIZE)
	var time := await _time_craters(func(i: int) -> void: ground.dig(_brushes[i], _craters[i]))
	ground.queue_free()
	return time


## The mean time of a crater, in microseconds.
func _time_craters(dig: Callable) -> float:
	await get_tree().create_timer(0.1).timeout
	var start := Time.get_ticks_usec()
	_dig_from(0, dig)
	await finished
	return float(Time.get_ticks_usec() - start) / CRATERS


## Deferred calls run in order, so the next crater comes after all that this one has deferred.
func _dig_from(index: int, dig: Callable) -> void:
	if index == CRATERS:
		finished.emit()
		return
	dig.call(index)
	_dig_from.call_deferred(index + 1, dig)
