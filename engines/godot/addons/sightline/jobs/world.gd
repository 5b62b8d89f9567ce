extends RefCounted
## The scene in which one job is played: a level, the job's objects, and its actors.

signal npc_watched(puppet: Puppet)

const Errors := preload("../core/errors.gd")
const Game := preload("../core/game.gd")
const Puppet := preload("puppet.gd")
const Walls := preload("walls.gd")

var puppets: Array[Puppet] = []
var observers: Array[Puppet] = []
var walls: Walls
var level: Node

var _game: Game
var _actors: Array


func _init(game: Game, job: Dictionary, scene: PackedScene) -> void:
	_game = game
	_actors = job.actors
	level = scene.instantiate() if scene else Node.new()
	var placed := level.find_children("*", "", true, false).filter(game.is_actor)
	puppets.resize(_actors.size())
	for pose: Array in job.frames[0].poses:
		var index: int = pose[0]
		_make_puppet(index, _take(placed, _actors[index]), level, pose.slice(1))
	# They stay, since the level's script may hold them, but neither act nor collide.
	for node: Node in placed:
		node.process_mode = Node.PROCESS_MODE_DISABLED
	var first_npc := maxi(0, _actors.find_custom(_is_npc))
	walls = Walls.new(game, job, puppets[first_npc].pose[1], level)


func enter(tree: SceneTree) -> void:
	var indices := range(puppets.size())
	_prepare(indices)
	for index: int in _players_first(indices):
		if not puppets[index].node.get_parent():
			level.add_child(puppets[index].node, true)
	# As the engine does, so that `current_scene` is there for _ready().
	level.tree_entered.connect(tree.set_current_scene.bind(level))
	tree.root.add_child(level)
	_watch(indices)


func hold() -> void:
	for puppet in puppets:
		puppet.hold()


func poll() -> void:
	for puppet in observers:
		puppet.npc.poll()


## Frees these actors, and puts new ones from their scenes in their places.
func replace(indices: Array) -> void:
	var parents: Dictionary[int, Node] = {}
	for index: int in indices:
		var old := puppets[index]
		var node_name := old.node.name
		parents[index] = old.node.get_parent()
		old.node.free()
		_make_puppet(index, null, parents[index], old.pose)
		puppets[index].node.name = node_name
	_link()
	_prepare(indices)
	for index: int in _players_first(indices):
		parents[index].add_child(puppets[index].node)
	_watch(indices)


func save_and_load() -> void:
	var saved: Array[PackedByteArray] = []
	for puppet in observers:
		# Through bytes, as to a file, which no reference to a node survives.
		saved.append(var_to_bytes(puppet.npc.save.call()))
	replace(range(puppets.size()))
	for index in observers.size():
		observers[index].npc.restore.call(bytes_to_var(saved[index]))


func _is_npc(actor: Dictionary) -> bool:
	return actor.archetype != null


# The level's own player, or its NPC of the actor's name, keeps what the level sets on it.
func _take(placed: Array, actor: Dictionary) -> Node:
	for node: Node in placed:
		var fits: bool = (
			_game.archetype_of(node) == actor.archetype and node.name == actor.name
			if _is_npc(actor)
			else _game.is_player(node)
		)
		if fits:
			placed.erase(node)
			return node
	return null


func _make_puppet(index: int, node: Node, parent: Node, pose: Array) -> void:
	var actor: Dictionary = _actors[index]
	if node:
		parent = node.get_parent()
	else:
		node = (_game.npcs[actor.archetype] if _is_npc(actor) else _game.player).instantiate()
	if not _is_npc(actor):
		node.process_physics_priority = Puppet.PLAYER_PRIORITY
		node.process_priority = Puppet.PLAYER_PRIORITY
	puppets[index] = Puppet.new(_game, actor.name, node)
	puppets[index].start_at(pose, parent)


# An NPC often looks the player up when it is ready.
func _players_first(indices: Array) -> Array:
	var npcs := indices.filter(func(index: int) -> bool: return _is_npc(_actors[index]))
	return indices.filter(func(index: int) -> bool: return index not in npcs) + npcs


func _targets_of(index: int) -> Array[Node]:
	var targets: Array[Node] = []
	for target: int in _actors[index].targets:
		targets.append(puppets[target].node)
	return targets


func _prepare(indices: Array) -> void:
	for index: int in indices:
		var targets := _targets_of(index)
		if _is_npc(_actors[index]):
			_game.adapter.prepare(puppets[index].node, targets[0] if targets else null)


func _watch(indices: Array) -> void:
	for index: int in indices:
		if _is_npc(_actors[index]):
			puppets[index].watch()
			npc_watched.emit(puppets[index])
	_link()


func _link() -> void:
	observers = puppets.filter(func(puppet: Puppet) -> bool: return puppet.npc != null)
	var npc_nodes: Array[Node] = []
	for index in puppets.size():
		if puppets[index].npc:
			npc_nodes.append(puppets[index].node)
			puppets[index].npc.targets = _targets_of(index)
			puppets[index].npc.others = npc_nodes
