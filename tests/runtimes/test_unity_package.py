"""The Unity package's files, and its .jslib in Chromium against a real study."""

import re

from tests.runtimes.drivers_csharp import RUNTIME
from tests.runtimes.drivers_js import ROOT, site
from tests.runtimes.test_js_playtest import stored, ticks
from tests.runtimes.unity_metas import assets, meta_of
from tests.study.studies import SMALL, write_study
from tests.web.servers import study_serve
from tests.web.study.browsing import begin, patiently, press, reach

PAGE = "tests/runtimes/csharp/jslib.html"
A_BURST = """() => {
  for (let n = 0; n < 1200; n++) {
    call("SparringPost", JSON.stringify({ type: "event", event: { type: "tick", n } }));
  }
  call("SparringPost", '{"type":"done"}');
}"""


def test_each_file_and_folder_has_a_meta_with_a_guid_of_its_own():
    metas = set(RUNTIME.rglob("*.meta"))
    assert metas == set(map(meta_of, assets())), "Run python -m tests.runtimes.unity_metas"
    guids = {re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.M)[1] for meta in metas}
    assert len(guids) == len(metas)


def test_the_jslib_has_what_is_imported_and_keeps_a_memory_until_storage_is_full(page):
    imported = re.findall(r"extern \S+ (\w+)\(", (RUNTIME / "Unity" / "Browser.cs").read_text())
    with site(ROOT) as files:
        page.goto(files + PAGE)
        assert set(page.evaluate("Object.keys(LibraryManager.library)")) == {*imported, "$sparring"}
        assert page.evaluate("[call('SparringIsInMatch'), call('SparringRead', 'é')]") == [0, 0]
        assert page.evaluate("call('SparringWrite', 'é', 'Zoë 😈')") == 1
        assert page.evaluate("call('SparringWrite', 'é', 'x'.repeat(6e6))") == 0
        page.reload()
        assert page.evaluate("UTF8ToString(call('SparringRead', 'é'))") == "Zoë 😈"
        page.set_content(f'<iframe name="sparring-match-1" src="{files}{PAGE}"></iframe>')
        assert page.frames[1].evaluate("call('SparringIsInMatch')") == 1


def test_the_jslib_delivers_a_burst_of_events_from_inside_a_hosts_wrapper(page, tmp_path):
    with site(ROOT) as files, site(tmp_path) as host:
        (tmp_path / "wrapper.html").write_text(f'<iframe src="{files}{PAGE}"></iframe>')
        game_url = f"{host}wrapper.html?"
        write_study(tmp_path, SMALL.replace("http://127.0.0.1:9/", game_url), match=600)
        with study_serve(tmp_path) as url:
            begin(page, url)
            press(page, "Start the game")
            frame = page.frame_locator("iframe").frame_locator("iframe")
            patiently(frame.get_by_text("Loaded")).to_be_visible()
            page.frames[-1].evaluate(A_BURST)
            reach(page, "break")
            page.goto("about:blank")
    assert stored(tmp_path, "tick") == ticks(1200)
