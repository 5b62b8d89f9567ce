extends Node
## Tells when the engine's physics step and its frame reach a given priority.

signal stepped
signal processed


func _init(priority: int) -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = priority
	process_physics_priority = priority


func _physics_process(_delta: float) -> void:
	stepped.emit()


func _process(_delta: float) -> void:
	processed.emit()
