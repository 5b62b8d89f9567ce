extends RefCounted
## Tells which of a level's colliders are no longer as they were exported: moved, switched off or
## freed. Each such counts as gone, since the level does not say where it is now.

const Colliders := preload("../level/colliders.gd")

var _colliders: Array[Colliders.Collider]
var _mask: int
var _at_first: Array[Array] = []
var _gone: Dictionary[String, bool] = {}


func _init(colliders: Array[Colliders.Collider], mask: int) -> void:
	_colliders = colliders
	_mask = mask
	for collider in colliders:
		_at_first.append(_describe(collider.node))


## Whether each is present, for those that changed since the last call.
func changes() -> Dictionary[String, bool]:
	var changed: Dictionary[String, bool] = {}
	for index in _colliders.size():
		var collider := _colliders[index]
		var is_gone := not _is_like(_describe(collider.node), _at_first[index])
		if is_gone != _gone.get(collider.name, false):
			_gone[collider.name] = is_gone
			changed[collider.name] = not is_gone
	return changed


func _describe(node: Variant) -> Array:
	if not is_instance_valid(node) or not node.is_inside_tree():
		return []
	var facts := [node.get("global_transform"), node.get("use_collision"), node.get("enabled")]
	if "collision_layer" in node:
		facts.append(node.collision_layer & _mask != 0)
	if node is CollisionObject3D or node is CollisionObject2D:
		facts.append(node.can_process())
		for id: int in node.get_shape_owners():
			facts.append_array(
				[node.is_shape_owner_disabled(id), node.shape_owner_get_transform(id)]
			)
	return facts


# A door that has swung shut again is seldom back to the last bit.
func _is_like(now: Array, then: Array) -> bool:
	if now.size() != then.size():
		return false
	for index in now.size() if now != then else 0:
		var fact: Variant = now[index]
		var is_transform := fact is Transform3D or fact is Transform2D
		if not (fact.is_equal_approx(then[index]) if is_transform else fact == then[index]):
			return false
	return true
