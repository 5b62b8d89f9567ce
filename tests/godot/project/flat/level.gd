extends Node2D


func _ready() -> void:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(20, 20)
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	var square := [Vector2(-10, -10), Vector2(10, -10), Vector2(10, 10), Vector2(-10, 10)]
	tile.set_collision_polygon_points(0, 0, square)
	$Tiles.tile_set = tiles
	$Tiles.set_cell(Vector2i(3, -5), 0, Vector2i.ZERO)
