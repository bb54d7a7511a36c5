@tool
extends EditorPlugin
## In the editor, on the demo: drags the brush with pointer events, undoes, redoes, saves, and reads
## the help. An argument after -- names a folder for screenshots.

const CLASSES := [
	"KarstShape",
	"KarstMaterial",
	"KarstSnapshot",
	"KarstRope",
	"KarstCharacter2D",
	"KarstTerrain2D",
]

var failed := false


func check(condition, what: String):
	if not condition:
		failed = true
		push_error("check failed: ", what)


func frames(count := 3):
	for i in count:
		await get_tree().process_frame


func screenshot(file: String):
	for folder in OS.get_cmdline_user_args():
		await frames(6)
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(folder.path_join(file))


func drag(ground: KarstTerrain2D, tool: String, from: Vector2, to: Vector2):
	var toolbar := EditorInterface.get_base_control().find_child("KarstBrush", true, false)
	check(toolbar.is_visible_in_tree(), "the toolbar shows")
	toolbar.get_node(tool).button_pressed = true
	var view: Control = EditorInterface.get_editor_viewport_2d().get_parent()
	var to_window := view.get_global_transform() * ground.get_viewport_transform()
	for step in 10:
		var event: InputEventMouse = InputEventMouseMotion.new()
		if step == 1 or step == 9:
			event = InputEventMouseButton.new()
			event.button_index = MOUSE_BUTTON_LEFT
			event.pressed = step == 1
		event.position = to_window * from.lerp(to, clampf((step - 1) / 7.0, 0, 1))
		get_viewport().push_input(event)
	await frames()


func try_brush():
	EditorInterface.open_scene_from_path("res://game.tscn")
	EditorInterface.set_main_screen_editor("2D")
	await frames(10)
	var scene := EditorInterface.get_edited_scene_root()
	var ground: KarstTerrain2D = scene.get_node("Ground")
	EditorInterface.edit_node(ground)
	await frames()
	await drag(ground, "Fill", Vector2(80, 200), Vector2(250, 170))
	check(ground.has_point(Vector2(165, 185)), "it fills")
	var filled := ground.checksum()
	await drag(ground, "Dig", Vector2(60, 380), Vector2(200, 460))
	check(not ground.has_point(Vector2(130, 420)), "it digs")
	var dug := ground.checksum()
	await screenshot("editor.png")

	var manager := get_undo_redo()
	var history := manager.get_history_undo_redo(manager.get_object_history_id(ground))
	history.undo()
	check(ground.checksum() == filled, "it undoes")
	history.redo()
	check(ground.checksum() == dug, "it redoes")
	EditorInterface.save_scene_as("res://game.tscn", false)
	var saved = ResourceLoader.load("res://game.tscn", "", ResourceLoader.CACHE_MODE_IGNORE)
	var copy = saved.instantiate()
	check(copy.get_node("Ground").checksum() == dug, "the scene keeps the strokes")
	copy.free()

	scene.get_node("Ground/Level/Boulder").position.y -= 300
	await get_tree().create_timer(1).timeout
	check(ground.get_material_at(Vector2(250, 220)) == 1, "it follows its polygons")


func try_help():
	# On the editor's first run, the add-on's help comes up to a second after the editor's own.
	var cache := EditorInterface.get_editor_paths().get_cache_dir()
	while "editor_doc_cache" not in "".join(DirAccess.get_files_at(cache)):
		await frames()
	await get_tree().create_timer(2).timeout
	for type in CLASSES:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await frames()
	var pages := 0
	var scripts := EditorInterface.get_script_editor()
	for page in scripts.find_children("Karst*", "EditorHelp", true, false):
		var text = page.find_children("*", "RichTextLabel", true, false)[0].get_parsed_text()
		check("Description" in text and "no description" not in text, "%s has help" % page.name)
		pages += 1
	check(pages == CLASSES.size(), "each class has a page")
	await screenshot("help.png")


func _ready():
	await frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	await try_brush()
	await try_help()
	print("the editor ", "FAILED" if failed else "works")
	get_tree().quit(int(failed))
