extends RefCounted
## No scene or script refers to this until a job is under way.

static var metres := 0.0
