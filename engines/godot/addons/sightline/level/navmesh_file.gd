extends RefCounted
## Writes a scene's navigation regions as one Detour tile in an MSET file. Regions are joined where
## they share a whole edge.

const Errors := preload("../core/errors.gd")
const Game := preload("../core/game.gd")
const WELD := 0.001
const MOST_POLYGONS := 0x7fff
const MOST_VERTICES := 0xffff
const MOST_CORNERS := 6
const LINK_SIZE := 12
## Detour stores an agent's height, radius and climb. Only links between tiles would use them.
const AGENT: Array[float] = [1.5, 0.5, 0.25]

var triangles: Array[Vector3i] = []

var _numbers: Dictionary[Vector3, int] = {}
var _file := StreamPeerBuffer.new()


func _init(game: Game, level: Node) -> void:
	var type := "NavigationRegion2D" if game.is_2d else "NavigationRegion3D"
	for region: Node in [level] + level.find_children("*", type, true, false):
		if not region.is_class(type) or not region.enabled:
			continue
		var mesh: Resource = region.navigation_polygon if game.is_2d else region.navigation_mesh
		var vertices: Variant = region.global_transform * mesh.get_vertices() if mesh else []
		for index: int in mesh.get_polygon_count() if mesh else 0:
			var corners: Array[Vector3] = []
			for vertex: int in mesh.get_polygon(index):
				corners.append(game.to_metres(vertices[vertex]).snappedf(WELD))
			for last in range(2, corners.size()):
				_add_triangle(corners[0], corners[last - 1], corners[last])
	if triangles.size() > MOST_POLYGONS or _numbers.size() > MOST_VERTICES:
		Errors.fail("the navigation mesh has more than %d triangles" % MOST_POLYGONS)


func bytes() -> PackedByteArray:
	var vertices: Array[Vector3] = _numbers.keys()
	var bounds := AABB(vertices[0], Vector3.ZERO)
	for vertex in vertices:
		bounds = bounds.expand(vertex)
	var tile := _tile(vertices, bounds)
	_file.clear()
	_file.put_data("TESM".to_ascii_buffer())
	_put_integers([1, 1])  # The version, and the count of tiles.
	_put_points([bounds.position])
	_file.put_float(bounds.size.x)
	_file.put_float(bounds.size.z)
	var slots := nearest_po2(triangles.size())
	# The most tiles and polygons; then the tile's reference, whose salt of 1 lies above the slots.
	_put_integers([1, slots, slots, tile.size()])
	return _file.data_array + tile


func _add_triangle(a: Vector3, b: Vector3, c: Vector3) -> void:
	var upward := (b - a).cross(c - a).y
	if is_zero_approx(upward):
		return
	var numbers: Array[int] = []
	for corner: Vector3 in [a, b, c] if upward > 0 else [a, c, b]:
		numbers.append(_numbers.get_or_add(corner, _numbers.size()))
	triangles.append(Vector3i(numbers[0], numbers[1], numbers[2]))


func _tile(vertices: Array[Vector3], bounds: AABB) -> PackedByteArray:
	var count := triangles.size()
	_file.put_data("VAND".to_ascii_buffer())
	_put_integers([7, 0, 0, 0, 0])  # The version; the tile's column, row, layer and user id.
	# Polygons, vertices, links, detail meshes, their vertices and triangles, tree nodes, off-mesh
	# connections, and the first polygon of those.
	_put_integers([count, vertices.size(), 3 * count, count, 0, count, 0, 0, count])
	for size in AGENT:
		_file.put_float(size)
	_put_points([bounds.position, bounds.end])
	_file.put_float(1)  # The scale of the tree, of which there is none.
	_put_points(vertices)
	_put_polygons()
	var links := PackedByteArray()
	links.resize(3 * count * LINK_SIZE)
	_file.put_data(links)
	for index in count:
		_put_integers([0, index])
		_file.put_data([0, 1, 0, 0])  # No vertices of its own, and one triangle.
	for index in count:
		_file.put_data([0, 1, 2, 0b010101])  # All three sides are the polygon's.
	return _file.data_array


func _put_polygons() -> void:
	var owners: Dictionary[Vector2i, int] = {}
	for index in triangles.size():
		for side in 3:
			owners.get_or_add(_side(index, side), index)
	for index in triangles.size():
		_file.put_u32(0)
		for corner in MOST_CORNERS:
			_file.put_u16(triangles[index][corner] if corner < 3 else 0)
		for side in MOST_CORNERS:
			var ends := _side(index, side % 3)
			var is_linked := side < 3 and owners[ends] == index
			_file.put_u16(owners.get(Vector2i(ends.y, ends.x), -1) + 1 if is_linked else 0)
		_file.put_data([1, 0, 3, 0])  # Walkable, three corners, ground.


func _side(index: int, side: int) -> Vector2i:
	return Vector2i(triangles[index][side], triangles[index][(side + 1) % 3])


func _put_integers(values: Array[int]) -> void:
	for value in values:
		_file.put_32(value)


func _put_points(points: Array[Vector3]) -> void:
	for point in points:
		for axis in 3:
			_file.put_float(point[axis])
