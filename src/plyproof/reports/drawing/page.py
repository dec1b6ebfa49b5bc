"""One self-contained page of pictures, each with a slider that steps through its search."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, tostring

from plyproof.core.text import number, printable
from plyproof.games.formats.counterexample import MAX_STEPS
from plyproof.reports.drawing.captions import failure_caption
from plyproof.reports.drawing.figure import Figure, figure_of
from plyproof.reports.drawing.palette import variables
from plyproof.reports.drawing.program import PROGRAM_STYLE, program_elements
from plyproof.reports.drawing.scenes import counterexample_scene
from plyproof.reports.drawing.svg import STYLE, svg_element
from plyproof.reports.record import CheckRecord
from plyproof.reports.scene import Scene
from plyproof.reports.verdict import closing, opening, remarks

VERDICT_STYLE = """\
.PASS { color: var(--good); } .FAIL, .ERROR { color: var(--bad); } .SHORT { color: var(--min); }
.diff { padding: .5rem .8rem; overflow-x: auto; background: var(--leaf-fill); }
.added { color: var(--good); } .removed { color: var(--bad); }
.aside { color: var(--faint); }
"""
_STYLE = (
    variables(":root")
    + STYLE
    + PROGRAM_STYLE
    + VERDICT_STYLE
    + """\
:root { color-scheme: light dark; }
body { margin: 0; padding: 0 1.5rem 2rem; background: var(--paper);
  color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
section + section { border-top: 1px solid var(--faint); margin-top: 1.5rem; }
section section { margin-left: 1.5rem; }
h2 { font-size: 1.15rem; } h3 { font-size: 1rem; }
p { max-width: 60rem; margin: .3rem 0; }
figure { margin: 0; overflow-x: auto; }
.search { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: 0 1rem;
  padding: .6rem 0; background: var(--paper); }
.search input { width: min(28rem, 100%); }
.plyproof .later { opacity: .3; }
.plyproof g.now rect, .plyproof g.now path:not(.halo) { stroke: var(--ink); stroke-width: 4; }
"""
)
_SCRIPT = """
for (const search of document.querySelectorAll(".search")) {
  const steps = JSON.parse(search.dataset.steps);
  const parts = search.parentNode.querySelectorAll("[data-part]");
  const slider = search.querySelector("input"), output = search.querySelector("output");
  const show = () => {
    const done = steps.slice(0, slider.valueAsNumber), over = slider.value === slider.max;
    const [now, words] = over ? [[], "Drag to step through the search."]
      : done.at(-1) ?? [[], "Before the search"];
    const seen = new Set(done.flatMap(([touched]) => touched));
    parts.forEach((part, place) => {
      part.classList.toggle("later", !over && !seen.has(place));
      part.classList.toggle("now", now.includes(place));
    });
    output.textContent = now.length ? `Step ${done.length} of ${steps.length}: ${words}` : words;
  };
  slider.addEventListener("input", show);
  show();
}
"""


def is_own_page(start: bytes) -> bool:
    """Whether a file that starts so is a page that plyproof wrote."""
    return b'<meta name="generator" content="plyproof">' in start


def check_page(results: Sequence[CheckRecord]) -> str:
    """A section for each result, in order, with a picture for each failure."""
    return _page("plyproof check", [result_section(result) for result in results])


def feedback_page(result: CheckRecord, cases: Mapping[str, bytes]) -> str:
    """One target's result, with the saved `cases` that its replays need, by name, to download."""
    section = result_section(result)
    for name, content in cases.items():
        paragraph = SubElement(section, "p", {"class": "aside"})
        paragraph.text = "To replay it on your own copy, give --game this file: "
        address = f"data:application/json;base64,{b64encode(content).decode()}"
        link = SubElement(paragraph, "a", href=address, download=printable(name))
        link.text = printable(name)
    return _page(printable(result.target), [section])


def scene_page(scene: Scene, caption: Sequence[str]) -> str:
    section = _section("", caption)
    _add_picture(section, scene)
    return _page(caption[0], [section])


def result_section(result: CheckRecord, heading: str = "h2") -> Element:
    word, target = result.exit_status.name, printable(result.target, 500)
    found = None if result.checks else result.counterexample
    if found:
        scene = counterexample_scene(found)
        section = _section(word, failure_caption(target, found, scene), heading)
        _add_picture(section, scene)
    elif result.verdict == "fail":
        section = _section(word, [f"{target} {printable(opening(result))}"], heading)
    else:
        section = _section(word, [target, printable(opening(result), 2_000)], heading)
    if not result.checks:
        section.extend(program_elements(result))
    for paragraph in filter(None, [found and result.origin, *remarks(result)]):
        SubElement(section, "p").text = printable(paragraph, 2_000)
    if not result.checks:
        for paragraph in closing(result):
            SubElement(section, "p", {"class": "aside"}).text = printable(paragraph, 2_000)
    elif result.verdict != "error":
        section.extend(result_section(check, "h3") for check in result.checks)
    if result.repair:
        SubElement(section, "p").text = result.repair.sentence
        diff = SubElement(section, "pre", {"class": "diff"})
        for line in result.repair.diff_lines():
            colour = {"+": "added", "-": "removed"}.get(line[0], "aside")
            SubElement(diff, "span", {"class": colour}).text = line.removesuffix("\r") + "\n"
    return section


def _section(verdict: str, caption: Sequence[str], heading: str = "h2") -> Element:
    section = Element("section")
    word = SubElement(SubElement(section, heading), "span", {"class": verdict})
    word.text, word.tail = verdict, f" {caption[0]}"
    for paragraph in caption[1:]:
        SubElement(section, "p").text = paragraph
    return section


def _add_picture(section: Element, scene: Scene) -> None:
    figure = figure_of(scene)
    if steps := list(_steps(scene, figure)):
        search = SubElement(section, "div", {"class": "search", "data-steps": json.dumps(steps)})
        end = str(len(steps) + 1)
        slider = {"type": "range", "max": end, "value": end, "aria-label": "Step of the search"}
        SubElement(search, "input", slider)
        SubElement(search, "output")
        if len(scene.steps) == MAX_STEPS:
            SubElement(section, "p").text = f"The slider covers the first {MAX_STEPS:,} steps."
    SubElement(section, "figure").append(svg_element(figure))


def _steps(scene: Scene, figure: Figure) -> Iterator[tuple[list[int], str]]:
    """Each step that falls within the figure: the parts that it touches, and its words."""
    lines = {line.edge: place for place, line in enumerate(figure.lines)}
    boxes = {box.name: place for place, box in enumerate(figure.boxes, len(lines))}
    for action, name, move in scene.steps:
        where = f"at {printable(name, 30)} it"
        if move is not None and (name, move) in lines:
            touched = [lines[name, move], boxes[scene.game.play(name, move)]]
            yield touched, f"{where} plays {printable(move, 30)}"
        elif action == "moves" and name in boxes:
            yield [boxes[name]], f"{where} asks for the moves"
        elif action == "score" and name in boxes:
            yield [boxes[name]], f"{where} reads the score {number(scene.game.evaluate(name))}"


def _page(title: str, sections: Sequence[Element]) -> str:
    """Its policy lets nothing load, and no script run but its own."""
    digest = b64encode(sha256(_SCRIPT.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    page = Element("html", lang="en")
    head, body = SubElement(page, "head"), SubElement(page, "body")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", name="generator", content="plyproof")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": policy})
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "title").text = title
    SubElement(head, "style").text = _STYLE
    body.extend(sections)
    SubElement(body, "script").text = _SCRIPT
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"
