extends RefCounted
## Tells Sightline about your game. Extend this in res://sightline_adapter.gd.

## What to do about an NPC whose scripts read the wall clock, which a job outruns.
enum WallClock { REFUSE, WAIT, IGNORE }

const Npc := preload("npc.gd")

## The scene of each kind of NPC, by the name that scenarios give as `archetype`.
var npcs: Dictionary[String, String] = {}
## The scene of whoever the NPCs look for.
var player := ""
## A level without walls, if your actors cannot do without their surroundings, such as a HUD.
var empty_level := ""
## The collision layers that block sight, counted from 1 as in the inspector.
var wall_layers: Array[int] = [1]
## Where an NPC looks while it is not rotated.
var forward_3d := Vector3.FORWARD
var forward_2d := Vector2.RIGHT
## Makes a noise as your game does: func(at, loudness), with a global Vector3 or Vector2.
var make_noise: Callable
## Whether your game replaces a player or an NPC without loading the scene again.
var respawns := false
var wall_clock := WallClock.REFUSE


## Says how to tell what an NPC perceives. Called once the NPC is ready.
func watch(_node: Node, _npc: Npc) -> void:
	pass


## Sets what an NPC needs before it is ready, such as an exported reference to the player.
func prepare(_node: Node, _player: Node) -> void:
	pass
