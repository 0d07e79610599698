extends RefCounted
## Which of an agent's recent decisions caused one kind of hit, in one family.
##
## Each move tends to hit after its own lag, with its own size. A hit is shared in proportion to a
## table of each, and the tables then move toward those shares: online expectation-maximisation.
## Lags and sizes are on log scales, so no unit matters. Decisions are always given latest first.

const _Field := preload("field.gd")
const _Outcomes := preload("outcomes.gd")
const _Weights := preload("weights.gd")

const _SIZES_PER_E := 2
const _BANDS_PER_E := 4
const _MOST_KEPT := 64  # sizes, and bands
const _FARTHEST := 2000  # how far from 0 they are numbered
const _YOUNG := 100  # each of the first hits of a size is studied, and then a sample
const _STUDIED_EVERY := 16
const _LEAST_STEP := 1.0 / 300

# Until the tables say otherwise, the latest decision is much the likeliest cause.
const _FIRST_GUESS := 0.3
const _LEAST_GUESS := 0.0003
const _PARSIMONY := 0.3  # an older one must always fit a little better, or noise would breed causes
const _SIZE_GUESS := 0.05
const _CHANCE := 2.3  # standard errors. Each one beyond these multiplies a rate by e^_BOOST
const _BOOST := 1.2
const _MOST_BOOST := 3.0
const _REACH_MARGIN := 1.3
const _LEAST_REACH_STEP := 0.002
const _FAR_END := 0.1
const _NEGLIGIBLE := 1e-4
const _MEMORABLE := 0.01

var reach := 0.0
var studied := 0

var _guess := _FIRST_GUESS
var _chances := PackedFloat64Array()  # each move's recent chance of being drawn
var _totals := PackedFloat64Array()
var _bands := {}
var _sizes := {}


## For each move at about one lag: its credit, and how often it was there beyond chance.
##
## When decisions come at a steady beat, many lags fit a hit equally well. But draws are a
## randomised trial: the surplus sums (1 if drawn) − (its chance), and the noise is its variance.
class _Band:
	var credit := PackedFloat64Array()
	var surplus := PackedFloat64Array()
	var noise := PackedFloat64Array()

	func _init(moves: int) -> void:
		credit.resize(moves)
		surplus.resize(moves)
		noise.resize(moves)

	func count_trial(drawn: int, odds: PackedFloat64Array) -> void:
		surplus[drawn] += 1.0
		for move in odds.size():
			var chance := odds[move]
			surplus[move] -= chance / 100
			noise[move] += chance * (100 - chance) / 10_000

	## Returns how much is left of it.
	func fade(kept: float) -> float:
		const LASTING := 1.0 - _LEAST_STEP
		var left := 0.0
		for move in credit.size():
			credit[move] *= kept
			surplus[move] *= LASTING
			noise[move] *= LASTING * LASTING
			left += credit[move] + noise[move]
		return left


## Hits of about one size: each move's credit for them, and how late they may still come.
class _Size:
	var credit := PackedFloat64Array()
	var hits := 0
	var studied := 0
	var reach := 0.0

	func _init(moves: int) -> void:
		credit.resize(moves)

	## Counts a hit, and says whether to study it.
	func count() -> bool:
		hits += 1
		return hits <= _YOUNG or hits % _STUDIED_EVERY == 0


func _init(moves: int) -> void:
	_totals.resize(moves)
	_chances.resize(moves)
	_chances.fill(1.0 / moves)


func has_begun() -> bool:
	return not _sizes.is_empty()


## One that is new is added to the table only if [param keep].
func size_of(amount: float, keep: bool) -> _Size:
	var number := floori(_SIZES_PER_E * log(amount) + 0.5)
	var size: _Size = _sizes.get(number)
	if size == null:
		size = _Size.new(_totals.size())
		if keep:
			if _sizes.size() == _MOST_KEPT:
				_forget_rarest_size()
			_sizes[number] = size
	return size


func likelihoods(
	size: _Size, decisions: Array[SparringDecision], lags: PackedFloat64Array
) -> PackedFloat64Array:
	var total := _Weights.sum(_totals)
	var usual := _Weights.sum(size.credit) / maxf(total, _NEGLIGIBLE) + 0.001
	var prior := _SIZE_GUESS * maxf(total + _guess, _NEGLIGIBLE)
	var found := lags.duplicate()
	for place in lags.size():
		var move := decisions[place]._move
		var nearness := lags[0] / lags[place]
		var rate := _guess * nearness * nearness + _LEAST_GUESS
		var band: _Band = _bands.get(_band_of(lags[place]))
		if band:
			rate += band.credit[move] / _chances[move]
			var proof := band.surplus[move] / sqrt(band.noise[move] + 1.0)
			if proof > _CHANCE:
				rate *= exp(minf(_BOOST * (proof - _CHANCE), _MOST_BOOST))
		var fit := (size.credit[move] + prior * usual) / (_totals[move] + prior)
		found[place] = rate * fit * nearness * pow(place + 1, -_PARSIMONY)  # a later band is wider
	return found


