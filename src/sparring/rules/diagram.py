"""Draws a rulebook as a Mermaid flowchart."""

from .rulebook import Rulebook
from .squad import Squad


def mermaid(rulebook: Rulebook, squad: Squad | None = None) -> str:
    """With a `squad`, each arrow has its learned weight, and the designer's in brackets."""
    nodes = {state: f"s{number}" for number, state in enumerate(rulebook.states)}
    lines = ["flowchart LR", f"    start(( )) --> {nodes[rulebook.start]}"]
    lines += [f'    {node}(["{_escape(state)}"])' for state, node in nodes.items()]
    for state, event in rulebook.families:
        designed = rulebook.weights(state, event)
        learned = squad.weights(state, event) if squad else designed
        for move, weight in designed.items():
            label = _escape(event)
            if len(designed) > 1:
                label += f" {learned[move]:.0f}%" + (f" (was {weight:.0f}%)" if squad else "")
            lines.append(f'    {nodes[state]} -->|"{label}"| {nodes[move]}')
    return "\n".join(lines)


def _escape(name: str) -> str:
    """Mermaid's numeric codes keep a name from being read as markup."""
    return "".join(c if c.isalnum() or c in " _-" else f"#{ord(c)};" for c in name)
