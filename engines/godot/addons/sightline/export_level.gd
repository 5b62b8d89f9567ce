extends "core/command.gd"
## Writes a scene's colliders, markers and navigation mesh as a level:
## godot --headless -s addons/sightline/export_level.gd -- SCENE FILE.obj [--all-layers]

const Colliders := preload("level/colliders.gd")
const Files := preload("core/files.gd")
const NavmeshFile := preload("level/navmesh_file.gd")
const ObjFile := preload("level/obj_file.gd")
const ALL_LAYERS := "--all-layers"


func run(game: Game, words: Array[String]) -> void:
	var mask := 0xffffffff if ALL_LAYERS in words else game.wall_mask
	words.erase(ALL_LAYERS)
	if words.size() != 2 or words[1].get_extension() != "obj":
		Errors.fail("end the command with: -- SCENE FILE.obj [%s]" % ALL_LAYERS)
		return
	var path := words[1]
	var navmesh_path := path.get_basename() + ".navmesh"
	var was_exported := (
		FileAccess.file_exists(path)
		and FileAccess.get_file_as_string(path).begins_with(ObjFile.FIRST_WORDS)
	)
	for output: String in [path, navmesh_path]:
		if FileAccess.file_exists(output) and not was_exported:
			Errors.fail("%s is there already, and is not from an export" % output)
	var scene := Game.load_scene(words[0], "the level")
	if Errors.first:
		return
	change_scene_to_packed(scene)
	await scene_changed
	await Colliders.settle(self)
	var colliders := Colliders.find(game, current_scene, mask)
	var navmesh := NavmeshFile.new(game, current_scene)
	if colliders.is_empty():
		Errors.fail("%s has no collider on the adapter's `wall_layers`" % words[0])
	if Errors.first:
		return
	Files.write(path, ObjFile.text(game, current_scene, colliders).to_utf8_buffer())
	if navmesh.triangles:
		Files.write(navmesh_path, navmesh.bytes())
	if Errors.first.is_empty():
		_print_level(path, navmesh_path if navmesh.triangles else "", colliders)


func _print_level(path: String, navmesh_path: String, colliders: Array[Colliders.Collider]) -> void:
	var layers := {}
	for collider in colliders:
		for layer in collider.faces:
			layers[layer] = {"material": layer}
	layers.erase("default")
	print("# Wrote %d colliders. In a scenario, with paths from its folder:" % colliders.size())
	print("level:\n  mesh:\n    file: ", JSON.stringify(path))
	if layers:
		print("    layers: ", JSON.stringify(layers))
	if navmesh_path:
		print("  navmesh: ", JSON.stringify(navmesh_path))
