@tool
extends EditorExportPlugin
## Packs the project's .karst files into an exported game. Godot leaves out what is not a resource.


func _get_name() -> String:
	return "karst"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_add_saves("res://")


func _add_saves(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "karst":
			var path := folder.path_join(file)
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for child: String in DirAccess.get_directories_at(folder):
		_add_saves(folder.path_join(child))
