game: node ../play.js poll {jobs}
space: unreal
