extends "res://addons/sightline/adapter.gd"


func _init() -> void:
	npcs = {"guard": "res://guard.tscn"}
	player = "res://player.tscn"
	wall_layers = [1, 5]
	make_noise = Alarm.noise_made.emit
	respawns = true


func watch(guard: Node, npc: Npc) -> void:
	npc.sight_from(func(target: Node) -> bool: return guard.seen_player == target)
	npc.state_from(func() -> int: return guard.state, guard.State)
	npc.cause_from(func() -> String: return guard.last_clue)
	npc.eye = guard.eyes
	npc.save = guard.save_data
	npc.restore = guard.load_data
