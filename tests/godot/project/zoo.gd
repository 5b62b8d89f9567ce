extends Node3D
## One of each kind of collider, in a row along Z, 4 m apart. Each is 1 m wide at a height of 1.7 m.


func _ready() -> void:
	var box := BoxShape3D.new()
	box.size = Vector3(1, 4, 1)
	var cylinder := CylinderShape3D.new()
	cylinder.height = 4
	var capsule := CapsuleShape3D.new()
	capsule.height = 4
	var sheet := ConcavePolygonShape3D.new()
	sheet.set_faces([Vector3(0, -1, 1), Vector3(0, -1, -1), Vector3(0, 1, 0)])
	var mesh := BoxMesh.new()
	mesh.size = box.size
	var shapes := {
		"Box": box,
		"Sphere": SphereShape3D.new(),
		"Cylinder": cylinder,
		"Capsule": capsule,
		"Hull": mesh.create_convex_shape(),
		"Sheet": sheet,
	}
	for kind: String in shapes:
		_place(_body(shapes[kind]), kind)
	var csg := CSGBox3D.new()
	csg.size = Vector3(1, 4, 2)
	csg.use_collision = true
	var cut := CSGBox3D.new()
	cut.operation = CSGShape3D.OPERATION_SUBTRACTION
	cut.size = Vector3(2, 5, 1)
	cut.position.z = 1
	csg.add_child(cut)
	_place(csg, "CSG")
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [box, Transform3D(Basis(), -Vector3.ONE)])
	grid.set_cell_item(Vector3i.ZERO, 0)
	_place(grid, "Grid Map")
	_place(_body(box), "Pane").collision_layer = 8
	_place(_body(box), "Off").get_child(0).disabled = true
	var hill := HeightMapShape3D.new()
	hill.map_data = [0, 0, 0, 1]
	_place(_body(hill), "Hill")


func _body(shape: Shape3D) -> Node3D:
	var body := StaticBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = shape
	return body


func _place(node: Node3D, kind: String) -> Node3D:
	node.name = kind
	node.position = Vector3(3, 1.7, 4 * $Row.get_child_count())
	$Row.add_child(node)
	return node
