# The usual clock, and a wrong one. Setting the timer to 0 throws away what was left over, so the
# guards think less often than they should, by an amount that depends on the frame rate.
extends "adapter.gd"

var timer := INF


func play_frame(frame: Dictionary, delta: float) -> void:
	move(frame.poses)
	timer += delta
	if timer >= 1.0 / job.policy.tick_rate:
		timer = 0.0
		think(frame.t)
