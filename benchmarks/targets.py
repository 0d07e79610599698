"""How every benchmark says whether it met a target."""


def verdict(met: object) -> str:
    return "met" if met else "MISSED"
