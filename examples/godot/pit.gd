class_name Pit
extends Node2D
## A bout: clear eight waves before you are knocked down three times.
##
## The dial sets each wave by the health that the earlier ones cost. A wave is one game of the log.
## Closing the game in the middle of a wave counts as losing that wave.

signal bout_ended(won: bool)
signal wave_ended(summary: Dictionary)

const CENTRE := Vector2(320, 270)
const RADIUS := 250.0
const WAVES := 8
const FALLS := 3
const REST := 2.0
const ENTRY_GAP := 0.5
const STEPS_A_VISIT := 15
const LOG := "user://play-log.csv"
const RAIDER := preload("res://raider.tscn")

var controls := Controls.new()
var random := RandomNumberGenerator.new()
var recorder := SparringRecorder.new()
var playing := false
var cleared := 0
var falls := 0
## The seconds since this wave began. It is below 0 in the rest before it.
var clock := 0.0

var _raiders: Array[Raider] = []
var _entered := 0
var _next_entry := 0.0
var _steps := 0

@onready var _squad: SparringSquadNode = %Squad
@onready var _dial: SparringDialNode = %Dial
@onready var _journal: SparringJournalNode = %Journal
@onready var _hero: Hero = %Hero
@onready var _playtest: SparringPlaytest = %Playtest


static func inside(point: Vector2) -> Vector2:
	return CENTRE + (point - CENTRE).limit_length(RADIUS - Hero.RADIUS)


func _ready() -> void:
	_hero.position = CENTRE
	_hero.slashed.connect(_on_slashed)


func _physics_process(delta: float) -> void:
	if not playing:
		return
	controls.read(_hero, _raiders)
	var target := Raider.nearest(_raiders, _hero.position)
	_hero.act(delta, controls, target.position if target else _hero.position)
	clock += delta
	if clock < 0:
		return
	var knobs := _dial.setting.knobs
	var more_to_come: bool = _entered < knobs.raiders
	if _hero.health <= 0 or not (more_to_come or _raiders):
		_end_wave()
		return
	if more_to_come and _raiders.size() < knobs.at_once and clock >= _next_entry:
		_let_one_in()
	_part_raiders()
	_steps += 1
	if _steps % STEPS_A_VISIT == 0:
		_log_visits()


func _draw() -> void:
	draw_circle(CENTRE, RADIUS + 14, Color("26222e"), true, -1, true)
	for stone in 40:
		var from := TAU * stone / 40
		draw_arc(CENTRE, RADIUS + 7, from, from + 0.14, 4, Color("575063"), 11, true)
	draw_circle(CENTRE, RADIUS, Color("3b322e"), true, -1, true)
	for ring: float in [60.0, 160.0]:
		draw_circle(CENTRE, ring, Color("473c36"), false, 3, true)
	for pebble in 90:
		var place := Vector2.from_angle(pebble * 2.4) * sqrt(pebble / 92.0) * RADIUS
		draw_circle(CENTRE + place, 1 + pebble % 2, Color("4d423a"))


func begin() -> void:
	cleared = 0
	falls = 0
	playing = true
	_begin_wave()


## Leaving in the middle of a wave counts as losing it. Leaving in a rest does not.
func walk_out() -> void:
	if playing and clock >= 0:
		_dial.quit()
	playing = false


func _begin_wave() -> void:
	_journal.round()
	_dial.pick()  # the squad's strength follows its knob "cunning"
	_hero.health = Hero.FULL_HEALTH
	_entered = 0
	_next_entry = 0
	clock = -REST


func _end_wave() -> void:
	var fell := _hero.health <= 0
	var strain := 1 - float(_hero.health) / Hero.FULL_HEALTH
	_dial.report(strain)
	recorder.end(clock, fell)
	recorder.append(LOG)
	_playtest.send_event("end", {"step": clock, "killed": fell})
	for raider in _raiders:
		raider.queue_free()
	_raiders.clear()
	falls += int(fell)
	cleared += int(not fell)
	wave_ended.emit({"level": _dial.setting.level, "strain": strain, "seconds": clock})
	playing = cleared < WAVES and falls < FALLS
	if playing:
		_begin_wave()
	else:
		bout_ended.emit(cleared == WAVES)


func _let_one_in() -> void:
	var raider: Raider = RAIDER.instantiate()
	var far_side := (CENTRE - _hero.position).angle() + random.randf_range(-2, 2)
	_entered += 1
	_next_entry = clock + ENTRY_GAP
	raider.name = "Raider%d" % _entered
	raider.position = inside(CENTRE + Vector2.from_angle(far_side) * RADIUS)
	raider.hero = _hero
	raider.knobs = _dial.setting.knobs
	raider.fell.connect(_on_fell.bind(raider))
	_raiders.append(raider)
	_squad.add_child(raider)  # its agent node joins the squad node above it


func _part_raiders() -> void:
	for raider in _raiders:
		for other in _raiders:
			if raider.attack == null and raider.position.distance_to(other.position) < 40:
				raider.position += other.position.direction_to(raider.position)


func _log_visits() -> void:
	for raider in _raiders:
		var at := raider.position.round()
		recorder.visit(clock, raider.name, at.x, at.y)
		_playtest.send_event(
			"visit", {"step": clock, "opponent": raider.name, "x": at.x, "y": at.y}
		)


func _on_slashed() -> void:
	for raider: Raider in _raiders.duplicate():
		if _hero.reaches(raider.position):
			raider.take_slash()


func _on_fell(raider: Raider) -> void:
	_raiders.erase(raider)
	raider.process_mode = PROCESS_MODE_DISABLED
	raider.queue_free()
