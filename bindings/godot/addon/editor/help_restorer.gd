@tool
extends Timer
## When the editor builds its cache of help, as on its first run, it drops the help of extensions.
## This gives it that help again. It waits for the cache to be written, since until then another
## thread is at work on the help.

const PATIENCE_SECONDS := 120


func _ready() -> void:
	timeout.connect(_look_at_cache)
	start(1)


func _look_at_cache() -> void:
	var version := Engine.get_version_info()
	var file := "editor_doc_cache-%d.%d.res" % [version.major, version.minor]
	var path := EditorInterface.get_editor_paths().get_cache_dir().path_join(file)
	var running := Time.get_ticks_msec() / 1000.0
	var launched := floori(Time.get_unix_time_from_system() - running)
	if FileAccess.file_exists(path) and FileAccess.get_modified_time(path) >= launched:
		get_parent().call(&"_register_help")
		stop()
	elif running > PATIENCE_SECONDS:
		stop()
