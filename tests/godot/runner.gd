extends Node
## Runs each test_ method of the scripts in cases/, on a new node of that script. A test fails on
## any error of the engine that it has not expected. Arguments after -- choose tests by name.

const Case := preload("case.gd")
const SUITES := ["ground", "collision", "sources", "errors", "pieces", "character", "drawing"]


class ErrorLog:
	extends Logger

	var errors: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces):
		errors.append(code + rationale)


func _ready():
	var error_log := ErrorLog.new()
	OS.add_logger(error_log)
	var wanted := Array(OS.get_cmdline_user_args())
	var passed := 0
	var failed := 0
	for suite in SUITES:
		var script: GDScript = load("res://cases/%s.gd" % suite)
		for method in script.get_script_method_list():
			var title: String = "%s.%s" % [suite, method.name]
			if not method.name.begins_with("test_"):
				continue
			if not wanted.is_empty() and not wanted.any(title.contains):
				continue
			var case: Case = script.new()
			case.errors = error_log.errors
			add_child(case)
			await case.call(method.name)
			case.queue_free()
			await get_tree().process_frame
			await get_tree().process_frame
			print("ok     " if error_log.errors.is_empty() else "FAILED ", title)
			passed += int(error_log.errors.is_empty())
			failed += int(not error_log.errors.is_empty())
			error_log.errors.clear()
	OS.remove_logger(error_log)
	print("%d passed, %d failed" % [passed, failed])
	get_tree().quit(1 if failed > 0 or passed == 0 else 0)
