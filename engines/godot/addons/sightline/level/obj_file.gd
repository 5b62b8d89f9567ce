extends RefCounted
## Writes a level as OBJ: an object for each collider, a material for each layer, and a point for
## each marker.

const Colliders := preload("colliders.gd")
const Game := preload("../core/game.gd")
const FIRST_WORDS := "# A level for Sightline, from "


static func text(game: Game, level: Node, colliders: Array[Colliders.Collider]) -> String:
	var lines := PackedStringArray([FIRST_WORDS + level.scene_file_path])
	for collider in colliders:
		lines.append("o " + collider.name)
		for layer in collider.faces:
			lines.append("usemtl " + layer)
			_add_faces(lines, collider.faces[layer])
	var markers := level.find_children("*", "Marker2D" if game.is_2d else "Marker3D", true, false)
	markers = markers.filter(func(marker: Node) -> bool: return not _is_on_actor(game, marker))
	var counts: Dictionary[StringName, int] = {}
	for marker in markers:
		counts[marker.name] = counts.get(marker.name, 0) + 1
	for marker in markers:
		var base := marker.get_parent() if counts[marker.name] == 1 else level
		lines.append("o " + Colliders.name_of(base, marker))
		lines.append_array([_vertex(game.to_metres(marker.global_position)), "p -1"])
	return "\n".join(lines) + "\n"


static func _add_faces(lines: PackedStringArray, corners: PackedVector3Array) -> void:
	var numbers: Dictionary[Vector3, int] = {}
	for corner in corners:
		if corner not in numbers:
			numbers[corner] = numbers.size()
			lines.append(_vertex(corner))
	for first in range(0, corners.size(), 3):
		var face := "f"
		for corner in corners.slice(first, first + 3):
			face += " %d" % (numbers[corner] - numbers.size())
		lines.append(face)


static func _vertex(at: Vector3) -> String:
	return "v %.4f %.4f %.4f" % [at.x, at.y, at.z]


static func _is_on_actor(game: Game, node: Node) -> bool:
	return node != null and (game.is_actor(node) or _is_on_actor(game, node.get_parent()))
