@tool
@icon("icons/memory.svg")
class_name SparringMemoryNode
extends Node
## The base of the squad, choice and dial nodes, which keeps what they learn. Add one of those.
##
## A node reads its settings once, when it is first used.

const _Feed := preload("editor/feed.gd")
const _Saves := preload("saves.gd")

# After any of these the game may be killed without notice.
const _TIMES_TO_SAVE := [
	NOTIFICATION_EXIT_TREE,
	NOTIFICATION_PREDELETE,
	NOTIFICATION_PAUSED,
	NOTIFICATION_APPLICATION_PAUSED,
	NOTIFICATION_APPLICATION_FOCUS_OUT,
]

## Such as user://guards.json. Nodes with one path share one memory. It is written within ten
## seconds of a change, and as the node leaves the tree, is paused or loses the focus.
## A damaged or newer file gets an ending such as .unused-1, and the game starts without it.
@export var save_path := "":
	set(value):
		save_path = value
		update_configuration_warnings()
## A [SparringMemory] or a JSON file to start from, until there is a memory at [member save_path].
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "SparringMemory,JSON") var first_memory: Resource

var _plain: RefCounted  # null until the first use, and if the settings are faulty
var _saves: _Saves
var _journal: SparringJournal
var _title: Variant


func _notification(what: int) -> void:
	if _plain and what in _TIMES_TO_SAVE:
		if what == NOTIFICATION_EXIT_TREE:
			_wind_up()
		_saves.write_changes()


func _get_configuration_warnings() -> PackedStringArray:
	if save_path and not save_path.begins_with("user://"):
		return [
			"Begin the save path with user://. An exported game may be unable to write elsewhere."
		]
	return []


## What has been learned, as plain data. It is empty if the settings are faulty. To keep it in a
## save of your own, give it back as the [member SparringMemory.data] of [member first_memory].
func memory() -> Dictionary:
	return _plain.memory() if _opened() else {}


## Writes the memory to [member save_path] now, as at a checkpoint.
func save() -> Error:
	return _saves.write(_plain) if _opened() else ERR_UNCONFIGURED


func _opened() -> RefCounted:
	if _saves == null and not Engine.is_editor_hint():
		_saves = _Saves.at(save_path)
		_open()
		_introduce()
	return _plain


## Sets [member _plain], by [method _remember].
func _open() -> void:
	push_error("%s is only a base. Use a squad node, a choice node or a dial node." % name)


func _remember(make: Callable) -> void:
	var first: Variant = first_memory.get("data") if first_memory else null
	_plain = _saves.open(make, first)


## The last chance to learn, as the node leaves the tree.
func _wind_up() -> void:
	pass


## The journal waits for the first use, so that the settings may still change.
func _attach(journal: SparringJournal, title: Variant) -> void:
	if journal != _journal:
		_journal = journal
		_title = title
		_introduce()


func _introduce() -> void:
	if _journal and _plain:
		_journal.watch(_plain, _title if _title else str(name))
	else:
		_Feed.offer(_plain, name)
