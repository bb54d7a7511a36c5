extends SceneTree
## Checks the scripts that are named after -- against GDScript's style guide: the layout that the
## engine's editor gives a script when it saves, and the guide's rules for lines and names.

const LONGEST_LINE := 100
const TAB := "    "
const FAULTS := {
	"[ \\t]+\\r?$|\\r": "whitespace at the end of a line",
	"\\n{4}|\\n\\n\\n\\t": "too many blank lines",
	"^(?!#|@).+\\n\\n?(#.*\\n|@.*\\n)*(static )?(func|class) ": "fewer than two blank lines follow",
	"^\\s*#{1,2}[^#\\s]": "no space after #",
	"^[^\"#\\n]*(,[^\\s)]| ,|;|&&|\\|\\||\\w:=|:=\\w)": "punctuation against the guide",
	"^\\s*(static )?(func|var|signal|for) \\w*[A-Z]": "a name that is not in snake_case",
	"^\\s*(class|class_name|enum) _?([a-z]|\\w+_)": "a type that is not in PascalCase",
	"^\\s*const (?!_?[A-Z0-9_]+\\b|[A-Z]\\w* := preload)": "a constant not in CONSTANT_CASE",
}

var _faults := 0


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	for path in paths:
		_check(path, FileAccess.get_file_as_string(path))
	print("%d scripts have %d faults of layout" % [paths.size(), _faults])
	quit(1 if _faults > 0 or paths.is_empty() else 0)


func _check(path: String, text: String) -> void:
	var editor := CodeEdit.new()
	editor.text = text.strip_edges() + "\n"
	editor.convert_indent()
	if editor.text != text:
		_report(path, 0, "the editor would change its indentation or its last line")
	editor.free()

	var lines := text.split("\n")
	for i in lines.size():
		if lines[i].replace("\t", TAB).length() > LONGEST_LINE:
			_report(path, i, "more than %d columns" % LONGEST_LINE)
	for pattern: String in FAULTS:
		for found in RegEx.create_from_string("(?m)" + pattern).search_all(text):
			_report(path, text.left(found.get_start()).count("\n"), FAULTS[pattern])


func _report(path: String, line: int, fault: String) -> void:
	print("%s:%d: %s" % [path, line + 1, fault])
	_faults += 1
