extends "res://addons/sightline/adapter.gd"


func _init() -> void:
	npcs = {"guard": "res://flat/guard.tscn"}
	player = "res://flat/player.tscn"
	forward_2d = Vector2.DOWN


func watch(guard: Node, npc: Npc) -> void:
	npc.state_from_signal(guard.mood_changed)
	npc.pivot = guard.get_node("Head")
