extends RefCounted
## Builds a job's objects as static bodies.

const Errors := preload("../core/errors.gd")
const Game := preload("../core/game.gd")
## A 2D game gets what stands this far above the first NPC's feet.
const CUT_HEIGHT := 1.0

var _game: Game
var _shapes: Array[Node] = []


func _init(game: Game, job: Dictionary, floor_height: float, parent: Node) -> void:
	_game = game
	for object: Dictionary in job.objects:
		var corners := PackedVector3Array()
		for triangle: Array in object.triangles:
			for index: int in triangle:
				var vertex: Array = job.vertices[index]
				corners.append(Vector3(vertex[0], vertex[1], vertex[2]))
		var body: Node = StaticBody2D.new() if game.is_2d else StaticBody3D.new()
		var shape := _cut(corners, floor_height + CUT_HEIGHT) if game.is_2d else _solid(corners)
		body.name = object.name
		body.top_level = true
		body.collision_layer = _mask_of(object.layer)
		body.add_child(shape)
		parent.add_child(body)
		_shapes.append(shape)


func set_present(object: int, present: bool) -> void:
	_shapes[object].disabled = not present


func _mask_of(layer_name: String) -> int:
	if layer_name == "default":
		return _game.wall_mask
	for layer in range(1, Game.LAYER_COUNT + 1):
		if _game.layer_name(layer).nocasecmp_to(layer_name) == 0:
			return 1 << (layer - 1)
	Errors.fail("no physics layer is named '%s' in the project's settings" % layer_name)
	return 0


func _solid(corners: PackedVector3Array) -> Node:
	var faces := ConcavePolygonShape3D.new()
	faces.backface_collision = true
	faces.set_faces(corners)
	var shape := CollisionShape3D.new()
	shape.shape = faces
	return shape


func _cut(corners: PackedVector3Array, height: float) -> Node:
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
	var shape := CollisionShape2D.new()
	if ends:
		shape.shape = ConcavePolygonShape2D.new()
		shape.shape.segments = ends
	return shape
