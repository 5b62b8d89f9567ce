extends SceneTree
## What the addon's commands share: arguments, the adapter, and stopping at the first error.

const Errors := preload("errors.gd")
const Game := preload("game.gd")
const ADAPTER_OPTION := "--adapter="
const CLASS_CACHE := "global_script_class_cache.cfg"

var _logger: Logger = Errors.new()
var _is_done := false


# Before the autoloads, so that their errors count too.
func _init() -> void:
	OS.add_logger(_logger)


func _initialize() -> void:
	await process_frame
	var adapter := "res://sightline_adapter.gd"
	var words: Array[String] = []
	for word in OS.get_cmdline_user_args():
		if word.begins_with(ADAPTER_OPTION):
			adapter = word.trim_prefix(ADAPTER_OPTION)
		else:
			words.append(word)
	var game := Game.new(adapter)
	if Errors.first.is_empty():
		await run(game, words)
	_is_done = true


func _process(_delta: float) -> bool:
	if Errors.first:
		printerr("sightline: ", Errors.first, _hint())
		quit(1)
	elif _is_done:
		quit()
	return false


func _finalize() -> void:
	allow_script_errors()


func allow_script_errors() -> void:
	if _logger:
		OS.remove_logger(_logger)
	_logger = null


func run(_game: Game, _words: Array[String]) -> void:
	await process_frame


# Until a project is imported, its classes are unknown and its assets do not load.
func _hint() -> String:
	if "Parse Error" not in Errors.first and "that loads" not in Errors.first:
		return ""
	for folder: String in ["res://.godot", "res://godot"]:
		if FileAccess.file_exists(folder.path_join(CLASS_CACHE)):
			return ""
	return "\nThis project has not been imported. If need be, run once: godot --headless --import"
