extends SceneTree
## Compiles each script of a project with the engine's warnings, and the lack of a type, as errors.

const WARNINGS := "debug/gdscript/warnings/"


func _initialize() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		var key: String = setting.name
		if key.begins_with(WARNINGS) and setting.type == TYPE_INT and ProjectSettings.get(key) == 1:
			ProjectSettings.set(key, 2)
	await process_frame  # The compiler reads the settings when it is told that they have changed.
	var count := 0
	for folder: String in ["res://", "res://bench", "res://editor"]:
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				load(folder.path_join(file))
				count += 1
	print(count, " scripts are clean, unless there are errors above")
	quit()
