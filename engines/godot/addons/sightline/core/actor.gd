extends RefCounted
## A player or an NPC, in Sightline's terms: feet in metres, and Godot's yaw in radians.

const Errors := preload("errors.gd")
const Game := preload("game.gd")
const Npc := preload("../npc.gd")

var name: String
var node: Node
## Null for a player.
var npc: Npc
## The body's extent around the node's origin, which is often its middle and not its feet.
var bounds: AABB

var _game: Game


func _init(game: Game, actor_name: String, actor_node: Node) -> void:
	_game = game
	name = actor_name
	node = actor_node
	if node is not PhysicsBody3D:
		return
	for child in node.get_children():
		if child is CollisionShape3D and child.shape and not child.disabled:
			var scaled: Transform3D = child.transform.scaled(node.scale)
			var box: AABB = scaled * child.shape.get_debug_mesh().get_aabb()
			bounds = bounds.merge(box) if bounds.has_volume() else box


## Hands a ready NPC to the adapter.
func watch() -> void:
	npc = Npc.new(node)
	_game.adapter.watch(node, npc)
	if npc.reports.is_empty():
		Errors.fail("the adapter's watch() tells neither the sight nor the state of " + name)


func feet() -> Vector3:
	return _game.to_metres(node.global_position) + Vector3.UP * bounds.position.y


func pivot() -> Node:
	return npc.pivot if npc and npc.pivot else node


## Where the eye looks, if the adapter names one; else where the body does.
func direction() -> Vector3:
	if _game.is_2d:
		var ahead: Vector2 = pivot().global_transform.basis_xform(_game.adapter.forward_2d)
		return _game.to_metres(ahead).normalized()
	var looking: Node3D = npc.eye if npc and npc.eye else pivot()
	return (looking.global_basis * _game.adapter.forward_3d).normalized()
