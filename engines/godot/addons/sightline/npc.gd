extends RefCounted
## Follows what one NPC perceives, from the signals or the variables that it already has.

signal sight_changed(target: Node, visible: bool)
signal state_changed(target: Node, state: String)

const Errors := preload("core/errors.gd")
const NO_STATE := "unknown"

## The node that the NPC looks from. It gives a playtest the eye's height and direction, and
## takes a job's pitch.
var eye: Node3D
## The node that turns, if that is not the scene's root.
var pivot: Node
## For an NPC that keeps its direction in a variable: func(direction), with a Vector3 or Vector2.
var turn: Callable
## How your game saves this NPC, func() -> Variant, and restores a new one, func(saved).
var save: Callable
var restore: Callable

# Sightline sets or reads these.
var targets: Array[Node] = []
var others: Array[Node] = []
var reports: Array[String] = []
var uses_signals := false

var _node: Node
var _sees: Callable
var _state: Callable
var _cause: Callable
var _knows_one_target := false
var _state_names: Dictionary
var _visible: Dictionary[int, bool] = {}
var _states: Dictionary[int, String] = {}


func _init(node: Node) -> void:
	_node = node


## Either signal may pass the node that was seen, or a child of it.
func sight_from_signals(seen: Signal, lost: Signal) -> void:
	_listen("sight", seen, _on_seen)
	_listen("sight", lost, _on_lost)


## The signal's last value is the new state. Pass the enum, if it is one.
func state_from_signal(changed: Signal, names := {}) -> void:
	_state_names = names
	_listen("state", changed, _on_state)


## Asks func() -> bool, or func(target) -> bool, after every step.
func sight_from(question: Callable) -> void:
	_sees = _taking_target(question)
	_add_report("sight")


## Asks func(), or func(target), after every step. Pass the enum, if the state is one.
func state_from(state: Callable, names := {}) -> void:
	_state = _taking_target(state)
	_state_names = names
	_add_report("state")


## Asks func() -> String, or func(target), how the NPC knows: "sight", or any other word.
func cause_from(why: Callable) -> void:
	_cause = _taking_target(why)


func poll() -> void:
	if _knows_one_target and not _has_one_target():
		return
	for target in targets:
		if _sees:
			_set_sight(target, true if _sees.call(target) else false)
		if _state:
			_set_state(target, _state.call(target))


func sees(target: Node) -> bool:
	return _visible.get(target.get_instance_id(), false)


func state_of(target: Node) -> String:
	return _states.get(target.get_instance_id(), NO_STATE)


func cause_of(target: Node) -> String:
	return str(_cause.call(target)) if _cause else ""


func _add_report(report: String) -> void:
	if report not in reports:
		reports.append(report)


func _listen(report: String, source: Signal, handle: Callable) -> void:
	_add_report(report)
	uses_signals = true
	source.connect(handle.bind(_holds(_node, source.get_object())))


func _on_seen(...values: Array) -> void:
	for target in _meant_by(values):
		_set_sight(target, true)


func _on_lost(...values: Array) -> void:
	for target in _meant_by(values):
		_set_sight(target, false)


func _on_state(...values: Array) -> void:
	var plain := values.filter(func(value: Variant) -> bool: return typeof(value) != TYPE_OBJECT)
	for target in _meant_by(values):
		_set_state(target, plain[-2] if plain.size() > 1 else null)


# The targets that a signal is about. The last value says whether the signal is the NPC's own.
func _meant_by(values: Array) -> Array[Node]:
	var nodes := values.filter(func(value: Variant) -> bool: return is_instance_of(value, Node))
	# A signal that all NPCs share says whose it is; an NPC's own may tell of its own body.
	if not values[-1]:
		nodes.erase(_node)
	if nodes.is_empty() and _has_one_target():
		return targets
	var meant: Array[Node] = []
	for other in others:
		if other != _node and other not in targets and other in nodes:
			return meant
	for target in targets:
		if nodes.any(func(node: Node) -> bool: return _holds(target, node)):
			meant.append(target)
	return meant


func _holds(whole: Node, part: Object) -> bool:
	return part == whole or (part is Node and whole.is_ancestor_of(part))


func _has_one_target() -> bool:
	if targets.size() > 1:
		Errors.fail("%s has several targets, but does not say which one it means" % _node.name)
	return targets.size() == 1


func _taking_target(question: Callable) -> Callable:
	if question.get_argument_count() > 0:
		return question
	_knows_one_target = true
	return question.unbind(1)


func _set_sight(target: Node, visible: bool) -> void:
	if _visible.get(target.get_instance_id(), false) != visible:
		_visible[target.get_instance_id()] = visible
		sight_changed.emit(target, visible)


func _set_state(target: Node, value: Variant) -> void:
	var state: Variant = _state_names.find_key(value) if value is int else value
	if not (state is String or state is StringName):
		Errors.fail("%s's state is %s; give a text, or pass the enum too" % [_node.name, value])
	elif _states.get(target.get_instance_id(), NO_STATE) != state:
		_states[target.get_instance_id()] = state
		state_changed.emit(target, String(state))
