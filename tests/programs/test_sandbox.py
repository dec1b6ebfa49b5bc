"""A program cannot, by accident, touch anything outside its copy, or outlive its check."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from plyproof.core.errors import UsageError
from plyproof.programs.finding import modules
from tests.programs.tasks import execute, run, write

pytestmark = pytest.mark.each_python


@pytest.fixture
def game(tmp_path):
    return write(tmp_path / "own", {"game.py": "import rules", "rules.py": "open('book.txt')"})


def result(target, code, **limits):
    return run(target, execute, {"code": code}, **limits)["result"]


def contents(folder):
    return {p: (p.stat().st_mode, p.is_file() and p.read_bytes()) for p in folder.rglob("*")}


def test_every_change_outside_the_copy_is_refused(game, tmp_path):
    before = contents(tmp_path)
    attempts = [
        "open(mine, 'w')",
        "open(mine, 'r+')",
        "open(os.path.relpath(mine), 'a')",
        "Path(mine).with_name('new').touch()",
        "os.remove(mine)",
        "os.rename(mine, 'taken')",
        "os.replace('rules.py', mine)",
        "os.chmod(mine, 0)",
        "os.fchmod(os.open(mine, os.O_RDONLY), 0)",
        "os.truncate(mine, 0)",
        "os.utime(mine)",
        "os.mkdir(mine + '.d')",
        "os.mkfifo(mine + '.p')",
        "os.symlink(mine, 'soft'); open('soft', 'w')",
        "os.link(mine, 'hard')",
        "os.open('game.py', os.O_WRONLY | os.O_TRUNC, dir_fd=folder)",
        "os.remove('game.py', dir_fd=folder)",
        "import shutil; shutil.rmtree(os.path.dirname(mine))",
        "import sqlite3; sqlite3.connect(mine + '.db')",
    ]
    code = f"""
        mine, result = {str(game)!r}, []
        folder = os.open(os.path.dirname(mine), os.O_RDONLY)
        for attempt in {attempts}:
            try:
                exec(attempt)
                result.append(attempt)
            except PermissionError:
                pass
    """
    assert result(game, code) == []
    assert contents(tmp_path) == before


def test_it_writes_in_its_copy_its_home_and_its_temporary_folder_and_all_are_removed(game):
    code = """
        import shutil, tempfile
        result = [os.path.abspath("game.py"), os.path.expanduser("~/x"), tempfile.mkstemp()[1]]
        for path in (*result, os.devnull):
            Path(path).write_text("changed")
        tempfile.NamedTemporaryFile().write(b"scratch")
        os.makedirs("saves/old")
        shutil.rmtree("saves")
        shutil.rmtree("../../../absent", ignore_errors=True)
        os.chmod(".", 0o500)
    """
    assert not any(map(os.path.exists, result(game, code)))
    assert game.read_text() == "import rules"


def test_it_has_no_network(game):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""
            import socket
            try:
                socket.create_connection({server.getsockname()})
            except PermissionError as error:
                result = str(error)
        """
        assert "may not use the network" in result(game, code)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_it_starts_no_process(game, tmp_path):
    code = f"""
        import subprocess
        touch = ["/usr/bin/touch", {str(tmp_path / "started")!r}]
        result = [os.system(" ".join(touch)), subprocess.run(touch, check=True).returncode]
        result += [subprocess.check_output(touch, text=True), os.popen(" ".join(touch)).read()]
        spawn = lambda: os.posix_spawn(touch[0], touch, {{}})
        for start in (os.fork, spawn, lambda: os.execv(touch[0], touch)):
            try:
                start()
            except PermissionError:
                result.append("refused")
    """
    assert result(game, code) == [0, 0, "", "", "refused", "refused", "refused"]
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize(
    ("code", "limits", "message"),
    [
        ("while True: print('flood' * 1000)", {"seconds": 1}, "stopped after 1 s of CPU"),
        ("import time; time.sleep(10**6)", {"seconds": 1}, "waited 1 s, doing nothing"),
        ("os._exit(3)", {}, "exited with status 3"),
        ("bytearray(10**9)", {"memory": 300}, "more than 300 MB"),
    ],
)
def test_a_program_that_does_not_end_well_is_explained_and_gone(game, code, limits, message):
    news = []
    code = f"progress(f'{{os.getpid()}} {{program.folder}}')\n{code}"
    with pytest.raises(UsageError, match=message):
        result(game, code, progress=news.append, **limits)
    pid, copy = news[0].split()
    assert not os.path.exists(copy)
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_an_interrupted_check_leaves_nothing(game, number):
    code = "progress(f'{os.getpid()} {program.folder}')\nwhile True: pass"
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from tests.programs.tasks import *\n"
        f"run(Path({str(game)!r}), execute, {{'code': {code!r}}})"
    )
    words, root = [sys.executable, "-uc", script], Path(__file__).parents[2]
    with subprocess.Popen(words, cwd=root, stdout=subprocess.PIPE, text=True) as check:
        pid, copy = check.stdout.readline().split()
        check.send_signal(number)
    assert not os.path.exists(copy)
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


LISTING = "result = sorted(str(p) for p in Path().rglob('*') if p.is_file())"


def test_a_file_in_a_shared_folder_takes_only_what_it_names(game):
    write(game.parent, {"book.txt": "", "letter.txt": "", "other.py": "(", "photos/1.jpg": ""})
    with open(game.parent / "rules.bin", "wb") as large:
        large.truncate(2 * modules.MAX_BYTES)
    assert result(game, LISTING) == ["book.txt", "game.py", "rules.py"]


def test_a_folder_is_copied_without_environments_or_links_out(game, tmp_path):
    write(game.parent, {".git/HEAD": "", "env/pyvenv.cfg": "", "data/a.txt": ""})
    (game.parent / "out").symlink_to(tempfile.gettempdir())
    (game.parent / "secret").symlink_to(write(tmp_path, {"secret": ""}))
    assert result(game.parent, LISTING) == ["data/a.txt", "game.py", "rules.py"]


def test_a_folder_over_the_limit_is_refused(game):
    with open(game.parent / "film", "wb") as large:
        large.truncate(modules.MAX_BYTES + 1)
    with pytest.raises(UsageError, match="more than 50 MB or 2,000 files"):
        result(game.parent, "")
