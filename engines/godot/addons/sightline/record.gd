extends "core/command.gd"
## Runs the game, or one scene of it, and records the playtest:
## godot -s addons/sightline/record.gd -- FILE.csv [SCENE]

const Recorder := preload("playtest/recorder.gd")


func run(game: Game, words: Array[String]) -> void:
	if words.size() not in [1, 2] or words[0].get_extension() != "csv":
		Errors.fail("end the command with: -- FILE.csv [SCENE]")
		return
	var main: String = ProjectSettings.get_setting("application/run/main_scene")
	var scene := Game.load_scene(words[1] if words.size() == 2 else main, "the scene to play")
	if not scene:
		return
	var recorder := Recorder.new()
	recorder.game = game
	recorder.path = words[0]
	# A playtest is not cut short by an error that the player would not have noticed.
	allow_script_errors()
	root.add_child(recorder)
	change_scene_to_packed(scene)
	await recorder.tree_exited
