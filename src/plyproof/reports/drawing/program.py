"""A whole program's faults and parts, on a page."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from plyproof.core.parts import Fault
from plyproof.core.text import printable
from plyproof.reports.program import board_of, columns, faults_of, part_cells, place_of, story_of
from plyproof.reports.record import CheckRecord

PROGRAM_STYLE = """\
.fault { display: flex; flex-wrap: wrap; align-items: start; gap: 1rem 2rem; margin: 1rem 0; }
.fault > div { flex: 1 1 20rem; max-width: 44rem; min-width: 0; }
.fault pre { margin: 0; padding: .5rem .8rem; overflow-x: auto; background: var(--leaf-fill); }
.fault .board { padding: .8rem 1rem; border-radius: .6rem; font-size: 1.3rem; line-height: 1.3; }
.board span { display: inline-block; width: .65em; text-align: center; }
.board .wide { width: 1.3em; }
.board .first { color: var(--max); font-weight: bold; }
.board .second { color: var(--min); font-weight: bold; }
.fault .cause { margin-top: 1rem; }
.fault .code { border-left: 3px solid var(--bad); font-size: .95rem; }
.parts { border-collapse: collapse; margin: .8rem 0; }
.parts th, .parts td { padding: .15rem 1.5rem .15rem 0; text-align: left; vertical-align: top; }
.parts th, .parts .mark { white-space: nowrap; }
"""
# The pieces of most boards. Others stay in the colour of the text.
_PIECES = {"X": "first", "x": "first", "O": "second", "o": "second"}


def program_elements(result: CheckRecord) -> Iterator[Element]:
    """Each fault's board and story, then a row for each part."""
    for fault in faults_of(result):
        if fault != result.fault:
            yield _text("h4", f"It also {printable(fault.headline)}")
        yield _fault(fault)
    if not result.parts:
        return
    table = Element("table", {"class": "parts"})
    for part, verdict in result.parts.items():
        name, mark, words = part_cells(part, verdict)
        colour = "FAIL" if verdict.fault else "PASS" if verdict.level else "aside"
        cells = [_text("th", name), _text("td", mark, f"mark {colour}"), _text("td", words)]
        SubElement(table, "tr").extend(cells)
    yield table


def _fault(fault: Fault) -> Element:
    block = Element("div", {"class": "fault"})
    if fault.board:
        block.append(_board(board_of(fault)))
    words = SubElement(block, "div")
    words.extend(_text("p", sentence) for sentence in story_of(fault))
    place = _text("strong", place_of(fault))
    place.tail = f": {printable(fault.cause, 2_000)}"
    SubElement(words, "p", {"class": "cause"}).append(place)
    if fault.code:
        words.append(_text("pre", printable(fault.code.strip()), "code"))
    return block


def _board(rows: list[str]) -> Element:
    """Each character has a cell of its own, so that columns stay straight in any font."""
    board = Element("pre", {"class": "board", "role": "img", "aria-label": " / ".join(rows)})
    for row in rows:
        cells = [""]
        for character in row:
            cells += [""] * bool(cells[-1] and columns(character))  # an accent joins its letter
            cells[-1] += character
        for cell in cells:
            board.append(
                _text("span", cell, "wide" if columns(cell) == 2 else _PIECES.get(cell, ""))
            )
        board[-1].tail = "\n"
    return board


def _text(tag: str, text: str, kind: str = "") -> Element:
    element = Element(tag, {"class": kind} if kind else {})
    element.text = text
    return element
