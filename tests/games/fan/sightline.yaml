game: node ../play.js fan {jobs}
space: godot
states: {unknown: IDLE, detected: CHASE}
