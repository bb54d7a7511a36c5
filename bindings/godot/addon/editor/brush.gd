@tool
extends EditorPlugin
## The brush that digs and fills the selected KarstTerrain2D. The extension starts it.
##
## A drag edits the ground as it goes. On release it becomes one entry of the node's brush_strokes,
## which is what is undone and saved.

const Toolbar := preload("toolbar.gd")
const HelpRestorer := preload("help_restorer.gd")
const SaveExporter := preload("save_exporter.gd")

var _toolbar: Toolbar
var _exporter: SaveExporter
var _terrain: KarstTerrain2D
var _stroke := PackedVector2Array()
## In the terrain's pixels. It is not finite while the pointer's place is unknown.
var _pointer := Vector2.INF


func _enter_tree() -> void:
	_toolbar = Toolbar.new()
	_toolbar.hide()
	_toolbar.clear_requested.connect(_set_strokes.bind("Clear Brush Strokes", []))
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, _toolbar)
	_exporter = SaveExporter.new()
	add_export_plugin(_exporter)
	add_child(HelpRestorer.new())


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _toolbar)
	_toolbar.free()


func _handles(object: Object) -> bool:
	return object is KarstTerrain2D


func _edit(object: Object) -> void:
	_finish_stroke()
	_terrain = object as KarstTerrain2D
	_toolbar.terrain = _terrain


func _make_visible(visible: bool) -> void:
	_toolbar.visible = visible


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	if not _is_active():
		return false
	if event.is_action_pressed(&"ui_cancel") and not _stroke.is_empty():
		_stroke.clear()
		_terrain.rebuild()
		return true
	var mouse := event as InputEventMouse
	if mouse == null:
		return false
	_pointer = _to_screen().affine_inverse() * mouse.position
	update_overlays()

	var button := event as InputEventMouseButton
	if button and button.button_index == MOUSE_BUTTON_LEFT:
		if button.pressed:
			_extend_stroke()
		else:
			_finish_stroke()
		return true
	if button or _stroke.is_empty():
		return false
	if _pointer.distance_to(_stroke[-1]) >= _toolbar.radius() / 4.0:
		_extend_stroke()
	return true


func _forward_canvas_draw_over_viewport(overlay: Control) -> void:
	if not _is_active() or not _pointer.is_finite():
		return
	var outline := PackedVector2Array()
	for i: int in 49:
		outline.append(_pointer + Vector2.from_angle(TAU * i / 48.0) * _toolbar.radius())
	var color := Color.ORANGE_RED if _toolbar.stroke_material() < 0 else Color.GREEN_YELLOW
	overlay.draw_polyline(_to_screen() * outline, color, 2.0, true)


func _is_active() -> bool:
	return is_instance_valid(_terrain) and _terrain.is_inside_tree() and _toolbar.has_tool()


func _to_screen() -> Transform2D:
	return _terrain.get_viewport_transform() * _terrain.global_transform


func _extend_stroke() -> void:
	var from := _pointer if _stroke.is_empty() else _stroke[-1]
	var shape := KarstShape.capsule(from, _pointer, _toolbar.radius())
	var material := _toolbar.stroke_material()
	if shape and (_terrain.erase(shape) if material < 0 else _terrain.place(shape, material)) == OK:
		_stroke.append(_pointer)


func _finish_stroke() -> void:
	if not _stroke.is_empty() and is_instance_valid(_terrain):
		var stroke := {
			"points": _stroke,
			"radius": _toolbar.radius(),
			"material": _toolbar.stroke_material(),
			"save": _terrain.source_save,
		}
		var action := "Dig Ground" if _toolbar.stroke_material() < 0 else "Fill Ground"
		_set_strokes(action, _terrain.brush_strokes + [stroke])
	_stroke = PackedVector2Array()


func _set_strokes(action: String, strokes: Array) -> void:
	var history := get_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, _terrain)
	history.add_do_property(_terrain, &"brush_strokes", strokes)
	history.add_undo_property(_terrain, &"brush_strokes", _terrain.brush_strokes)
	history.commit_action()
