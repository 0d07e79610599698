"""Four ghosts that do not learn: a fixed strategy, hunters or four networks, at a pace.

In a `sparring.team` file, `ghosts` is a strategy's name, or four objects with the layers `hidden`
and `output`. Each row of a layer is one neuron's weights, and then its bias. `hunters` holds any of
the numbers of `Hunters`. `pace` and `notes` are optional, and other keys are ignored.
"""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._arrays import Floats
from ..._core.errors import SparringError, require_integer, require_number, unknown_name
from ..._core.fields import Field, JsonObject
from ..._core.files import PathLike
from ..._core.formats import Format
from ...evolve import Network
from ..kernels.records import GHOSTS, MAX_HIDDEN, NEURAL, PAPER_PACE, TEAM, Record
from ..names import STRATEGIES
from .hunters import Hunters

TEAM_FORMAT = Format("sparring.team", 2)
_SLOWEST_PACE = 0.01
_HEAVIEST = 1_000_000


def ghost_network(hidden: int = 5) -> Network:
    """From (px, py, cx, cy) to a score for up, down, left and right."""
    return Network(4, require_integer("The number of hidden neurons", hidden, 1, MAX_HIDDEN), 4)


class Team:
    """`ghosts` is a strategy's name, `Hunters`, one genome for all four ghosts, or four genomes.

    "random" ghosts go any open way. A "follower" shortens the longer of its two offsets to the
    player. "near-optimal" ghosts are drawn to the player and pushed from the nearest other ghost.
    A network scores up, down, left and right from the (x, y) offsets to those two, and the ghost
    takes the best open way. It has at most 64 hidden neurons.

    Ghosts move on the share of steps that `pace` gives, from 0.01 to 1. `notes` say how the team
    was made.
    """

    def __init__(
        self,
        ghosts: str | Hunters | ArrayLike,
        *,
        pace: float = PAPER_PACE,
        notes: Mapping[str, Any] | None = None,
    ) -> None:
        self._pace = require_number("pace", pace, _SLOWEST_PACE, 1)
        self.notes = dict(notes or {})
        self._genomes: Floats | None = None
        self._hunters: Hunters | None = None
        if isinstance(ghosts, Hunters):
            self._hunters, ghosts = ghosts, "hunters"
        if isinstance(ghosts, str):
            if ghosts not in STRATEGIES:
                raise unknown_name("ghost strategy", ghosts, STRATEGIES)
            self._strategy = ghosts
            self._records = np.zeros(1, TEAM)
            self._records["strategy"], self._records["pace"] = STRATEGIES.index(ghosts), pace
            if ghosts == "hunters":
                self._hunters = self._hunters or Hunters()
                for name, value in asdict(self._hunters).items():
                    self._records[name] = value
        else:
            self._strategy = "neural"
            self._genomes = _four_genomes(ghosts)
            self._records = pack_teams(self._genomes[None], self._pace)

    @property
    def strategy(self) -> str:
        """A fixed strategy's name, "hunters" or "neural"."""
        return self._strategy

    @property
    def pace(self) -> float:
        """The share of steps on which the ghosts move."""
        return self._pace

    @property
    def hunters(self) -> Hunters | None:
        """The team's numbers, if its strategy is "hunters"."""
        return self._hunters

    @property
    def genomes(self) -> Floats:
        """One row per ghost, laid out as in `sparring.evolve.Network`."""
        if self._genomes is None:
            raise SparringError(
                f"{self.strategy} ghosts have no networks to evolve. "
                "Use 'trained', or a team file from 'sparring pacman train'."
            )
        return self._genomes.copy()

    @property
    def _record(self) -> Record:
        return self._records[0]

    def __repr__(self) -> str:
        return f"<Team: {self.strategy} ghosts at pace {self.pace:g}>"

    def to_dict(self) -> JsonObject:
        """The ghosts, their pace and the notes, as plain JSON data."""
        ghosts: object = self.strategy
        if self._genomes is not None:
            layers = zip(*_network_for(self._genomes).layers(self._genomes), strict=True)
            ghosts = [{"hidden": h.tolist(), "output": o.tolist()} for h, o in layers]
        extra = {"hunters": asdict(self._hunters)} if self._hunters else {}
        return TEAM_FORMAT.stamp(
            {"pace": self.pace, "ghosts": ghosts, **extra, "notes": self.notes}
        )

    def save(self, path: PathLike) -> None:
        """Writes `to_dict` to the file at `path`, whole or not at all."""
        TEAM_FORMAT.save(path, self.to_dict())

    @classmethod
    def from_dict(cls, data: object, *, source: str = "Saved team") -> Self:
        """The team in `data`, which `to_dict` gave. `source` names it in errors."""
        saved = TEAM_FORMAT.open(data, source)
        notes = saved.get("notes", {}).value
        with saved.blamed():
            return cls(
                _read_ghosts(saved),
                pace=saved.get("pace", PAPER_PACE).value,
                notes=notes if isinstance(notes, dict) else {"text": notes},
            )

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """The team saved at `path`."""
        return cls.from_dict(TEAM_FORMAT.load(path).value, source=str(path))


