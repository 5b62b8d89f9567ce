extends RefCounted
## Collision shapes as triangles, in metres and anticlockwise from outside. A curved shape lies
## just inside the true one, so that it never hides more than it does in the game.

const Errors := preload("../core/errors.gd")
const Game := preload("../core/game.gd")
const ROUND_STEPS := 16
## How high a 2D game's walls are taken to be.
const WALL_HEIGHT := 3.0
## How far an endless plane is followed, in metres.
const PLANE_REACH := 500.0


static func of_3d(shape: RID, placement: Transform3D, owner_name: String) -> PackedVector3Array:
	var corners := placement * _clockwise_faces(shape, owner_name)
	if placement.basis.determinant() > 0:
		corners.reverse()
	return corners


## The shape's outline, raised into walls.
static func of_2d(
	game: Game, shape: RID, placement: Transform2D, owner_name: String
) -> PackedVector3Array:
	var ends := placement * _segments(shape, owner_name)
	var corners := PackedVector3Array()
	var up := Vector3.UP * WALL_HEIGHT
	for first in range(0, ends.size(), 2):
		var from := game.to_metres(ends[first])
		var to := game.to_metres(ends[first + 1])
		corners.append_array([from, to + up, to, from, from + up, to + up])
	return corners


static func _clockwise_faces(shape: RID, owner_name: String) -> PackedVector3Array:
	var data: Variant = PhysicsServer3D.shape_get_data(shape)
	var mesh: Mesh
	match PhysicsServer3D.shape_get_type(shape):
		PhysicsServer3D.SHAPE_CONCAVE_POLYGON:
			return data.faces
		PhysicsServer3D.SHAPE_HEIGHTMAP:
			return _height_map(data)
		PhysicsServer3D.SHAPE_WORLD_BOUNDARY:
			mesh = PlaneMesh.new()
			mesh.size = Vector2.ONE * 2 * PLANE_REACH
			var tilt := Quaternion(Vector3.UP, data.normal.normalized())
			return Transform3D(tilt, data.get_center()) * mesh.get_faces()
		PhysicsServer3D.SHAPE_CONVEX_POLYGON:
			var hull := ConvexPolygonShape3D.new()
			hull.points = data
			mesh = hull.get_debug_mesh()
		PhysicsServer3D.SHAPE_BOX:
			mesh = BoxMesh.new()
			mesh.size = data * 2
		PhysicsServer3D.SHAPE_SPHERE:
			mesh = _round(SphereMesh.new(), {"radius": data, "height": data * 2, "rings": 7})
		PhysicsServer3D.SHAPE_CAPSULE:
			var sizes := {"radius": data.radius, "height": data.height, "rings": 3}
			mesh = _round(CapsuleMesh.new(), sizes)
		PhysicsServer3D.SHAPE_CYLINDER:
			var sizes := {"top_radius": data.radius, "bottom_radius": data.radius, "rings": 0}
			mesh = _round(CylinderMesh.new(), sizes.merged({"height": data.height}))
		_:
			Errors.fail("%s has a kind of shape that cannot be exported" % owner_name)
	return mesh.get_faces() if mesh else PackedVector3Array()


static func _round(mesh: Mesh, sizes: Dictionary) -> Mesh:
	mesh.radial_segments = ROUND_STEPS
	for property: String in sizes:
		mesh.set(property, sizes[property])
	return mesh


static func _height_map(data: Dictionary) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var middle := Vector3(data.width - 1, 0, data.depth - 1) / 2
	var steps: Array[Vector2i] = [
		Vector2i(0, 0),
		Vector2i(1, 0),
		Vector2i(0, 1),
		Vector2i(1, 0),
		Vector2i(1, 1),
		Vector2i(0, 1)
	]
	for row: int in data.depth - 1:
		for column: int in data.width - 1:
			for step in steps:
				var cell := Vector2i(column, row) + step
				var height: float = data.heights[cell.y * data.width + cell.x]
				corners.append(Vector3(cell.x, height, cell.y) - middle)
	return corners


static func _segments(shape: RID, owner_name: String) -> PackedVector2Array:
	var data: Variant = PhysicsServer2D.shape_get_data(shape)
	var outline := PackedVector2Array()
	match PhysicsServer2D.shape_get_type(shape):
		PhysicsServer2D.SHAPE_CONCAVE_POLYGON:
			return data
		PhysicsServer2D.SHAPE_SEGMENT:
			return [data.position, data.size]
		PhysicsServer2D.SHAPE_WORLD_BOUNDARY:
			# It is the edge of the world, with nobody behind it.
			pass
		PhysicsServer2D.SHAPE_CONVEX_POLYGON:
			outline = data
		PhysicsServer2D.SHAPE_RECTANGLE:
			outline = [data, data * Vector2(-1, 1), -data, data * Vector2(1, -1)]
		PhysicsServer2D.SHAPE_CIRCLE:
			outline = _capsule(data, 0)
		PhysicsServer2D.SHAPE_CAPSULE:
			outline = _capsule(data.y, data.x / 2 - data.y)
		_:
			Errors.fail("%s has a kind of shape that cannot be exported" % owner_name)
	var ends := PackedVector2Array()
	for index in outline.size():
		ends.append_array([outline[index - 1], outline[index]])
	return ends


static func _capsule(radius: float, half_length: float) -> PackedVector2Array:
	var outline := PackedVector2Array()
	for step in ROUND_STEPS:
		var out := Vector2.from_angle(TAU * (step + 0.5) / ROUND_STEPS)
		outline.append(out * radius + Vector2(0, signf(out.y) * half_length))
	return outline
