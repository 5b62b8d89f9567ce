extends RefCounted

const Errors := preload("errors.gd")


## Null, and a failure, if the file cannot be written.
static func create(path: String) -> FileAccess:
	var folder := path.get_base_dir()
	if folder and not DirAccess.dir_exists_absolute(folder):
		DirAccess.make_dir_recursive_absolute(folder)
		# Or else the editor imports a .csv as a translation, and an .obj as a mesh.
		FileAccess.open(folder.path_join(".gdignore"), FileAccess.WRITE)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		Errors.fail("cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())])
	return file


static func write(path: String, bytes: PackedByteArray) -> void:
	var file := create(path)
	if file and not file.store_buffer(bytes):
		Errors.fail("cannot write all of " + path)
