extends "../core/actor.gd"
## An actor that a job moves. Its scripts run, and wherever they take it, it is put back.

## Before every other node, so that what the player's controls do is undone before anyone looks.
const PLAYER_PRIORITY := -2_000_000

## [x, y, z, yaw, pitch], as in the job.
var pose: Array

var _position: Variant
var _rotation: Variant
var _ahead: Variant
var _velocity: Variant
var _eye_pitch := 0.0
var _is_character := false
var _pivot: Node
var _held: Variant
var _pivot_held: Variant


## Poses the node before it is ready, since many an NPC remembers where it started.
func start_at(first_pose: Array, parent: Node) -> void:
	move_to(first_pose, INF)
	_is_character = node is CharacterBody3D or node is CharacterBody2D
	if node is RigidBody3D or node is RigidBody2D:
		node.freeze = true
	var wanted: Variant = (
		Transform2D(_rotation, _position)
		if _game.is_2d
		else Transform3D(Basis.from_euler(_rotation), _position)
	)
	var local: Variant = _global_transform_of(parent).affine_inverse() * wanted
	node.position = local.origin
	node.rotation = local.get_rotation() if _game.is_2d else local.basis.get_euler()


func watch() -> void:
	super()
	if pivot() != node:
		_pivot = pivot()
		node.global_rotation = _rotation * 0
	_place()


func move_to(new_pose: Array, seconds: float) -> void:
	pose = new_pose
	var at: Variant = _game.from_metres(Vector3(pose[0], pose[1] - bounds.position.y, pose[2]))
	# An NPC has none, since it would move by it a second time.
	_velocity = at * 0 if npc or _position == null else (at - _position) / seconds
	_position = at
	_held = null
	var ahead := Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(pose[3]))
	if _game.is_2d:
		_ahead = Vector2(ahead.x, ahead.z)
		_rotation = _game.adapter.forward_2d.angle_to(_ahead)
	else:
		_ahead = ahead
		var forward := _game.adapter.forward_3d
		_rotation = Vector3(0, deg_to_rad(pose[3]) - atan2(-forward.x, -forward.z), 0)


func stand_still() -> void:
	_velocity *= 0


## Runs several times a frame for each actor, so it sets only what has changed.
func hold() -> void:
	if not is_instance_valid(node) or not node.is_inside_tree():
		Errors.fail("the game removed %s, or changed the scene, in the middle of a job" % name)
		return
	if node.global_transform != _held or (_pivot and _pivot.global_transform != _pivot_held):
		_place()
	if _is_character:
		node.velocity = _velocity
	if npc and npc.turn:
		npc.turn.call(_ahead)


func _place() -> void:
	node.global_position = _position
	pivot().global_rotation = _rotation
	if npc and npc.eye and pose[4] != _eye_pitch:
		var right := _game.adapter.forward_3d.cross(Vector3.UP).normalized()
		npc.eye.rotate_object_local(right, deg_to_rad(pose[4] - _eye_pitch))
		_eye_pitch = pose[4]
	_held = node.global_transform
	_pivot_held = pivot().global_transform


# Godot knows this only inside the tree.
func _global_transform_of(placed: Node) -> Variant:
	if placed is Node3D or placed is Node2D:
		return _global_transform_of(placed.get_parent()) * placed.transform
	if _game.is_2d:
		return Transform2D.IDENTITY
	return Transform3D.IDENTITY
