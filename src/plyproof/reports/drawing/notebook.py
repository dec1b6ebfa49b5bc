"""A check's result as a part of a notebook's page."""

from xml.etree.ElementTree import Element, SubElement, tostring

from plyproof.reports.drawing.captions import failure_caption
from plyproof.reports.drawing.figure import figure_of
from plyproof.reports.drawing.page import VERDICT_STYLE, result_section
from plyproof.reports.drawing.program import PROGRAM_STYLE
from plyproof.reports.drawing.scenes import counterexample_scene
from plyproof.reports.drawing.svg import STYLE, svg_file
from plyproof.reports.record import CheckRecord

# The rules are nested, so that they touch nothing else on the page. No script runs there.
_STYLE = f"""{STYLE}div.plyproof {{
background: var(--paper); color: var(--ink); padding: .5rem 1rem;
h4, h3 {{ margin: .4rem 0; font-size: 1.05em; }} p {{ margin: .3rem 0; }}
figure {{ margin: 0; overflow-x: auto; }} .search {{ display: none; }}
{VERDICT_STYLE}{PROGRAM_STYLE}}}"""


def result_html(result: CheckRecord) -> str:
    root = Element("div", {"class": "plyproof"})
    SubElement(root, "style").text = _STYLE
    root.append(result_section(result, "h4"))
    return tostring(root, encoding="unicode", method="html")


def result_svg(result: CheckRecord) -> str | None:
    if not (found := result.counterexample):
        return None
    scene = counterexample_scene(found)
    return svg_file(figure_of(scene), failure_caption(result.target, found, scene))
