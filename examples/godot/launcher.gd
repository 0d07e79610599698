extends Node
## Starts bouts: for a person, for a bot, or as a playtest build.
##
## Options follow "--", as in: godot --path examples/godot -- --bot=dodger[br]
## With any of the first three, the memories are neither read nor written.
## [codeblock lang=text]
## --bot=NAME     One of Bot.HABITS plays a bout, and prints the result. For full speed, put
##                "--headless --fixed-fps 60" before the "--".
## --fixed        The raiders do not learn.
## --study=URL    A playtest build, with the panel hidden. It asks for a code, unless it is given
##                --code=CODE. For an export, set Url on the Playtest node.
## --bouts=N      The bot plays so many bouts.
## --journal      Writes a journal, and prints the command that shows it. Or: --journal=PATH
## --trial        Writes a journal of a trial, with the panel hidden.
## --seed=N       Fixes the random draws.
## [/codeblock]

const SECONDS_TO_DELIVER := 20.0

var _options: Dictionary[String, String] = {}
var _waves: Array[Dictionary] = []
var _bouts := 0
var _code_box := LineEdit.new()

@onready var _pit: Pit = $Pit
@onready var _board: Board = %Board
@onready var _journal: SparringJournalNode = %Journal
@onready var _playtest: SparringPlaytest = %Playtest


func _enter_tree() -> void:
	for argument in OS.get_cmdline_user_args():
		var option := argument.get_slice("=", 0)
		_options[option.trim_prefix("--")] = argument.substr(option.length() + 1)
	var squad: SparringSquadNode = $Pit/Squad
	var playtest: SparringPlaytest = $Playtest
	var journal: SparringJournalNode = $Pit/Journal
	playtest.url = _options.get("study", playtest.url)
	journal.trial = "trial" in _options
	if journal.trial or "journal" in _options:
		journal.path = _options.journal if _options.get("journal") else "user://play.journal"
	squad.learns = squad.learns and "fixed" not in _options
	squad.random_seed = _options.get("seed", "0").to_int()
	if "bot" in _options or not squad.learns:
		# A bot must not teach your raiders.
		squad.save_path = ""
		($Pit/Dial as SparringDialNode).save_path = ""


func _ready() -> void:
	get_tree().auto_accept_quit = false
	_pit.wave_ended.connect(_waves.append)
	_pit.bout_ended.connect(_on_bout_ended)
	_playtest.refused.connect(_on_refused)
	_playtest.code = _options.get("code", "")
	_playtest.send_ready()
	var raiders := "learning" if (%Squad as SparringSquadNode).learns else "fixed"
	_pit.recorder = SparringRecorder.new("%s v %s" % [_options.get("bot", "you"), raiders])
	_add_code_box()
	_board.shows_workings = not (_playtest.url or _journal.trial)
	_board.banner = "THE PIT\nClear eight waves. Keep off the marks.\nPress Enter"
	if "seed" in _options:
		_pit.random.seed = _options.seed.to_int()
	if "bot" in _options:
		_start_bot(_options.bot)
	elif _playtest.url and not _playtest.code:
		_ask_for_code("Type the code from the playtest's page.")


func _unhandled_input(event: InputEvent) -> void:
	var starts := event.is_action_pressed("ui_text_submit") or event is InputEventJoypadButton
	if starts and not _pit.playing and not _code_box.visible:
		_begin()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		_quit()


func _start_bot(habit: String) -> void:
	if habit not in Bot.HABITS:
		printerr('There is no bot "%s". Choose from: %s.' % [habit, ", ".join(Bot.HABITS)])
		get_tree().quit(2)
		return
	_pit.controls = Bot.new(habit)
	_begin()


func _begin() -> void:
	_board.banner = ""
	_pit.begin()


func _add_code_box() -> void:
	_code_box.visible = false
	_code_box.process_mode = PROCESS_MODE_ALWAYS
	_code_box.position = Pit.CENTRE + Vector2(-110, 40)
	_code_box.size = Vector2(220, 36)
	_code_box.max_length = 40
	_code_box.keep_editing_on_text_submit = true
	_code_box.text_submitted.connect(_on_code_given)
	add_child(_code_box)


func _ask_for_code(prompt: String) -> void:
	_board.banner = prompt
	_code_box.show()
	_code_box.grab_focus()
	get_tree().paused = true


func _on_code_given(code: String) -> void:
	if not code.strip_edges():
		return
	_playtest.code = code
	_playtest.send_event("launch")  # so that a mistyped code is found at once
	_code_box.hide()
	_board.banner = ""
	get_tree().paused = false
	if not _pit.playing:
		_pit.begin()


func _on_refused(reason: String) -> void:
	if not _playtest.code and "bot" not in _options:
		_ask_for_code(reason)


func _on_bout_ended(won: bool) -> void:
	_playtest.send_event("bout", {"won": won})
	_board.banner = ("%s\nPress Enter to play again" % ("You win!" if won else "The raiders win."))
	_bouts += 1
	if "bot" not in _options:
		return
	if _bouts < _options.get("bouts", "1").to_int():
		_begin()
		return
	_journal.close()  # which tells the board the last lessons
	var learned := {"lessons": _board.lessons, "weights": _board.weights}
	print(JSON.stringify(learned.merged({"won": won, "waves": _waves})))
	_quit()


func _quit() -> void:
	_pit.walk_out()
	_journal.close()
	_board.banner = "Sending the last events..."
	_playtest.send_done()
	var delivered := await _playtest.flush(SECONDS_TO_DELIVER)
	get_tree().quit(0 if delivered else 1)
