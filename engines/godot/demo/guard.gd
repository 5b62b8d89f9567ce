extends CharacterBody3D

signal player_spotted(player: Node3D)
signal player_lost(player: Node3D)
signal state_changed(state: State)

enum State { PATROL, SUSPICIOUS, ALERT, SEARCH }

@export var field_of_view := 100.0
@export var hearing_range := 8.0
@export var time_to_alert := 1.0
@export var time_to_calm := 4.0
@export var speed := 1.5
@export var waypoints: Array[Marker3D] = []

var state := State.PATROL:
	set(value):
		if state != value:
			state = value
			state_changed.emit(state)
var suspicion := 0.0
var seen_player: Node3D
var last_clue := "sight"

var _waypoint := 0

@onready var eyes: Marker3D = $Eyes
@onready var sight_area: Area3D = $SightArea
@onready var ray: RayCast3D = $Eyes/Ray
@onready var calm_timer: Timer = $CalmTimer


func _ready() -> void:
	Alarm.noise_made.connect(_on_noise_made)
	if Faults.has("door_mask"):
		ray.set_collision_mask_value(5, false)


func _physics_process(delta: float) -> void:
	_look()
	_walk(delta)


func _process(delta: float) -> void:
	if not seen_player or state == State.ALERT:
		return
	suspicion += (1.0 / 60 if Faults.has("frame_count") else delta) / time_to_alert
	if suspicion >= 1:
		Alarm.times_spotted += 1
		state = State.ALERT


func save_data() -> Dictionary:
	var data := {"state": state, "suspicion": suspicion, "calm": calm_timer.time_left}
	if Faults.has("forgets_save"):
		data.erase("state")
	return data.merged({"clue": last_clue})


func load_data(data: Dictionary) -> void:
	last_clue = data.clue
	suspicion = data.suspicion
	state = data.get("state", State.PATROL)
	if state != State.PATROL:
		calm_timer.start(data.calm if data.calm > 0 else time_to_calm)


func _look() -> void:
	var found: Node3D = null
	for body in sight_area.get_overlapping_bodies():
		if _can_see(body):
			found = body
	if found and not seen_player:
		last_clue = "sight"
		calm_timer.stop()
		player_spotted.emit(found)
		if state == State.PATROL:
			state = State.SUSPICIOUS
		elif state == State.SEARCH:
			state = State.ALERT
	elif seen_player and not found:
		player_lost.emit(seen_player)
		calm_timer.start(time_to_calm)
	if state == State.ALERT and not found and calm_timer.time_left < time_to_calm - 1:
		state = State.SEARCH
	seen_player = found


func _can_see(body: Node3D) -> bool:
	var chest := body.global_position + Vector3.UP * 0.4
	var forward := -(eyes.basis.z if Faults.has("local_cone") else eyes.global_basis.z)
	if rad_to_deg(forward.angle_to(chest - eyes.global_position)) > field_of_view / 2:
		return false
	if Faults.has("no_recheck") and body == seen_player:
		return true
	ray.target_position = ray.to_local(chest)
	ray.force_raycast_update()
	return not ray.is_colliding()


func _walk(delta: float) -> void:
	var way := Vector3.ZERO
	if seen_player:
		way = seen_player.global_position - global_position
	elif state == State.PATROL and waypoints:
		way = waypoints[_waypoint].global_position - global_position
	way.y = 0
	if way.length() > 0.2:
		rotation.y = rotate_toward(rotation.y, atan2(-way.x, -way.z), 3 * delta)
	elif state == State.PATROL and waypoints:
		_waypoint = (_waypoint + 1) % waypoints.size()
	var pace := way.normalized() * speed if state == State.PATROL else Vector3.ZERO
	velocity = Vector3(pace.x, velocity.y, pace.z) + get_gravity() * delta
	move_and_slide()


func _on_noise_made(at: Vector3, loudness: float) -> void:
	if state == State.PATROL and global_position.distance_to(at) <= hearing_range * loudness:
		last_clue = "noise"
		state = State.SUSPICIOUS
		calm_timer.start(time_to_calm)


func _on_calm_timer_timeout() -> void:
	suspicion = 0
	state = State.PATROL
