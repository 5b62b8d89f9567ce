extends RefCounted
## The playtest of one scene: the rows that `sightline audit` reads, and the level beside them.

const Actor := preload("../core/actor.gd")
const Colliders := preload("../level/colliders.gd")
const Doors := preload("doors.gd")
const Files := preload("../core/files.gd")
const Game := preload("../core/game.gd")
const ObjFile := preload("../level/obj_file.gd")
const COLUMNS := "t,actor,x,y,z,yaw,pitch,eye,height,archetype,target,sees,state,cause,present"

var _game: Game
var _file: FileAccess
var _doors: Doors
var _columns := COLUMNS.split(",")


func _init(game: Game, level: Node, path: String) -> void:
	_game = game
	var colliders := Colliders.find(game, level, game.wall_mask)
	Files.write(path.get_basename() + ".obj", ObjFile.text(game, level, colliders).to_utf8_buffer())
	_doors = Doors.new(colliders, game.wall_mask)
	_file = Files.create(path)
	if _file:
		_file.store_line(COLUMNS)


func add_rows(time: float, actors: Array[Actor]) -> void:
	var doors := _doors.changes()
	for door in doors:
		_add(time, {"actor": door, "present": int(doors[door])})
	var players := actors.filter(func(actor: Actor) -> bool: return actor.npc == null)
	for actor in actors:
		var row := _pose(actor)
		if not actor.npc or players.is_empty():
			_add(time, row)
			continue
		for player: Actor in players:
			var npc := actor.npc
			row.merge({"target": player.name, "cause": npc.cause_of(player.node)}, true)
			if "sight" in npc.reports:
				row.sees = int(npc.sees(player.node))
			if "state" in npc.reports:
				row.state = npc.state_of(player.node)
			_add(time, row)
	# A playtest often ends with the editor's stop button.
	if _file:
		_file.flush()


func add_exit(time: float, actor: Actor) -> void:
	_add(time, {"actor": actor.name, "present": 0})


func _pose(actor: Actor) -> Dictionary:
	var feet := actor.feet()
	var ahead := actor.direction()
	var yaw := rad_to_deg(atan2(-ahead.x, -ahead.z))
	var row := {"actor": actor.name, "x": feet.x, "y": feet.y, "z": feet.z, "yaw": yaw}
	if _game.is_2d:
		var at: Vector2 = actor.node.global_position
		row.merge({"x": at.x, "y": at.y, "z": 0, "yaw": rad_to_deg(atan2(ahead.z, ahead.x))}, true)
	if actor.bounds.has_volume():
		row.height = actor.bounds.size.y
	if actor.npc:
		row.archetype = _game.archetype_of(actor.node)
	if actor.npc and actor.npc.eye:
		row.eye = actor.npc.eye.global_position.y - feet.y
		row.pitch = rad_to_deg(asin(ahead.y))
	return row


func _add(time: float, row: Dictionary) -> void:
	row.t = time
	var cells := PackedStringArray()
	for column in _columns:
		var value: Variant = row.get(column, "")
		cells.append("%.3f" % value if value is float else str(value))
	if _file:
		_file.store_csv_line(cells)