func study(
	size: _Size,
	decisions: Array[SparringDecision],
	lags: PackedFloat64Array,
	shares: PackedFloat64Array,
	now: float
) -> void:
	studied += 1
	var step := maxf(3.0 / (studied + 10), _LEAST_STEP)
	_fade(1.0 - step)
	var odds := decisions[0]._odds
	for move in odds.size():
		_chances[move] += step * (maxf(odds[move] / 100, _NEGLIGIBLE) - _chances[move])
	for place in lags.size():
		var decision := decisions[place]
		var move := decision._move
		var number := _band_of(lags[place])
		var gain := step * shares[place]
		size.credit[move] += gain
		_totals[move] += gain
		var band: _Band = _bands.get(number)
		if band == null:
			if _bands.size() == _MOST_KEPT:
				continue
			band = _Band.new(_totals.size())
			_bands[number] = band
		band.credit[move] += gain
		if decision._band != number:  # a burst of hits is one trial, and not many
			decision._band = number
			band.count_trial(move, decision._odds)
	_extend(size, now - decisions[_far_end(shares)].time)


## A memory leaves out the bands that have earned next to nothing, and the trials.
func to_data(whole: bool) -> Dictionary:
	var bands := []
	for number: int in _sorted_keys(_bands):
		var band: _Band = _bands[number]
		var entry := {"lag": number, "credit": Array(band.credit)}
		if whole:
			entry.merge({"surplus": Array(band.surplus), "noise": Array(band.noise)})
		if whole or _Weights.sum(band.credit) >= _MEMORABLE:
			bands.append(entry)
	var sizes := []
	for number: int in _sorted_keys(_sizes):
		var size: _Size = _sizes[number]
		var entry := {"size": number, "credit": Array(size.credit), "hits": size.hits}
		sizes.append(entry.merged({"studied": size.studied, "reach": size.reach}))
	return {
		"studied": studied,
		"guess": _guess,
		"chances": Array(_chances),
		"totals": Array(_totals),
		"bands": bands,
		"sizes": sizes,
	}


func restore(saved: _Field) -> void:
	var moves := _totals.size()
	studied = saved.at("studied").integer(0, _Outcomes.MAX_COUNT)
	_guess = saved.at("guess").number(0, 1)
	_chances = saved.at("chances").numbers(moves, _NEGLIGIBLE / 2, 2)
	_totals = saved.at("totals").numbers(moves, 0, 2)
	for entry in saved.at("bands").items(0, _MOST_KEPT):
		var band := _Band.new(moves)
		_bands[entry.at("lag").integer(-_FARTHEST, _FARTHEST)] = band
		band.credit = entry.at("credit").numbers(moves, 0, 2)
		if entry.has("noise"):
			band.surplus = entry.at("surplus").numbers(moves, -1e9, 1e9)
			band.noise = entry.at("noise").numbers(moves, -0.5, 1e9)  # 0, but for rounding
	for entry in saved.at("sizes").items(0, _MOST_KEPT):
		var size := _Size.new(moves)
		_sizes[entry.at("size").integer(-_FARTHEST, _FARTHEST)] = size
		size.credit = entry.at("credit").numbers(moves, 0, 2)
		size.hits = entry.at("hits").integer(1, _Outcomes.MAX_COUNT)
		size.studied = entry.at("studied").integer(0, _Outcomes.MAX_COUNT)
		size.reach = entry.at("reach").number(0, 2 * SparringDecision._MAX_TIME)
	_take_stock()


func _forget_rarest_size() -> void:
	var ranks := []
	for number: int in _sizes:
		ranks.append([_sizes[number].hits, number])
	_sizes.erase(ranks.min()[1])


## A reach rises at once and falls slowly: a decision judged too soon misses its hit.
func _extend(size: _Size, lag: float) -> void:
	size.studied += 1
	var step := maxf(0.5 / (size.studied + 2), _LEAST_REACH_STEP)
	var far := _REACH_MARGIN * lag
	size.reach = maxf(far, size.reach + step * (far - size.reach))
	_take_stock()


func _take_stock() -> void:
	reach = 0.0
	for size: _Size in _sizes.values():
		reach = maxf(reach, size.reach)


func _fade(kept: float) -> void:
	_guess *= kept
	for move in _totals.size():
		_totals[move] *= kept
	for size: _Size in _sizes.values():
		for move in _totals.size():
			size.credit[move] *= kept
	for number: int in _bands.keys():
		var band: _Band = _bands[number]
		if band.fade(kept) < _NEGLIGIBLE:
			_bands.erase(number)


static func _band_of(lag: float) -> int:
	return floori(_BANDS_PER_E * log(lag) + 0.5)


## The place of the oldest decision that has a real part in a hit.
static func _far_end(shares: PackedFloat64Array) -> int:
	var place := shares.size() - 1
	var beyond := shares[place]
	while beyond < _FAR_END:
		place -= 1
		beyond += shares[place]
	return place


static func _sorted_keys(table: Dictionary) -> Array:
	var keys := table.keys()
	keys.sort()
	return keys
