extends "guard.gd"
## Each sighting lengthens his sight, in every place that outlives a scene. He looks on every
## sixth of the engine's steps.


class Grudge:
	static var metres := 0.0


static var static_bonus := 0.0


func _ready() -> void:
	player_spotted.connect(_on_spotted)


func can_see(player: Node3D) -> bool:
	sight_range = 10 + static_bonus + Grudge.metres + Shared.bonus.range[0] + randf() / 2
	sight_range += Shared.get_child_count() + 10 * ($Shape.shape.radius - 0.5)
	sight_range += _late().metres
	return super(player) if Engine.get_physics_frames() % 6 == 0 else player in seen


func _on_spotted(_player: Node) -> void:
	_late().metres += 1
	static_bonus += 1
	Grudge.metres += 1
	Shared.bonus.range[0] += 1
	Shared.add_child(Node.new())
	$Shape.shape.radius += 0.1
	Shared.lengthen_later()


func _late() -> GDScript:
	return load("res://late.gd")
