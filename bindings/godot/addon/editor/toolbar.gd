@tool
extends HBoxContainer
## The brush's controls, above the 2D view.

signal clear_requested

var terrain: KarstTerrain2D:
	set(value):
		terrain = value
		_list_materials()

var _tools := ButtonGroup.new()
var _dig: Button
var _radius := SpinBox.new()
var _material := OptionButton.new()


func _init() -> void:
	name = "KarstBrush"
	_tools.allow_unpress = true
	_dig = _add_tool("Dig", "Drag to remove ground. Press again to put the brush down.")
	_add_tool("Fill", "Drag to lay the chosen material. Press again to put the brush down.")

	_material.tooltip_text = "The material that Fill lays."
	_material.get_popup().about_to_popup.connect(_list_materials)
	add_child(_material)

	_radius.tooltip_text = "The radius of the brush."
	_radius.min_value = 1
	_radius.max_value = 512
	_radius.value = 24
	_radius.suffix = "px"
	add_child(_radius)

	var clear := _add_button("Clear", "Remove all of the brush's strokes from this terrain.")
	clear.pressed.connect(clear_requested.emit)


func has_tool() -> bool:
	return _tools.get_pressed_button() != null


func radius() -> float:
	return _radius.value


## What a stroke lays: the index of a material, or -1 to dig.
func stroke_material() -> int:
	return -1 if _dig.button_pressed else maxi(_material.selected, 0)


func _add_button(text: String, tooltip: String) -> Button:
	var button := Button.new()
	button.name = text
	button.text = text
	button.tooltip_text = tooltip
	button.theme_type_variation = &"FlatButton"
	add_child(button)
	return button


func _add_tool(text: String, tooltip: String) -> Button:
	var button := _add_button(text, tooltip)
	button.toggle_mode = true
	button.button_group = _tools
	return button


func _list_materials() -> void:
	var chosen := _material.selected
	_material.clear()
	if not is_instance_valid(terrain):
		return
	for entry: KarstMaterial in terrain.materials:
		var named := entry != null and not entry.resource_name.is_empty()
		_material.add_item(entry.resource_name if named else "Material %d" % _material.item_count)
	if _material.item_count == 0:
		_material.add_item("Soil")
	_material.select(clampi(chosen, 0, _material.item_count - 1))
