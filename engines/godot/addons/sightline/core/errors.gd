extends Logger
## Notices script errors. Godot only prints them, and goes on with whatever is left.

## The first thing that went wrong; empty if nothing did.
static var first := ""
## True while Sightline itself does to the game what no player could.
static var ignoring := false


static func fail(message: String) -> void:
	if first.is_empty() and not ignoring:
		first = message


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_SCRIPT:
		fail("%s:%d: %s" % [file, line, rationale if rationale else code])
