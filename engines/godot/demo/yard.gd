extends Node3D


func _process(_delta: float) -> void:
	if not $Status.text.begins_with("You"):
		$Status.text = "Arrows walk, space whistles. Spotted: %d" % Alarm.times_spotted


func _on_loot_body_entered(_body: Node3D) -> void:
	$Status.text = "You have the loot, and were spotted %d times." % Alarm.times_spotted
