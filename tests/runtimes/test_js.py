import json
import re
import shutil
from functools import partial

import pytest

import sparring
from benchmarks.javascript import FOR_JOURNALS, FOR_PLAY, FOR_PLAYTESTS, bundled_bytes
from tests.api import javascript
from tests.runtimes import damage, drivers_js, suite
from tests.runtimes.drivers_js import NATIVE, ROOT, RUNTIME, site, tool
from tests.test_docs import BLOCK

TOOLS = ROOT / "node_modules" / ".bin"
KEPT = {"raiders": "squad", "opening": "choice", "dial": "dial"}
TYPED_GAME = """
import { Dial, Rulebook, type Setting, Squad, Tactician } from "%s";
const guard = new Squad(Rulebook.fromData({}), new Tactician("trade"), { seed: 1 }).spawn();
export const state: string = guard.handle("see", { situation: { weapon: "bow" } });
export const setting: Setting = new Dial(0.3, { knobs: { speed: [1, 2] } }).pick();
// @ts-expect-error
guard.handle("see", { situation: { distance: 3 } });
guard.dealt(2, { move: guard.handle("see", { hints: { rush: 3 } }) });
// @ts-expect-error
new Tactician("win");
// @ts-expect-error
guard._timeOut();
"""


def guide_samples(mark=""):
    blocks = BLOCK.findall((ROOT / "docs" / "guide-javascript.md").read_text("utf-8"))
    return "".join(code for found, language, code in blocks if (found, language) == (mark, "js"))


def texts(folder):
    return {path.relative_to(folder): path.read_text("utf-8") for path in folder.rglob("*.ts")}


def test_node_passes_the_cases():
    suite.check_cases(drivers_js.run)
    suite.check_python_only_saves_are_refused(drivers_js.run)


@pytest.mark.hypothesis
def test_damaged_files_are_refused_or_played_as_in_python():
    damage.check_damaged_files(drivers_js.run)


def test_chromium_passes_the_cases(page):
    suite.check_cases(partial(drivers_js.run_in_chromium, page))


def test_a_run_handed_between_node_chromium_and_python_goes_on_unchanged(page):
    chromium = partial(drivers_js.run_in_chromium, page)
    suite.check_hand_over([drivers_js.run, suite.driver.run, chromium, drivers_js.run])


@pytest.mark.parametrize(
    ("file", "constant"),
    [("rules/experience.js", "const GAIN ="), ("difficulty/estimate.js", "const DRIFT =")],
)
def test_a_slightly_changed_constant_fails_the_cases(tmp_path, file, constant):
    copy = shutil.copytree(RUNTIME, tmp_path / "js")
    source = (copy / file).read_text("utf-8")
    (copy / file).write_text(source.replace(constant, f"{constant} 1.001 *"), "utf-8")
    with pytest.raises(AssertionError, match="wanted"):
        suite.check_cases(partial(drivers_js.run, entry=copy / "index.js"))


def test_the_native_tests_pass():
    assert "# fail 0" in tool("node", "--test-reporter=tap", NATIVE / "runtime.test.js")


def test_all_that_plays_is_under_23_and_a_half_kb():
    assert 0 < bundled_bytes(FOR_PLAY) < 24_000


def test_with_the_recorder_and_the_playtest_clients_it_is_under_25_and_a_half_kb():
    assert 0 < bundled_bytes(FOR_PLAYTESTS) < 26_500


def test_with_the_journal_too_it_is_under_28_and_a_half_kb():
    assert 0 < bundled_bytes(FOR_JOURNALS) < 29_000


def test_the_store_and_all_else_add_under_one_and_a_half_kb():
    assert 0 < bundled_bytes("*") - bundled_bytes(FOR_JOURNALS) < 1_500


def test_no_syntax_is_too_new_for_chromium_85():
    """tsconfig.types.json guards the built-ins."""
    bundle = partial(tool, TOOLS / "esbuild", RUNTIME / "index.js", "--bundle", "--format=esm")
    # Chromium 85 has both, which esbuild rewrites for the sake of rare cases.
    kept = [
        f"--supported:{name}=true" for name in ("optional-chain", "regexp-unicode-property-escapes")
    ]
    assert bundle("--target=chrome85", *kept) == bundle("--target=esnext")


