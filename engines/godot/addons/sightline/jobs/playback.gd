extends RefCounted
## Plays one job, a frame of the job in each frame of the engine.

const Adapter := preload("../adapter.gd")
const Errors := preload("../core/errors.gd")
const Features := preload("features.gd")
const Game := preload("../core/game.gd")
const Hook := preload("hook.gd")
const Puppet := preload("puppet.gd")
const Trace := preload("trace.gd")
const World := preload("world.gd")
## A job's times are rounded up to the nanosecond.
const ROUNDING := 1e-8

var _game: Game
var _job: Dictionary
var _world: World
var _trace := Trace.new()
var _next: Dictionary[String, int] = {"doors": 0, "noises": 0, "changes": 0, "ticks": 1}
var _moving: Array[Puppet] = []
var _next_cue := 0.0
var _steps := 0


func _init(game: Game, job: Dictionary, scene: PackedScene) -> void:
	_game = game
	_job = job
	_world = World.new(game, job, scene)
	_world.npc_watched.connect(_follow)


## The hooks come just before and just after the game's own nodes.
func play(trace_path: String, before: Hook, after: Hook) -> void:
	_move_doors()
	_world.walls.move(_job.frames[0])
	_world.enter(after.get_tree())
	if Errors.first:
		return
	var header := Features.header(_game, _job, _world.observers)
	var is_playable: bool = not _job.uses.any(header.unsupported.has)
	if is_playable:
		before.stepped.connect(_begin_step)
		before.processed.connect(_world.hold)
		after.stepped.connect(_end_step)
		await _play_frames(after)
		before.stepped.disconnect(_begin_step)
		before.processed.disconnect(_world.hold)
		after.stepped.disconnect(_end_step)
	if Errors.first.is_empty():
		_trace.write(trace_path, header, _job.frames[-1].t)


func _play_frames(after: Hook) -> void:
	var started := Time.get_ticks_usec()
	var waits := _game.adapter.wall_clock == Adapter.WallClock.WAIT
	var follows_frames: bool = _job.poses == "frame"
	_run_script()
	_world.poll()
	for frame: Dictionary in _job.frames.slice(1):
		if follows_frames and (frame.poses or _moving):
			_move(frame.poses, frame.t - _trace.now)
		if follows_frames:
			_world.walls.move(frame)
		_trace.now = frame.t
		if _trace.now + ROUNDING >= _next_cue:
			_run_script()
		if waits:
			OS.delay_usec(maxi(0, started + int(frame.t * 1e6) - Time.get_ticks_usec()))
		await after.processed
		_end_step()
		if Errors.first:
			return


func _begin_step() -> void:
	_steps += 1
	if _job.poses == "tick":
		for tick: Dictionary in _due("ticks", float(_steps) / Engine.physics_ticks_per_second):
			_move(tick.poses, _job.ticks[1].t)
			_world.walls.move(tick)
	_world.hold()


func _end_step() -> void:
	_world.hold()
	if Errors.first.is_empty():
		_world.poll()


func _move(poses: Array, seconds: float) -> void:
	for puppet in _moving:
		puppet.stand_still()
	_moving.clear()
	for pose: Array in poses:
		var puppet := _world.puppets[pose[0]]
		puppet.move_to(pose.slice(1), seconds)
		puppet.hold()
		_moving.append(puppet)


# The entries of one of the job's lists whose time has come, once each.
func _due(list: String, time: float) -> Array:
	var entries: Array = _job[list]
	var first := _next[list]
	while _next[list] < entries.size() and entries[_next[list]].t <= time + ROUNDING:
		_next[list] += 1
	return entries.slice(first, _next[list]) if _next[list] > first else []


func _move_doors() -> void:
	for door: Dictionary in _due("doors", _trace.now):
		_world.walls.set_present(door.object, door.present)


func _run_script() -> void:
	_move_doors()
	for change: Dictionary in _due("changes", _trace.now):
		match change.change:
			"respawn":
				_world.replace([int(change.actor)])
			"save_load":
				_world.save_and_load()
			_:
				Errors.fail("the addon cannot play a change of '%s'" % change.change)
		_restate()
	for noise: Dictionary in _due("noises", _trace.now):
		var at: Array = noise.at if noise.at else _world.puppets[noise.source].pose
		var place: Variant = _game.from_metres(Vector3(at[0], at[1], at[2]))
		_game.adapter.make_noise.call(place, noise.loudness)
	_next_cue = INF
	for list: String in ["doors", "changes", "noises"]:
		if _next[list] < _job[list].size():
			_next_cue = minf(_next_cue, _job[list][_next[list]].t)


func _follow(observer: Puppet) -> void:
	# Not the puppet itself, which would then keep itself alive.
	observer.npc.sight_changed.connect(_on_change.bind(observer.name, _trace.add_sight))
	observer.npc.state_changed.connect(_on_change.bind(observer.name, _trace.add_state))


func _on_change(target: Node, value: Variant, observer: String, add: Callable) -> void:
	var cause := ""
	var target_name := ""
	for puppet in _world.puppets:
		if puppet.name == observer:
			cause = puppet.npc.cause_of(target)
		if is_same(puppet.node, target):
			target_name = puppet.name
	if target_name:
		add.call(observer, target_name, value, cause)


# A new node has told nothing yet, so what was said of the old one no longer holds.
func _restate() -> void:
	_world.poll()
	for observer in _world.observers:
		var npc := observer.npc
		for target in npc.targets:
			_on_change(target, npc.sees(target), observer.name, _trace.add_sight)
			_on_change(target, npc.state_of(target), observer.name, _trace.add_state)
