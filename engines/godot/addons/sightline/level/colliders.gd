extends RefCounted
## What a running scene collides with. The physics server is asked, and not the nodes, so CSG,
## GridMap, TileMapLayer and whatever a script has built are all found in one way.

const Game := preload("../core/game.gd")
const Triangles := preload("triangles.gd")
## Sightline's levels end here, in metres from the origin.
const REACH := 1e5
const FIRST_LIMIT := 4096


class Collider:
	var name: String
	var node: Node
	## Corners of triangles, anticlockwise from outside, by the name of their layer.
	var faces: Dictionary[String, PackedVector3Array] = {}


## Waits until CSG and grids have made their shapes, which they do after they are ready.
static func settle(tree: SceneTree) -> void:
	await tree.process_frame
	await tree.physics_frame
	await tree.physics_frame


## The colliders on any of the layers in `mask`, by name. Characters are no part of a level.
static func find(game: Game, level: Node, mask: int) -> Array[Collider]:
	var server: Object = PhysicsServer2D if game.is_2d else PhysicsServer3D
	var found: Dictionary[Node, Collider] = {}
	for hit in _all_shapes(game, level.get_viewport(), mask):
		var node: Node = hit.collider as Node if hit.collider is Node else level
		if _is_character(game, node):
			continue
		if node not in found:
			found[node] = Collider.new()
			found[node].node = node
			found[node].name = name_of(level, node)
		var shape: RID = server.body_get_shape(hit.rid, hit.shape)
		var placement: Variant = (
			server.body_get_state(hit.rid, PhysicsServer3D.BODY_STATE_TRANSFORM)
			* server.body_get_shape_transform(hit.rid, hit.shape)
		)
		var layer := _layer_name(game, server.body_get_collision_layer(hit.rid) & mask)
		found[node].faces.get_or_add(layer, PackedVector3Array()).append_array(
			(
				Triangles.of_2d(game, shape, placement, found[node].name)
				if game.is_2d
				else Triangles.of_3d(shape, placement, found[node].name)
			)
		)
	var colliders: Array[Collider] = found.values()
	colliders.sort_custom(func(a: Collider, b: Collider) -> bool: return a.name < b.name)
	return colliders


## Whether a node is of a kind that stands still and blocks sight.
static func is_scenery(game: Game, node: Node) -> bool:
	var is_solid := node is StaticBody3D or node is StaticBody2D or node is GridMap
	if is_solid or (node is CSGShape3D and node.use_collision):
		return node.collision_layer & game.wall_mask != 0 and not _is_character(game, node)
	return node is TileMapLayer


## A node's path, as one word of an OBJ file.
static func name_of(level: Node, node: Node) -> String:
	var path := String(node.name) if node == level else String(level.get_path_to(node))
	return path.replace(" ", "_").replace("#", "_")


static func _all_shapes(game: Game, viewport: Viewport, mask: int) -> Array[Dictionary]:
	var query: Object
	var space: Object
	if game.is_2d:
		query = PhysicsShapeQueryParameters2D.new()
		query.shape = RectangleShape2D.new()
		space = viewport.find_world_2d().direct_space_state
	else:
		query = PhysicsShapeQueryParameters3D.new()
		query.shape = BoxShape3D.new()
		space = viewport.find_world_3d().direct_space_state
	query.shape.size = game.from_metres(Vector3.ONE * 8 * REACH)
	query.collision_mask = mask
	var shapes: Dictionary[Array, Dictionary] = {}
	# A one-sided triangle is ignored if the nearest way out of the box is behind it. So the level
	# lies first near one side of the box, and then near the opposite one.
	for side: int in [-1, 1]:
		query.transform.origin = game.from_metres(Vector3.RIGHT * 3 * REACH * side)
		var limit := FIRST_LIMIT
		var hits: Array[Dictionary] = space.intersect_shape(query, limit)
		while hits.size() == limit:
			limit *= 4
			hits = space.intersect_shape(query, limit)
		for hit in hits:
			shapes[[hit.rid, hit.shape]] = hit
	shapes.sort()
	return shapes.values()


static func _is_character(game: Game, node: Node) -> bool:
	if node is CharacterBody3D or node is CharacterBody2D or game.is_actor(node):
		return true
	return node.get_parent() != null and _is_character(game, node.get_parent())


# A body may be on several layers. One that blocks sight counts before the others.
static func _layer_name(game: Game, layers: int) -> String:
	if layers & game.wall_mask:
		return "default"
	var layer := 1
	while not layers & (1 << (layer - 1)):
		layer += 1
	return game.layer_name(layer)
