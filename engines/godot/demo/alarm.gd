extends Node
## Carries noises to whoever listens, and counts how often the player was caught out.

signal noise_made(at: Vector3, loudness: float)

var times_spotted := 0
