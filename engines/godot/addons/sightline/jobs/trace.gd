extends RefCounted
## One job's trace. It is written whole at the end, so a job that breaks leaves none.

const Files := preload("../core/files.gd")
const Npc := preload("../npc.gd")

## The time of the frame that is being played.
var now := 0.0

var _lines := PackedStringArray()
var _last: Dictionary[Array, Variant] = {}


func add_sight(observer: String, target: String, visible: bool, cause: String) -> void:
	if _changes(["sight", observer, target], visible, false):
		_add({"event": "sight", "observer": observer, "target": target, "visible": visible}, cause)


func add_state(observer: String, target: String, state: String, cause: String) -> void:
	if _changes(["state", observer, target], state, Npc.NO_STATE):
		_add({"event": "state", "observer": observer, "target": target, "to": state}, cause)


func write(path: String, header: Dictionary, end: float) -> void:
	header.merge({"format": "sightline-game-trace", "version": 1})
	_lines.insert(0, JSON.stringify(header))
	now = end
	_add({"event": "end"}, "")
	Files.write(path, ("\n".join(_lines) + "\n").to_utf8_buffer())


func _changes(key: Array, value: Variant, at_first: Variant) -> bool:
	var before: Variant = _last.get(key, at_first)
	_last[key] = value
	return before != value


func _add(event: Dictionary, cause: String) -> void:
	event.t = now
	if cause:
		event.cause = cause
	_lines.append(JSON.stringify(event))
