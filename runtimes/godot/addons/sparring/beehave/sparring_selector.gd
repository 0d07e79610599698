@tool
@icon("../icons/selector.svg")
class_name SparringBeehaveSelector
extends Composite
## A random selector for Beehave, which learns which of its children pay off.
##
## Report each hit to [SparringMove]. A child that fails on its first tick was not possible, and is
## not judged. Any other counts with what it earned in its time, even if it is interrupted.
## A renamed child keeps its weight, but is learned afresh. If the editor does not list this node,
## enable the Sparring plugin.

const _Children := preload("../selector/children.gd")
const _Selection := preload("../selector/selection.gd")

const _RESULTS := {
	SUCCESS: _Selection.Result.SUCCESS,
	FAILURE: _Selection.Result.FAILURE,
	RUNNING: _Selection.Result.RUNNING,
}

## Such as user://ghouls.json. Enemies with one path share what they learn, and keep it.
@export var save_path := ""
## A [SparringMemory] or a JSON file to start from, until there is a memory at [member save_path].
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "SparringMemory,JSON") var first_memory: Resource
## What to decide on. Each names a value on the blackboard, or else a property or method of the
## enemy, which gives text, true or false.
@export var facts: PackedStringArray = []
## How many seconds after a move it is judged. A later hit counts toward its next use.
@export_range(0.5, 10, 0.1, "or_greater", "suffix:s") var window := 3.0

## The node that all such enemies share, for its strength, limits and lessons.
var choice: SparringChoiceNode:
	get:
		return null if Engine.is_editor_hint() else _selected().kind

var _selection: _Selection


func _ready() -> void:
	child_order_changed.connect(_on_children_changed)
	if not Engine.is_editor_hint():
		_selected()


func tick(actor: Node, blackboard: Blackboard) -> int:
	var run := _run.bind(actor, blackboard)
	return _RESULTS.find_key(_selected().tick(actor, run, blackboard.get_value))


func interrupt(actor: Node, blackboard: Blackboard) -> void:
	if _selection:
		_selection.stop()
	super(actor, blackboard)


## Beehave's limiters may call only this on a composite that they cut short.
func after_run(actor: Node, blackboard: Blackboard) -> void:
	interrupt(actor, blackboard)


func get_class_name() -> Array[StringName]:
	var classes := super()
	classes.append(&"SparringBeehaveSelector")
	return classes


func _run(child: BeehaveNode, actor: Node, blackboard: Blackboard) -> _Selection.Result:
	if child != running_child:
		running_child = child
		child.before_run(actor, blackboard)
	var status := child.tick(actor, blackboard)
	if can_send_message(blackboard):
		BeehaveDebuggerMessages.process_tick(child.get_instance_id(), status)
	var page := str(actor.get_instance_id())  # where BeehaveTree's getters look
	if child is ConditionLeaf:
		blackboard.set_value("last_condition", child, page)
		blackboard.set_value("last_condition_status", status, page)
	elif child is ActionLeaf:
		blackboard.set_value("running_action", child if status == RUNNING else null, page)
	if status != RUNNING:
		running_child = null
		child.after_run(actor, blackboard)
	return _RESULTS.get(status, _Selection.Result.FAILURE)


func _selected() -> _Selection:
	if _selection == null:
		_selection = _Selection.new(self, name, _moves(), owner.scene_file_path if owner else "")
	return _selection


func _moves() -> _Children:
	var children := get_children().filter(func(child: Node) -> bool: return child is BeehaveNode)
	return _Children.new(children, func(child: Node) -> String: return child.name)


func _on_children_changed() -> void:
	notify_property_list_changed()
	if _selection and not _selection.has_children(_moves()):
		_selection.stop()
		_selection = null
		running_child = null


func _get_property_list() -> Array[Dictionary]:
	# Changes to the children of an instanced scene would not be saved.
	var is_instance := scene_file_path != "" and owner != null
	return _moves().properties(is_instance)


func _get(property: StringName) -> Variant:
	return _moves().read(property) if _Children.is_weight(property) else null


func _set(property: StringName, value: Variant) -> bool:
	return _Children.is_weight(property) and _moves().write(property, value)
