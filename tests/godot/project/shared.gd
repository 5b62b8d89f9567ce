extends Node

signal spotted(guard: Node, player: Node)
signal lost(guard: Node, player: Node)

var bonus := {"range": [0.0]}


func lengthen_later() -> void:
	await get_tree().create_timer(7).timeout
	bonus.range[0] += 1
