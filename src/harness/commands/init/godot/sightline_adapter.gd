extends "res://addons/sightline/adapter.gd"


func _init() -> void:
	npcs = {"guard": "res://guard.tscn"}
	player = "res://player.tscn"
	wall_layers = [1]  # The collision layers that block sight.


# Use the signals or the variables that your guard has. See addons/sightline/npc.gd.
func watch(guard: Node, npc: Npc) -> void:
	npc.sight_from_signals(guard.player_spotted, guard.player_lost)
	# npc.sight_from(func() -> bool: return guard.can_see_player)
	# npc.state_from_signal(guard.state_changed, guard.State)
