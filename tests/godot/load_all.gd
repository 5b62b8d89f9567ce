extends SceneTree
## Loads every script, so that Godot checks each.


func _initialize() -> void:
	_load_all("res://")
	quit()


func _load_all(folder: String) -> void:
	for file in ResourceLoader.list_directory(folder):
		if file.ends_with("/"):
			_load_all(folder + file)
		elif file.ends_with(".gd"):
			print(load(folder + file).resource_path)
