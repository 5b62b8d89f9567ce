extends "core/command.gd"
## Plays Sightline's jobs:
## godot --headless --fixed-fps {fps} -s addons/sightline/play.gd -- {jobs}

const Features := preload("jobs/features.gd")
const Hook := preload("jobs/hook.gd")
const Pixels := preload("core/pixels.gd")
const Playback := preload("jobs/playback.gd")
const Snapshot := preload("jobs/snapshot.gd")
const FAR_PRIORITY := 1_000_000
## The engine smooths its frame times, and takes this many seconds to settle.
const WARM_UP := 3
## Between jobs, time runs this much faster, so that no `await` on a timer outlives its job.
const FAST_FORWARD := 1e5

var _before := Hook.new(-FAR_PRIORITY)
var _after := Hook.new(FAR_PRIORITY)
var _snapshot := Snapshot.new()
var _tweens: Array[Tween]


func run(game: Game, words: Array[String]) -> void:
	root.add_child(_before)
	root.add_child(_after)
	var entries := _entries(words)
	Features.check_clocks(game)
	_tweens = get_processed_tweens()
	Errors.ignoring = true
	_snapshot.remember([root, game.adapter, game.player, game.npcs])
	_snapshot.remember_statics("res://")
	Errors.ignoring = false
	for entry: Dictionary in entries:
		if Errors.first.is_empty():
			await _play(game, entry.job, entry.trace)
	_clear()


func _entries(words: Array[String]) -> Array:
	if words.size() == 2:
		return [{"job": words[0], "trace": words[1]}]
	if words.size() != 1 or not FileAccess.file_exists(words[0]):
		Errors.fail("end the command with '-- {jobs}', or with '-- {job} {trace}'")
		return []
	var lines := Array(FileAccess.get_file_as_string(words[0]).split("\n", false))
	var entries := lines.map(JSON.parse_string)
	for entry: Variant in entries:
		if entry is not Dictionary or not entry.has_all(["job", "trace"]):
			Errors.fail("%s is not a list of jobs; a single job needs its trace too" % words[0])
			return []
	return entries


func _play(game: Game, job_path: String, trace_path: String) -> void:
	var job: Variant = JSON.parse_string(FileAccess.get_file_as_string(job_path))
	if job is not Dictionary or job.get("format") != "sightline-job" or job.version != 1:
		Errors.fail("%s is not a job of version 1" % job_path)
		return
	Features.check_job(game, job)
	var level: String = job.scene if job.get("scene") else game.adapter.empty_level
	var scene := Game.load_scene(level, job.scenario) if level else null
	var fps := str(job.fps).to_int()
	if fps == 0:
		Errors.fail("Godot plays only whole frame rates, and this job's is %s" % job.fps)
	if Errors.first:
		return
	if game.is_2d:
		Pixels.convert_job(job, game.pixels_per_metre)
	await _reset(fps, job.seed, scene)
	if absf(_after.get_process_delta_time() * fps / FAST_FORWARD - 1) > 0.001:
		Errors.fail("this job is for %d fps; put '--fixed-fps {fps}' in the command" % fps)
		return
	await Playback.new(game, job, scene).play(trace_path, _before, _after)


func _clear() -> void:
	Errors.ignoring = true
	_snapshot.free_new_nodes()
	for tween in get_processed_tweens():
		if tween not in _tweens:
			tween.kill()


# Every job starts on a whole second, and so with the physics step in the same phase.
func _reset(fps: int, random_seed: int, scene: PackedScene) -> void:
	_clear()
	_snapshot.remember(scene)
	var modes: Dictionary[Node, int] = {}
	for node in root.get_children():
		if node is not Hook:
			modes[node] = node.process_mode
			node.process_mode = Node.PROCESS_MODE_DISABLED
	paused = false
	Engine.time_scale = FAST_FORWARD
	var now := Engine.get_process_frames()
	var start := maxi(WARM_UP, ceili((now + 2.0) / fps + 0.25)) * fps
	while Engine.get_process_frames() < start - 1:
		await _after.processed
	Engine.time_scale = 1
	_clear()
	for node in modes:
		node.process_mode = modes[node] as Node.ProcessMode
	_snapshot.restore(random_seed)
	Errors.ignoring = false
