extends RefCounted
## Says which jobs the addon can play in this game.

const Adapter := preload("../adapter.gd")
const Errors := preload("../core/errors.gd")
const Game := preload("../core/game.gd")
const Puppet := preload("puppet.gd")
## What a policy says of its NPCs needs nothing from the addon: the game has it, or differs.
const ALWAYS_PLAYED: Array[String] = [
	"doors",
	"layers",
	"body_points",
	"several_sights",
	"lose_cone",
	"speed_gate",
	"interval",
	"delays",
	"samples",
	"meter",
	"touch",
	"alerts",
	"sight_shapes",
	"apex_range",
	"alertness",
	"scatter",
	"alert_channels",
	"early_alerts",
	"muffled_alerts",
	"windup",
]
const WALL_CLOCK := r"(?m)^[^#\n]*\b(Time\.get_(ticks_[mu]sec|unix_time_from_system))\b"


## Fails if the job is not for this game.
static func check_job(game: Game, job: Dictionary) -> void:
	if job.get("space") != game.space():
		Errors.fail("the job is in other axes; put 'space: %s' in sightline.yaml" % game.space())
	for actor: Dictionary in job.actors:
		if actor.archetype != null and actor.archetype not in game.npcs:
			var known := ", ".join(game.npcs.keys())
			Errors.fail("the adapter's `npcs` has no '%s', only: %s" % [actor.archetype, known])


## Fails if an NPC keeps time by a clock that a job does not move.
static func check_clocks(game: Game) -> void:
	if game.adapter.wall_clock != Adapter.WallClock.REFUSE:
		return
	var pattern := RegEx.create_from_string(WALL_CLOCK)
	for scene: PackedScene in game.npcs.values():
		var npc := scene.instantiate()
		for node: Node in [npc] + npc.find_children("*", "", true, false):
			var script: Script = node.get_script()
			while script:
				var found := pattern.search(script.source_code)
				if found:
					_refuse_clock(script, found)
				script = script.get_base_script()
		npc.free()


## The first line of the trace.
static func header(game: Game, job: Dictionary, observers: Array[Puppet]) -> Dictionary:
	var reports: Array = observers[0].npc.reports if observers else []
	var can_save := true
	var can_pitch := true
	for observer in observers:
		var npc := observer.npc
		if npc.reports.size() != reports.size() or not npc.reports.all(reports.has):
			Errors.fail("watch() must tell the same of every NPC: sight, state or both")
		if npc.save and npc.uses_signals:
			Errors.fail("a restored NPC need send no signal: use sight_from() or state_from()")
		can_save = can_save and npc.save.is_valid() and npc.restore.is_valid()
		can_pitch = can_pitch and npc.eye != null
	var can := {"scene": true, "save_load": can_save, "respawn": game.adapter.respawns}
	if job.get("scene") or game.adapter.empty_level:
		# A new actor would lack what the level set on the old one, and the level would lose it.
		can = {"scene": true}
	can["moving_objects"] = true
	var supports := can.keys().filter(func(feature: String) -> bool: return can[feature])
	can.merge({"hearing": game.adapter.make_noise.is_valid(), "pitch": can_pitch})
	var unsupported := []
	# Also what this job does not use, since `measure` plans its next ones by it.
	for feature: String in can.keys() + job.uses:
		if not can.get(feature, feature in ALWAYS_PLAYED) and feature not in unsupported:
			unsupported.append(feature)
	return {"reports": reports, "supports": supports, "unsupported": unsupported}


static func _refuse_clock(script: Script, found: RegExMatch) -> void:
	var line := script.source_code.left(found.get_end()).count("\n") + 1
	var advice := (
		"Count `delta` instead. Or set `wall_clock` in the adapter: WallClock.WAIT plays in real"
		+ " time, and WallClock.IGNORE is for when perception does not depend on it"
	)
	Errors.fail(
		(
			"%s:%d: %s() is the wall clock, and jobs run faster than that. %s"
			% [script.resource_path, line, found.get_string(1), advice]
		)
	)