def pack_teams(genomes: Floats, pace: float) -> NDArray[np.void]:
    """Kernel records for `genomes[team, ghost]`. A team of one genome is four clones."""
    network = _network_for(genomes)
    hidden, output = network.layers(genomes)
    records = np.zeros(len(genomes), TEAM)
    records["strategy"], records["neurons"], records["pace"] = NEURAL, network.hidden, pace
    records["hidden"][:, : network.hidden] = hidden.transpose(0, 2, 3, 1)
    records["output"][:, : network.hidden + 1] = output.transpose(0, 3, 2, 1)
    return records


def replace_ghost(record: Record, ghost: int, network: Network, genome: Floats) -> None:
    hidden, output = network.layers(genome)
    record["hidden"][: network.hidden, :, ghost] = hidden
    record["output"][: network.hidden + 1, :, ghost] = output.T


def _network_for(genomes: Floats) -> Network:
    hidden, spare = divmod(genomes.shape[-1] - 4, 9)
    if spare:
        raise SparringError(
            "A ghost's genome has 9 genes per hidden neuron and 4 more, such as 49."
        )
    return ghost_network(hidden)


def _four_genomes(ghosts: ArrayLike) -> Floats:
    try:
        genomes = np.array(ghosts, dtype=np.float64, ndmin=2)
        genomes = np.broadcast_to(genomes, (GHOSTS, genomes.shape[-1])).copy()
    except (TypeError, ValueError):
        raise SparringError("A team needs one genome, or four of equal length.") from None
    if not (np.abs(genomes) <= _HEAVIEST).all():
        raise SparringError(f"A ghost's weights must be numbers within ±{_HEAVIEST:,}.")
    return genomes


def _read_ghosts(saved: Field) -> str | Hunters | Floats:
    ghosts = saved["ghosts"]
    if not isinstance(ghosts.value, str):
        return _read_genomes(ghosts)
    if ghosts.value != "hunters":
        return ghosts.value
    numbers = saved.get("hunters", {}).only([field.name for field in fields(Hunters)])
    with numbers.blamed():
        return Hunters(**numbers.value)


def _read_genomes(ghosts: Field) -> Floats:
    members = ghosts.items(GHOSTS, GHOSTS)
    sizes = [len(member["hidden"].items(1, MAX_HIDDEN)) for member in members]
    network = ghost_network(max(sizes))
    genomes = np.zeros((GHOSTS, network.genes))
    # A smaller network is padded with neurons that have no effect.
    for member, size, genome in zip(members, sizes, genomes, strict=True):
        hidden, output = network.layers(genome)
        hidden[:size] = _read_layer(member["hidden"], size, network.inputs + 1)
        output[:, [*range(size), -1]] = _read_layer(member["output"], network.outputs, size + 1)
    return genomes


def _read_layer(layer: Field, neurons: int, weights: int) -> list[list[float]]:
    return [
        [weight.number(-_HEAVIEST, _HEAVIEST) for weight in row.items(weights, weights)]
        for row in layer.items(neurons, neurons)
    ]
