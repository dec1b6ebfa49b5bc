"""Runs the examples in the README and the docs, each page in a folder of its own.

A block with a `title` is written to that file, and a `python` block is executed. In a `console`
block each `$` line is run, and the lines under it must appear in order; `...` matches anything.
Its exit status must be the one that those lines imply.
"""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from plyproof.cli.app import app
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\S*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
STATUSES = {2: r"^(ERROR|error:)", 1: r'^FAIL|"verdict": "fail"', 3: r'^SHORT|"verdict": "unknown"'}


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {k: v for k, v in os.environ.items() if k != "GITHUB_ACTIONS"} | {"PATH": path}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )


def status_of(shown):
    signs = (n for n, sign in STATUSES.items() if any(re.search(sign, line) for line in shown))
    return next(signs, 0)


def check_session(text, folder):
    for entry in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *shown = entry.splitlines()
        done = run(["bash", "-o", "pipefail", "-c", f"exec 2>&1; {command}"], folder)
        output = done.stdout
        assert done.returncode == status_of(shown), f"{command}\n{output}"
        assert "Traceback" not in output
        remaining = iter(output.splitlines())
        for line in (line.strip() for line in shown if line.strip(" .")):
            pattern = ".*".join(map(re.escape, line.split("...")))
            assert any(re.search(pattern, got) for got in remaining), f"{command}\n{line}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page(page):
    for path, anchor in LINK.findall(prose(page)):
        linked = page.parent / path if path else page
        assert linked.exists(), path
        assert not anchor or anchor in anchors(linked), f"{path}#{anchor}"


def test_every_flag_that_the_pages_name_exists():
    parameters = [each for command in app.commands.values() for each in command.params]
    flags = {flag for each in parameters for flag in each.opts + each.secondary_opts}
    named = {flag for page in PAGES for flag in re.findall(r"--[a-z][a-z-]*", page.read_text())}
    assert named - flags == {"--help"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    text, program = page.read_text(), ""
    for language, title, body in BLOCK.findall(text):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(body)
        elif language == "console":
            check_session(body, tmp_path)
        elif language == "python":
            program += body
    if program:
        (tmp_path / "page_example.py").write_text(program)
        done = run([sys.executable, "page_example.py"], tmp_path)
        assert done.returncode == 0, done.stderr


def test_the_reference_of_the_python_api_is_current():
    script = runpy.run_path(str(ROOT / "docs" / "write_api.py"))
    assert script["PAGE"].read_text() == script["page"](), "run: python docs/write_api.py"
