extends RefCounted
## The team's adapter, checked, with its scenes loaded.

const Adapter := preload("../adapter.gd")
const Errors := preload("errors.gd")
const Pixels := preload("pixels.gd")
const LAYER_COUNT := 32

var adapter: Adapter
var player: PackedScene
var npcs: Dictionary[String, PackedScene] = {}
var is_2d := false
var pixels_per_metre := 1
var wall_mask := 0


func _init(path: String) -> void:
	if not ResourceLoader.exists(path):
		Errors.fail("there is no %s; `sightline init --godot` writes one" % path)
		return
	var script: Script = load(path)
	var made: Object = script.new() if script and script.can_instantiate() else null
	if made is not Adapter:
		Errors.fail("%s must extend res://addons/sightline/adapter.gd" % path)
		return
	adapter = made
	if adapter.npcs.is_empty():
		Errors.fail("%s names no scene in `npcs`" % path)
	player = load_scene(adapter.player, "`player` in " + path)
	for archetype in adapter.npcs:
		npcs[archetype] = load_scene(adapter.npcs[archetype], "`npcs` in " + path)
	for layer in adapter.wall_layers:
		if layer < 1 or layer > LAYER_COUNT:
			Errors.fail("`wall_layers` in %s: count layers from 1 to 32, not as a mask" % path)
			return
		wall_mask |= 1 << (layer - 1)
	if wall_mask == 0:
		Errors.fail("%s needs a layer in `wall_layers`" % path)
	if Errors.first.is_empty():
		_find_dimensions()
	if is_2d:
		pixels_per_metre = Pixels.read_scale()


static func load_scene(path: String, place: String) -> PackedScene:
	var scene := load(path) as PackedScene if ResourceLoader.exists(path) else null
	if not scene:
		Errors.fail("%s: there is no scene '%s' that loads" % [place, path])
	return scene


## The archetype of a node that is an instance of an NPC's scene; else empty.
func archetype_of(node: Node) -> String:
	for archetype in npcs:
		if npcs[archetype].resource_path == node.scene_file_path:
			return archetype
	return ""


func is_player(node: Node) -> bool:
	return node.scene_file_path == player.resource_path


func is_actor(node: Node) -> bool:
	return is_player(node) or not archetype_of(node).is_empty()


## A layer's name in the project's settings, or else "layer_N".
func layer_name(layer: int) -> String:
	var setting := "layer_names/%s_physics/layer_%d" % ["2d" if is_2d else "3d", layer]
	var named: String = ProjectSettings.get_setting(setting, "")
	return named if named else "layer_%d" % layer


## Of jobs and logs, as Sightline writes it.
func space() -> String:
	return "%dpx/m" % pixels_per_metre if is_2d else "godot"


## A node's position in metres. The screen's right is X, and its bottom is Z.
func to_metres(point: Variant) -> Vector3:
	return Vector3(point.x, 0, point.y) / pixels_per_metre if is_2d else point


func from_metres(point: Vector3) -> Variant:
	if is_2d:
		return Vector2(point.x, point.z) * pixels_per_metre
	return point


func _find_dimensions() -> void:
	for scene: PackedScene in [player] + npcs.values():
		var node := scene.instantiate()
		if scene == player:
			is_2d = node is Node2D
		if not (node is Node2D if is_2d else node is Node3D):
			var rule := "the roots of the player and the NPCs must be all Node3D or all Node2D"
			Errors.fail("%s: %s" % [scene.resource_path, rule])
		node.free()
