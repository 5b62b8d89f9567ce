extends RefCounted
## A 2D game's jobs and logs are in pixels. The addon works in Godot's 3D axes and in metres.

const Errors := preload("errors.gd")
const PROJECT_FILE := "sightline.yaml"
const SPACE := r"(?m)^\x{feff}?space:\s*[\x22']?([1-9]\d*) ?px/m[\x22']?\s*(#.*)?$"


## The pixels in a metre, from the nearest project file.
static func read_scale() -> int:
	var folder := ProjectSettings.globalize_path("res://").simplify_path()
	while not FileAccess.file_exists(folder.path_join(PROJECT_FILE)):
		if folder == folder.get_base_dir():
			break
		folder = folder.get_base_dir()
	var text := FileAccess.get_file_as_string(folder.path_join(PROJECT_FILE))
	var found := RegEx.create_from_string(SPACE).search(text)
	if not found:
		Errors.fail("a 2D game needs its scale in %s, as in 'space: 32px/m'" % PROJECT_FILE)
	return found.get_string(1).to_int() if found else 1


## Converts all that the addon reads of a job.
static func convert_job(job: Dictionary, scale: int) -> void:
	for vertex: Array in job.vertices:
		_convert_point(vertex, 0, scale)
	for object: Dictionary in job.objects:
		if object.has("hinge"):
			_convert_point(object.hinge, 0, scale)
	for noise: Dictionary in job.noises:
		if noise.at:
			_convert_point(noise.at, 0, scale)
	for step: Dictionary in job.ticks + job.frames:
		for pose: Array in step.poses:
			_convert_point(pose, 1, scale)
			pose[4] = -90 - pose[4]
		for move: Array in step.get("moves", []):
			_convert_point(move, 1, scale)
			move[4] = -move[4]


static func _convert_point(numbers: Array, first: int, scale: int) -> void:
	var down: float = numbers[first + 1]
	numbers[first] /= scale
	numbers[first + 1] = numbers[first + 2] / scale
	numbers[first + 2] = down / scale
