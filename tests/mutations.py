"""Hypothesis strategies that damage a sound file, for fuzzing its reader."""

import copy

from hypothesis import strategies as st

_AWKWARD = [0, -1, 1, 2**31, 2**63, 10**400, 1e308, -1e308, 1e-320, 0.5, "", "\0", "\ud800", "a\nb"]
any_json = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(_AWKWARD),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=6), inner, max_size=3)
    ),
    max_leaves=6,
)


@st.composite
def damaged_data(draw, sound):
    """Parsed JSON or TOML with one to three values replaced, removed or added."""
    root = [copy.deepcopy(sound)]
    for _ in range(draw(st.integers(1, 3))):
        parent, key = root, 0
        while isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 7)) < 7:
            parent = parent[key]
            key = draw(
                st.sampled_from(list(parent if isinstance(parent, dict) else range(len(parent))))
            )
        harm = draw(st.sampled_from(["replace", "replace", "remove", "add"]))
        if harm == "replace" or parent is root:
            parent[key] = draw(any_json)
        elif harm == "remove":
            del parent[key]
        elif isinstance(parent, list):
            parent.append(copy.deepcopy(parent[key]))
        else:
            parent[draw(st.text(max_size=6))] = copy.deepcopy(parent[key])
    return root[0]


@st.composite
def damaged_bytes(draw, sound):
    """A file's bytes with one to four stretches cut, overwritten or repeated."""
    data = sound
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        stop = draw(st.integers(start, min(len(data), start + 12)) | st.just(len(data)))
        source = draw(st.integers(0, len(sound)))
        filling = draw(
            st.binary(max_size=4)
            | st.text(' \t\n\r",;=-.0123456789e[]{}#%', max_size=6).map(str.encode)
            | st.just(sound[source : source + 30])
        )
        data = data[:start] + filling + data[stop:]
    return data
