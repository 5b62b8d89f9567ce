# The right clock: each frame runs every tick that has come due, on that tick's poses.
extends "adapter.gd"

var next_tick := 0


func play_frame(frame: Dictionary, _delta: float) -> void:
	if job.poses == "frame":
		move(frame.poses)
	while next_tick < job.ticks.size() and job.ticks[next_tick].t <= frame.t:
		if job.poses == "tick":
			move(job.ticks[next_tick].poses)
		think(job.ticks[next_tick].t)
		next_tick += 1
