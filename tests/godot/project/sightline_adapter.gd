extends "res://addons/sightline/adapter.gd"


func _init() -> void:
	npcs = {"guard": "res://guard.tscn"}
	player = "res://player.tscn"


func watch(guard: Node, npc: Npc) -> void:
	npc.sight_from_signals(guard.player_spotted, guard.player_lost)
	npc.eye = guard.get_node("Eye")
