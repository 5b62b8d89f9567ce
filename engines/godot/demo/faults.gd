extends Node
## Switches on mistakes that are easy to make: NIGHT_YARD_FAULT=frame_count godot

const KNOWN: Array[String] = [
	"frame_count", "local_cone", "door_mask", "no_recheck", "forgets_save"
]

var _chosen := OS.get_environment("NIGHT_YARD_FAULT")


func _ready() -> void:
	assert(_chosen.is_empty() or _chosen in KNOWN, "NIGHT_YARD_FAULT is none of %s" % [KNOWN])


func has(fault: String) -> bool:
	return fault == _chosen