def test_the_single_file_passes_the_cases_from_a_page_on_disk(page, tmp_path):
    tool("npm", "run", "bundle", "--", f"--outfile={tmp_path / 'sparring.js'}")
    driver = (NATIVE / "driver.js").read_text("utf-8").replace("export function", "function")
    html = f'<meta charset="utf-8"><script src="sparring.js"></script><script>{driver}</script>'
    (tmp_path / "index.html").write_text(html, "utf-8")
    page.goto((tmp_path / "index.html").as_uri())
    play = "programs => run(Sparring, programs)"
    suite.check_cases(lambda programs: json.loads(page.evaluate(play, json.dumps(programs))))


def test_the_declarations_are_those_of_the_source(tmp_path):
    tool(TOOLS / "tsc", "-p", "tsconfig.types.json", "--outDir", tmp_path)
    assert texts(RUNTIME / "types") == texts(tmp_path), "Run `npm run types`."


def test_it_installs_as_a_package_or_a_folder_with_its_types(cli, tmp_path):
    cli("runtime", "add", "js", ".")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    tool("npm", "install", "--offline", "--install-links", "./sparring", cwd=tmp_path)
    package = json.loads((tmp_path / "node_modules/sparring/package.json").read_text())
    assert package["version"] == sparring.__version__
    (tmp_path / "a.ts").write_text(TYPED_GAME % "sparring")
    (tmp_path / "b.ts").write_text(TYPED_GAME % "./sparring/index.js")
    tool(
        TOOLS / "tsc", "--strict", "--noEmit", "--module", "nodenext", "a.ts", "b.ts", cwd=tmp_path
    )
    readme = BLOCK.search((RUNTIME / "README.md").read_text("utf-8"))[3]
    (tmp_path / "a.js").write_text(readme.replace("./sparring/index.js", "sparring"))
    tool("node", "a.js", cwd=tmp_path)


def test_the_guide_teaches_enemies_in_fifteen_lines(cli, tmp_path):
    cli("runtime", "add", "js", ".")
    game = guide_samples("file: game.mjs")
    assert len(game.splitlines()) <= 15
    (tmp_path / "game.mjs").write_text(game, "utf-8")
    lessons = tool("node", "game.mjs", cwd=tmp_path)
    assert "when weapon is bow, flank pays off" in lessons
    assert "when weapon is sword, rush pays off" in lessons


def test_the_guide_runs_in_a_browser_and_its_log_can_be_measured(page, cli, tmp_path):
    cli("runtime", "add", "js", ".")
    code = guide_samples("file: game.mjs") + guide_samples()
    html = f'<link rel="icon" href="data:,"><script type="module">{code}</script>'
    (tmp_path / "index.html").write_text(html, "utf-8")
    with site(tmp_path) as url:
        for _ in range(3):
            page.goto(url)
        page.evaluate("dispatchEvent(new Event('pagehide'))")
    log = page.evaluate("localStorage['my-studio/my-game.log']")
    (tmp_path / "play.csv").write_text(log, "utf-8", newline="")
    report = cli.json("interest", "play.csv", "--t-min", 1, "--t-max", 60, "--cells", 9)
    assert report["versions"]["learning"]["games"] == 3
    stored = json.loads(page.evaluate("localStorage['my-studio/my-game']"))
    assert {key: memory["of"] for key, memory in stored.items()} == KEPT
    assert stored["opening"]["experience"]["judged"] == 3


def test_the_api_page_explains_every_type_that_it_names():
    page = javascript.reference()
    code = re.sub(r"/\*.*?\*/", "", "".join(code for *_, code in BLOCK.findall(page)), flags=re.S)
    named = set(re.findall(r"(?:[:|<,]|extends) ?([A-Z]\w+)", code))
    built_in = {"Error", "Iterable", "Promise", "Readonly", "ReadonlyMap", "Record"}
    assert named - set(re.findall(r"^## `(\w+)`", page, re.M)) == built_in
