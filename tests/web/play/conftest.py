import pytest

from sparring.web.play import Menus, play_app
from tests.web.servers import running

# The ghosts cannot reach the player's corner before the steps run out.
CORRIDOR = """\
; t_min = 1
; t_max = 8
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%...........................G%
%.%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%...P%%%%%%%%%%%%%%%%%%%%%%%%%
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    stage = tmp_path_factory.mktemp("play") / "corridor.lay"
    stage.write_text(CORRIDOR)
    given = {"pacman": {"stage": str(stage)}, "arena": {"seconds": "1"}}
    with running(play_app(Menus(given))) as url:
        yield url
