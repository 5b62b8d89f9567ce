game: godot --headless --fixed-fps {fps} -s addons/sightline/play.gd -- {jobs}
space: godot
fps: [30, 60, 144]
