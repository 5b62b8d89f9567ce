extends Node
## Plays the demo with the keys: waits at the shut door, opens it, backs off behind the wall, and
## then stands at the window. Each step is a key and how many seconds it is held.

const STEPS := [
	["", 2.0],
	["ui_up", 1.1],
	["", 1.5],
	["ui_down", 0.5],
	["ui_left", 1.0],
	["", 3.0],
	["ui_right", 3.7],
	["", 3.0],
]


func _ready() -> void:
	for step: Array in STEPS:
		if step[0]:
			Input.action_press(step[0])
		await get_tree().create_timer(step[1]).timeout
		if step[0]:
			Input.action_release(step[0])
	get_tree().quit()
