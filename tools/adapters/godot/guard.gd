# One guard's watch on one target, as a Godot game would write it: distance, angle, a physics ray,
# a meter, and counters for the delays. It knows nothing of the clock that calls it.
extends Reference

var game  # The adapter. A type here would make the two scripts load each other.
var guard: Spatial
var target: Spatial
var guard_spec: Dictionary
var target_spec: Dictionary
var tuning: Dictionary

var state := "unknown"
var sees := false
var last_known := Vector3()
var step := 0
var meter := 0.0  # In the unit of meter_value.
var unseen_for := 0
var acquiring_for := 0
var releasing_for := 0
var remembered_from := 0


func _init(adapter, guard_index: int, target_index: int) -> void:
	game = adapter
	guard = game.actors[guard_index]
	target = game.actors[target_index]
	guard_spec = game.job.actors[guard_index]
	target_spec = game.job.actors[target_index]
	tuning = game.job.policy.archetypes[guard_spec.archetype]


func think(time: float) -> void:
	if tuning.sight.empty():
		return
	var sight: Dictionary = tuning.sight.values()[0]
	if step % int(max(1, steps_in(sight.interval))) == 0:
		if can_see(sight) != sees:
			sees = not sees
			report({t = time, event = "sight", visible = sees})
		if sees:
			last_known = target.translation
			remembered_from = step
	fill_meter(sight)
	var next := next_state()
	if next != state:
		state = next
		var line := {t = time, event = "state", to = state}
		if state == "lost":
			remembered_from = step
		if state == "forgotten":
			meter = 0
		else:
			line.last_known = {at = [last_known.x, last_known.y, last_known.z]}
		report(line)
	step += 1


func can_see(sight: Dictionary) -> bool:
	var is_wide: bool = sees if sight.lose_while == "seen" else state == "detected"
	var reach: float = sight.lose_range if is_wide else sight["range"]
	var half_angle := deg2rad((sight.lose_fov if is_wide else sight.fov) / 2)
	var eye: Vector3 = guard.translation + Vector3.UP * guard_spec.body.eye
	var in_view := 0
	for offset in target_spec.body.points:
		var local := Vector3(offset[2], offset[1], -offset[0])
		var point := target.translation + local.rotated(Vector3.UP, target.rotation.y)
		if (eye.distance_to(point) <= reach
				and (-guard.transform.basis.z).angle_to(point - eye) <= half_angle
				and (sight.los == "none" or is_clear(eye, point, sight.ignores))):
			in_view += 1
	return in_view >= min(sight.min_points, target_spec.body.points.size())


func is_clear(from: Vector3, to: Vector3, ignored_layers: Array) -> bool:
	var excluded := []
	for obstacle in game.obstacles:
		if obstacle.get_meta("layer") in ignored_layers:
			excluded.append(obstacle)
	return guard.get_world().direct_space_state.intersect_ray(from, to, excluded).empty()


func fill_meter(sight: Dictionary) -> void:
	var rate: float = game.job.policy.tick_rate
	unseen_for = 0 if sees else unseen_for + 1
	if sees:
		meter = min(meter + meter_value(sight.gain) / rate, meter_value(100))
	elif unseen_for > steps_in(tuning.meter.decay_delay):
		meter = max(meter - meter_value(tuning.meter.decay) / rate, 0)


func next_state() -> String:
	var acquire: Dictionary = tuning.reacquire if state == "lost" else tuning.acquire
	var is_high := meter >= meter_value(acquire.threshold)
	var is_low := meter <= meter_value(tuning.release.threshold)
	acquiring_for = acquiring_for + 1 if sees and is_high else 0
	releasing_for = releasing_for + 1 if not sees and is_low else 0
	if state == "detected":
		return "lost" if releasing_for > steps_in(tuning.release.delay) else state
	if acquiring_for > steps_in(acquire.delay):
		return "detected"
	if sees:
		var suspects := state != "lost" and meter >= meter_value(tuning.meter.suspicious)
		return "suspicious" if suspects else state
	if state in tuning.memory and step - remembered_from >= steps_in(tuning.memory[state]):
		return "forgotten"
	return state


# Takes points, or "instant". In this unit a step adds a whole number, so that no error builds up.
func meter_value(points) -> float:
	return INF if points is String else round(points * 1000) * game.job.policy.tick_rate


# A span is seconds, or "never". In floats 0.07 * 100 is a hair above 7, and must not round up to 8.
func steps_in(span) -> float:
	return INF if span is String else ceil(span * game.job.policy.tick_rate - 1e-6)


func report(line: Dictionary) -> void:
	line.observer = guard_spec.name
	line.target = target_spec.name
	game.write(line)
