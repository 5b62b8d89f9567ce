extends CharacterBody3D
## Sees the point 1.7 m above a player's feet, within 10 m and 45 degrees.

signal player_spotted(player: Node)
signal player_lost(player: Node)

@export var sight_range := 10.0

var seen := []


func _physics_process(_delta: float) -> void:
	for player in get_tree().get_nodes_in_group("players"):
		var sees := can_see(player)
		if sees and player not in seen:
			seen.append(player)
			player_spotted.emit(player)
			Shared.spotted.emit(self, player)
		elif not sees and player in seen:
			seen.erase(player)
			player_lost.emit(player)
			Shared.lost.emit(self, player)
	# The addon must undo this.
	velocity += Vector3(30, -30, 0)
	rotate_y(1)
	move_and_slide()


func can_see(player: Node3D) -> bool:
	var eye: Vector3 = $Eye.global_position
	var head := player.global_position + Vector3.UP * 0.7
	if eye.distance_to(head) > sight_range or (head - eye).angle_to(-$Eye.global_basis.z) > PI / 4:
		return false
	var ray := PhysicsRayQueryParameters3D.create(eye, head, 1)
	return get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
