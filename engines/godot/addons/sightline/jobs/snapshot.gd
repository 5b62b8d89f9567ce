extends RefCounted
## Remembers what outlives a scene, and puts it back: autoloads, static variables and shared
## resources. Autoloads cannot be made anew, since scripts are compiled against the first ones.

var _variables: Dictionary[int, Dictionary] = {}
var _connections: Dictionary[Signal, Array] = {}
var _timers: Dictionary[int, float] = {}
var _generators: Array[RandomNumberGenerator] = []
# Held, since a resource that was freed and loaded again would not be recognised.
var _kept: Array[Variant] = []


## Takes in a value and all that it refers to, unless it is known already.
func remember(value: Variant) -> void:
	var next := _kept.size()
	_find_objects(value)
	while next < _kept.size():
		_remember_object(_kept[next])
		next += 1


## Loads the scripts that have static variables, since a game may not do so until it is playing.
func remember_statics(folder: String) -> void:
	var own_folder: String = get_script().resource_path.get_base_dir().get_base_dir()
	if folder == own_folder or FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.ends_with(".gd") and "static var" in FileAccess.get_file_as_string(path):
			remember(load(path))
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			remember_statics(folder.path_join(child))


## Frees the nodes that were added to those that are remembered.
func free_new_nodes() -> void:
	for id in _variables:
		var node := instance_from_id(id) as Node
		for child: Variant in node.get_children() if node else []:
			if is_instance_valid(child) and child.get_instance_id() not in _variables:
				child.free()


func restore(random_seed: int) -> void:
	for source in _connections:
		for link: Dictionary in source.get_connections() if source.get_object() else []:
			if link not in _connections[source]:
				source.disconnect(link.callable)
	for id in _variables:
		var object := instance_from_id(id)
		for property: String in _variables[id] if object else {}:
			var then: Variant = _variables[id][property]
			var now: Variant = object.get(property)
			if typeof(now) != typeof(then) or now != then:
				object.set(property, _copy(then))
	for id in _timers:
		_restore_timer(instance_from_id(id), _timers[id])
	seed(random_seed)
	for generator in _generators:
		generator.seed = randi()


func _find_objects(value: Variant) -> void:
	if typeof(value) == TYPE_DICTIONARY:
		_find_objects(value.keys() + value.values())
	elif typeof(value) == TYPE_ARRAY:
		for item: Variant in value:
			_find_objects(item)
	elif is_instance_valid(value) and value.get_instance_id() not in _variables:
		_variables[value.get_instance_id()] = {}
		_kept.append(value)


func _remember_object(object: Object) -> void:
	var variables := _variables[object.get_instance_id()]
	var usage := PROPERTY_USAGE_SCRIPT_VARIABLE
	if object is Shape3D or object is Shape2D or object is Timer:
		usage |= PROPERTY_USAGE_STORAGE
	for property in object.get_property_list():
		if property.usage & usage:
			variables[property.name] = _copy(object.get(property.name))
	_find_objects(variables.values())
	_find_objects(object.get_script())
	if object is Script:
		_find_objects([object.get_base_script(), object.get_script_constant_map()])
	elif object is PackedScene:
		_find_objects(object.get("_bundled").variants)
	elif object is RandomNumberGenerator:
		_generators.append(object)
	elif object is Node:
		_remember_node(object)


func _remember_node(node: Node) -> void:
	_find_objects(node.get_children())
	if node is Timer:
		_timers[node.get_instance_id()] = node.time_left
	var script: Script = node.get_script()
	for declared: Dictionary in script.get_script_signal_list() if script else []:
		var source := Signal(node, declared.name)
		_connections[source] = source.get_connections()


func _restore_timer(timer: Timer, time_left: float) -> void:
	if not timer or not timer.is_inside_tree():
		return
	timer.stop()
	if time_left > 0:
		var wait_time := timer.wait_time
		timer.start(time_left)
		timer.wait_time = wait_time


# Arrays and dictionaries are shared, and so would change with the game's.
func _copy(value: Variant) -> Variant:
	if typeof(value) == TYPE_DICTIONARY or typeof(value) == TYPE_ARRAY:
		return value.duplicate(true)
	return value.duplicate() if typeof(value) > TYPE_ARRAY else value
