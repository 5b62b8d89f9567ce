extends RefCounted
## Builds a job's objects as static bodies.

const Errors := preload("../core/errors.gd")
const Game := preload("../core/game.gd")
## A 2D game gets what stands this far above the first NPC's feet.
const CUT_HEIGHT := 1.0

var _game: Game
var _shapes: Array[Node] = []
var _job: Dictionary
var _cut_height: float


func _init(game: Game, job: Dictionary, floor_height: float, parent: Node) -> void:
	_game = game
	_job = job
	_cut_height = floor_height + CUT_HEIGHT
	for object: Dictionary in job.objects:
		var corners := _corners_of(object)
		var body: Node = StaticBody2D.new() if game.is_2d else StaticBody3D.new()
		var shape: Node = CollisionShape2D.new() if game.is_2d else CollisionShape3D.new()
		shape.shape = _cut(corners, _cut_height) if game.is_2d else _solid(corners)
		body.name = object.name
		body.top_level = true
		body.collision_layer = _mask_of(object.layer)
		body.add_child(shape)
		parent.add_child(body)
		_shapes.append(shape)


func set_present(object: int, present: bool) -> void:
	_shapes[object].disabled = not present


## Plays the `moves` of a tick or a frame.
func move(step: Dictionary) -> void:
	for row: Array in step.get("moves", []):
		var index: int = row[0]
		var object: Dictionary = _job.objects[index]
		var hinge := Vector3(object.hinge[0], object.hinge[1], object.hinge[2])
		var turn := Basis(Vector3.UP, deg_to_rad(row[4]))
		var origin := hinge - turn * hinge + Vector3(row[1], row[2], row[3])
		var body := _shapes[index].get_parent()
		if _game.is_2d:
			body.transform = Transform2D(-deg_to_rad(row[4]), _game.from_metres(origin))
			if row[2] != body.get_meta("rise", 0.0):
				body.set_meta("rise", row[2])
				_shapes[index].shape = _cut(_corners_of(object), _cut_height - row[2])
		else:
			body.transform = Transform3D(turn, origin)
		# Otherwise rays would meet it where it was until the step has ended.
		if body.is_inside_tree():
			body.force_update_transform()


func _corners_of(object: Dictionary) -> PackedVector3Array:
	var corners := PackedVector3Array()
	for triangle: Array in object.triangles:
		for index: int in triangle:
			var vertex: Array = _job.vertices[index]
			corners.append(Vector3(vertex[0], vertex[1], vertex[2]))
	return corners


func _mask_of(layer_name: String) -> int:
	if layer_name == "default":
		return _game.wall_mask
	for layer in range(1, Game.LAYER_COUNT + 1):
		if _game.layer_name(layer).nocasecmp_to(layer_name) == 0:
			return 1 << (layer - 1)
	Errors.fail("no physics layer is named '%s' in the project's settings" % layer_name)
	return 0


func _solid(corners: PackedVector3Array) -> Resource:
	var faces := ConcavePolygonShape3D.new()
	faces.backface_collision = true
	faces.set_faces(corners)
	return faces


func _cut(corners: PackedVector3Array, height: float) -> Resource:
	var ends := PackedVector2Array()
	for first in range(0, corners.size(), 3):
		var crossings := PackedVector2Array()
		for side in 3:
			var from := corners[first + side]
			var to := corners[first + (side + 1) % 3]
			if (from.y < height) != (to.y < height):
				var share := inverse_lerp(from.y, to.y, height)
				crossings.append(_game.from_metres(from.lerp(to, share)))
		if crossings and crossings[0] != crossings[1]:
			ends.append_array(crossings)
	if ends.is_empty():
		return null
	var outline := ConcavePolygonShape2D.new()
	outline.segments = ends
	return outline
