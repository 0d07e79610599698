@tool
@icon("../icons/selector.svg")
class_name SparringLimboSelector
extends BTComposite
## A random selector for LimboAI, which learns which of its children pay off.
##
## Give each child a custom name, and report each hit to [SparringMove]. A child that fails on its
## first tick was not possible, and is not judged. Any other counts with what it earned in its time,
## even if it is aborted. A renamed child keeps its weight, but is learned afresh. LimboAI lists
## this task only once the Sparring plugin is enabled.

const _Children := preload("../selector/children.gd")
const _Selection := preload("../selector/selection.gd")

## Such as user://ghouls.json. Enemies with one path share what they learn, and keep it.
@export var save_path := ""
## A [SparringMemory] or a JSON file to start from, until there is a memory at [member save_path].
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "SparringMemory,JSON") var first_memory: Resource
## What to decide on. Each names a value on the blackboard, or else a property or method of the
## enemy, which gives text, true or false.
@export var facts: PackedStringArray = []
## How many seconds after a move it is judged. A later hit counts toward its next use.
@export_range(0.5, 10, 0.1, "or_greater", "suffix:s") var window := 3.0
## A blackboard variable to be given the [SparringChoiceNode] that all such enemies share, for its
## strength, limits and lessons.
@export var choice_var := &""

var _selection: _Selection  # made in _setup, since each enemy runs a clone of this task


func _setup() -> void:
	var scene := get_scene_root().scene_file_path
	_selection = _Selection.new(self, get_task_name(), _moves(), scene)
	if choice_var:
		get_blackboard().set_var(choice_var, _selection.kind)


func _tick(delta: float) -> Status:
	match _selection.tick(get_agent(), _run.bind(delta), _look_up):
		_Selection.Result.SUCCESS:
			return SUCCESS
		_Selection.Result.RUNNING:
			return RUNNING
	return FAILURE


## LimboAI calls this on an abort too, once it has aborted the children.
func _exit() -> void:
	_selection.stop()


func _run(child: BTTask, delta: float) -> _Selection.Result:
	match child.execute(delta):
		SUCCESS:
			return _Selection.Result.SUCCESS
		RUNNING:
			return _Selection.Result.RUNNING
	return _Selection.Result.FAILURE


func _look_up(fact: String) -> Variant:
	return get_blackboard().get_var(fact, null, false)


func _moves() -> _Children:
	var children := range(get_child_count()).map(get_child)
	children = children.filter(func(child: BTTask) -> bool: return not child.is_class("BTComment"))
	return _Children.new(children, func(child: BTTask) -> String: return child.get_task_name())


func _get_property_list() -> Array[Dictionary]:
	return _moves().properties()


func _get(property: StringName) -> Variant:
	return _moves().read(property) if _Children.is_weight(property) else null


func _set(property: StringName, value: Variant) -> bool:
	return _Children.is_weight(property) and _moves().write(property, value)
