"""Certificate files. See docs/formats.md."""

import json
from contextlib import suppress
from fractions import Fraction
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from plyproof.core.errors import UsageError
from plyproof.core.files import naming, parse_json, read_bytes
from plyproof.core.records import checked
from plyproof.core.replies import plain_number
from plyproof.games.certificates.checker import CertificateStep
from plyproof.games.formats.game_json import number_from_json, number_to_json
from plyproof.games.formats.numerals import simplest
from plyproof.spec.game import Payoff

FORMAT = "plyproof-certificate/1"
MAX_STEPS = 2_000_000


class Certificate(NamedTuple):
    steps: list[CertificateStep]
    value: Payoff | None  # a saved strategy need claim none
    game: str  # a reminder for people; nothing rests on it
    cut_short: bool = False


class _File(msgspec.Struct):
    steps: list[CertificateStep]
    value: Any = None
    game: str = ""


def render(certificate: Certificate) -> str:
    """One JSON object, with a step on each line."""
    within_limit(len(certificate.steps))
    value = plain_number(certificate.value)
    if isinstance(value, Fraction):
        simplest(value)  # refuses one that could not be read back
    claim = None if value is None else number_to_json(value)
    head = json.dumps({"format": FORMAT, "game": certificate.game, "value": claim})
    steps = ",\n".join(map(json.dumps, certificate.steps))
    return f'{head[:-1]}, "steps": [\n{steps}\n]}}\n'


def load(path: Path) -> Certificate:
    """Of a file that is cut short, the steps that are whole: they show where it breaks."""
    content = read_bytes(path)
    with naming(path):
        within_limit(content.count(b"true]") + content.count(b"false]"))  # before the slow part
    try:
        data, cut_short = parse_json(content, path), False
    except UsageError:
        data, cut_short = _whole_steps(content), True
        if data is None:
            raise
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UsageError(f'{path} is not a certificate: its "format" is not {FORMAT}')
    with naming(path):
        file = checked(data, _File)
        within_limit(len(file.steps))
        value = file.value if file.value in (None, inf, -inf) else number_from_json(file.value)
    return Certificate(file.steps, value, file.game, cut_short)


def within_limit(steps: int) -> None:
    if steps > MAX_STEPS:
        raise UsageError(f"a certificate has at most {MAX_STEPS:,} steps")


def _whole_steps(text: bytes) -> Any:
    if not text.rstrip().endswith(b"}"):
        with suppress(ValueError, RecursionError):
            return json.loads(text.rpartition(b"\n")[0].rstrip().removesuffix(b",") + b"]}")
    return None
