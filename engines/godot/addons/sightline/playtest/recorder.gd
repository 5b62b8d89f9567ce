extends Node
## Records each scene that is played, for `sightline audit`. Add it to the tree's root.

const Actor := preload("../core/actor.gd")
const Colliders := preload("../level/colliders.gd")
const Command := preload("../core/command.gd")
const Errors := preload("../core/errors.gd")
const Game := preload("../core/game.gd")
const LogFile := preload("log_file.gd")
## Seconds between rows while nothing that an NPC perceives changes.
const INTERVAL := 0.1
## A level that keeps growing gets a new log after this many seconds at the earliest.
const SHORTEST_LOG := 5.0

## The first log. No file is replaced: later ones are numbered.
var path := "user://playtests/playtest.csv"
var game: Game

var _actors: Array[Actor] = []
var _names: Dictionary[String, int] = {}
var _level_id := 0
var _has_grown := false
var _log: LogFile
var _time := 0.0
var _next_time := 0.0


func _ready() -> void:
	process_physics_priority = 1_000_000
	if not game and (get_tree() is Command or not OS.is_debug_build()):
		# As an autoload it has no business in a job, or in the game that players get.
		set_physics_process(false)
		return
	if not game:
		game = Game.new("res://sightline_adapter.gd")
	if _has_failed():
		return
	get_tree().node_added.connect(_on_node_added)
	for node in get_tree().root.find_children("*", "", true, false):
		_on_node_added(node)


func _physics_process(delta: float) -> void:
	var level := get_tree().current_scene
	if _has_failed() or not level:
		return
	var is_outdated := _has_grown and _log and _time > SHORTEST_LOG
	if _actors and (level.get_instance_id() != _level_id or is_outdated):
		_begin(level)
	for actor in _actors:
		if actor.npc:
			actor.npc.poll()
	if not _log:
		return
	_time += delta
	if _time >= _next_time:
		_next_time = _time + INTERVAL - delta / 2
		_log.add_rows(_time, _actors)


func _has_failed() -> bool:
	if Errors.first:
		push_error("Sightline records no more: " + Errors.first)
		process_mode = Node.PROCESS_MODE_DISABLED
	return not Errors.first.is_empty()


func _begin(level: Node) -> void:
	_level_id = level.get_instance_id()
	_log = null
	await Colliders.settle(get_tree())
	if not is_instance_valid(level) or level.get_instance_id() != _level_id:
		return
	var free_path := path
	var number := 1
	while _is_taken(free_path):
		number += 1
		free_path = "%s-%d.csv" % [path.get_basename(), number]
	_log = LogFile.new(game, level, free_path)
	_has_grown = false
	_time = 0
	_next_time = 0
	var shown := ProjectSettings.globalize_path(free_path)
	print("Recording. Then: sightline audit %s --level %s.obj" % [shown, shown.get_basename()])


func _is_taken(log_path: String) -> bool:
	return (
		FileAccess.file_exists(log_path) or FileAccess.file_exists(log_path.get_basename() + ".obj")
	)


func _on_node_added(node: Node) -> void:
	_has_grown = _has_grown or Colliders.is_scenery(game, node)
	if not game.is_actor(node):
		return
	if not node.is_node_ready():
		await node.ready
	var count: int = _names.get(node.name, 0) + 1
	_names[node.name] = count
	var actor := Actor.new(game, String(node.name) + ("#%d" % count if count > 1 else ""), node)
	if not game.is_player(node):
		actor.watch()
		actor.npc.sight_changed.connect(_write_soon.unbind(2))
		actor.npc.state_changed.connect(_write_soon.unbind(2))
	node.tree_exiting.connect(_on_exit.bind(actor), CONNECT_ONE_SHOT)
	_actors.append(actor)
	_link()


func _write_soon() -> void:
	_next_time = 0


func _on_exit(leaving: Actor) -> void:
	_actors.erase(leaving)
	if _log:
		_log.add_exit(_time, leaving)
	if leaving.npc:
		leaving.npc.targets = []
	_link()


func _link() -> void:
	var players: Array[Node] = []
	var npcs: Array[Node] = []
	for actor in _actors:
		(npcs if actor.npc else players).append(actor.node)
		if actor.npc:
			actor.npc.targets = players
			actor.npc.others = npcs
