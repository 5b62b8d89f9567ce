extends CharacterBody3D
## The arrow keys walk, and the space bar whistles.

@export var speed := 3.0


func _physics_process(delta: float) -> void:
	var input := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * speed
	velocity = Vector3(input.x, velocity.y, input.y) + get_gravity() * delta
	move_and_slide()
	if Input.is_action_just_pressed("ui_select"):
		Alarm.noise_made.emit(global_position, 1.0)
