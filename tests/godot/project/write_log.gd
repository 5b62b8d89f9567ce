extends SceneTree
## Logs one pose in each way that Godot prints it, and prints the point 5 m ahead.


func _initialize() -> void:
	var node := Node3D.new()
	node.position = Vector3(1, 2, 3)
	node.rotation_degrees = Vector3(20, 130, 0)
	var turns := {
		"rotation_degrees": node.rotation_degrees,
		"quaternion": node.quaternion,
		"forward": -node.basis.z,
	}
	for column: String in turns:
		var file := FileAccess.open("res://%s.csv" % column, FileAccess.WRITE)
		file.store_csv_line(["t", "position", column])
		file.store_csv_line(["0", str(node.position), str(turns[column])])
	var ahead := node.transform * (Vector3.FORWARD * 5)
	print([ahead.x, ahead.y, ahead.z])
	node.free()
	quit()
