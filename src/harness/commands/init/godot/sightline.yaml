game: godot --headless --fixed-fps {fps} -s addons/sightline/play.gd -- {jobs}
space: godot  # For a 2D game, the pixels in a metre: 32px/m
fps: [30, 60, 144]
# If the adapter tells of states, say what your words for them mean:
# states: {unknown: PATROL, suspicious: CURIOUS, detected: [CHASE, ATTACK], lost: SEARCH}
