extends SceneTree
## Has Godot write a glTF file, and prints where Godot itself puts each corner.


func _initialize() -> void:
	await process_frame
	var level := Node3D.new()
	root.add_child(level)
	var wing := _add(level, Node3D.new(), "Wing", Vector3(5, 1, -2), Vector3(0.2, 0.7, -0.1))
	var shape := BoxShape3D.new()
	shape.size = Vector3(1, 2, 3)
	var mesh := BoxMesh.new()
	mesh.size = shape.size
	var wall := _add(wing, MeshInstance3D.new(), "Wall", Vector3(1, 2, 3), Vector3(0, 0.4, 0))
	wall.mesh = mesh
	wall.scale = Vector3(-1, 2, 0.5)
	var body := _add(wing, StaticBody3D.new(), "Body", Vector3(-4, 0, 1), Vector3(0.3, 1, 0))
	var crate := _add(body, CollisionShape3D.new(), "Crate", Vector3(0, 1, 0), Vector3.ZERO)
	crate.shape = shape
	var spawn := _add(wing, Marker3D.new(), "Spawn", Vector3(2, 0, 7), Vector3.ZERO)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(level, state)
	document.write_to_filesystem(state, "res://level.glb")
	var places := {"Spawn": [_list(spawn.global_position)]}
	for node: Node3D in [wall, crate]:
		places[node.name] = Array(node.global_transform * mesh.get_faces()).map(_list)
	print(JSON.stringify(places))
	quit()


func _add(parent: Node, node: Node3D, called: String, at: Vector3, turn: Vector3) -> Node3D:
	node.name = called
	node.position = at
	node.rotation = turn
	parent.add_child(node)
	return node


func _list(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
