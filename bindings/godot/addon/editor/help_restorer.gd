@tool
extends Timer
## Gives the editor the add-on's help again whenever the editor has built its own anew.
##
## When it builds its cache of help, as on its first run, it drops the help of extensions. Until the
## cache is written, another thread is at work on the help.

const PATIENCE_SECONDS := 120


func _ready() -> void:
	timeout.connect(_look_at_cache)
	start(1)
	if get_parent().call(&"_was_loaded_late"):
		_finish_reloading_help()


## Having found an extension, the editor reloads its help on a thread, which ends with a deferred
## call. If the editor quits first, as `--import` does, that call crashes it. So this waits for the
## thread, as any use of the help does. The help that it clears is that of this script.
func _finish_reloading_help() -> void:
	EditorInterface.get_script_editor().clear_docs_from_script(get_script())
	get_parent().call(&"_register_help")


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
