extends CharacterBody2D
## His head's area is a triangle 200 pixels long and 200 wide, which points down the screen.

signal mood_changed(mood: String)

var is_seeing := false


func _physics_process(_delta: float) -> void:
	assert(global_rotation == 0)
	var mood := "unknown"
	for body: Node2D in $Head.get_overlapping_bodies():
		var ray := PhysicsRayQueryParameters2D.create(global_position, body.global_position, 1)
		if get_world_2d().direct_space_state.intersect_ray(ray).is_empty():
			mood = "detected"
	is_seeing = mood == "detected"
	mood_changed.emit(mood)
