extends Label3D

const SIGNS: Array[String] = ["", "?", "!", "..."]


func _on_state_changed(state: int) -> void:
	text = SIGNS[state]
