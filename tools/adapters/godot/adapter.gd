# Plays a Sightline job in Godot 3. Start fixed_tick.gd or reset_timer.gd, which add the clock.
extends SceneTree

const Guard = preload("guard.gd")
const SUPPORTED = ["doors", "layers", "pitch", "body_points", "lose_cone", "interval", "delays",
	"meter"]

var job: Dictionary
var trace := File.new()
var actors := []
var obstacles := []
var guards := []
var next_door := 0


func _initialize() -> void:
	var arguments := OS.get_cmdline_args()
	var file := File.new()
	if file.open(arguments[-2], File.READ) != OK or trace.open(arguments[-1], File.WRITE) != OK:
		printerr("the last two arguments must be the job and the trace")
		return
	job = parse_json(file.get_as_text())
	for object in job.objects:
		obstacles.append(add_obstacle(object))
	for actor in job.actors:
		actors.append(Spatial.new())
		root.add_child(actors[-1])
	for index in actors.size():
		if job.actors[index].archetype == null:
			continue
		for target in job.actors[index].targets:
			guards.append(Guard.new(self, index, int(target)))


# Rays work only in a physics step, so the first one plays all the frames. It ends the program even
# if a script error cuts the playing short.
func _iteration(_delta: float) -> bool:
	quit()
	if trace.is_open():
		play()
	return true


func play() -> void:
	var unsupported := []
	for feature in job.uses:
		if not feature in SUPPORTED:
			unsupported.append(feature)
	write({format = "sightline-game-trace", version = 1, reports = ["sight", "state", "last_known"],
		unsupported = unsupported})
	var last_time := 0.0
	for frame in job.frames:
		play_frame(frame, frame.t - last_time)
		last_time = frame.t
	write({event = "end", t = last_time})
	trace.close()


func play_frame(_frame: Dictionary, _delta: float) -> void:
	pass


func add_obstacle(object: Dictionary) -> StaticBody:
	var faces := PoolVector3Array()
	for triangle in object.triangles:
		for corner in triangle:
			var vertex: Array = job.vertices[corner]
			faces.append(Vector3(vertex[0], vertex[1], vertex[2]))
	var shape := ConcavePolygonShape.new()
	shape.set_faces(faces)
	var body := StaticBody.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	body.set_meta("layer", object.layer)
	root.add_child(body)
	return body


func move(poses: Array) -> void:
	for pose in poses:
		# Godot looks along -Z and turns left; the job looks along +X and turns right.
		actors[pose[0]].translation = Vector3(pose[1], pose[2], pose[3])
		actors[pose[0]].rotation_degrees = Vector3(pose[5], -90 - pose[4], 0)


func think(time: float) -> void:
	while next_door < job.doors.size() and job.doors[next_door].t <= time:
		var door: Dictionary = job.doors[next_door]
		obstacles[door.object].collision_layer = int(door.present)
		next_door += 1
	for guard in guards:
		guard.think(time)


func write(line: Dictionary) -> void:
	trace.store_line(to_json(line))
