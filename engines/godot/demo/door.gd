extends CSGBox3D
## Is open while the player stands at it.


func _on_reach_changed(_body: Node3D, is_near: bool) -> void:
	visible = not is_near
	set_collision_layer_value(5, not is_near)
