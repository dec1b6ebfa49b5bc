import os
import select
import shlex
from contextlib import contextmanager

import pytest

from plyproof.core.errors import UsageError
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.lines import MAX_LINE, LineProcess


@contextmanager
def shell(script, start_seconds=30):
    process = LineProcess(shlex.join(["sh", "-c", script]), start_seconds)
    try:
        yield process
    finally:
        process.stop()


def reply_of(script, seconds=30, start_seconds=30):
    with shell(script, start_seconds) as process:
        process.send("hello")
        return process.receive(seconds)


def test_lines_larger_than_a_pipe_pass_both_ways():
    with shell("cat") as process:
        for letter in "ab":
            process.send(letter * MAX_LINE)
        assert [process.receive(30) for _ in "ab"] == ["a" * MAX_LINE, "b" * MAX_LINE]


def test_a_flood_of_standard_error_does_not_block_the_reply():
    assert reply_of("head -c 3000000 /dev/zero >&2; cat") == "hello"


def test_blank_lines_carriage_returns_and_a_byte_order_mark_are_dropped():
    assert reply_of(r"read x; printf '\n \r\n\357\273\277yes\r\n'") == "yes"


def test_start_up_is_not_counted():
    assert reply_of("sleep 1.5; cat", seconds=1) == "hello"


@pytest.mark.parametrize(
    ("script", "kind", "words"),
    [
        ("echo boom >&2; echo '  at frame' >&2; exit 3", "crash", "status 3 .* ends: `boom`"),
        ("kill -SEGV $$", "crash", "signal 11"),
        ("sleep 60 & exit 4", "crash", "status 4"),
        (r"printf '\033[2J' >&2; exit 1", "crash", r"`\\x1b\[2J`"),
        ("yes | tr -d '\n'", "protocol", "too long, at over 1,048,576 bytes: `yyy"),
    ],
)
def test_a_lost_process_is_explained(script, kind, words):
    with pytest.raises(ProcessLost, match=words) as lost:
        reply_of(f"read x; {script}")
    assert lost.value.violation.kind == kind


@pytest.mark.parametrize(
    ("script", "words"),
    [("printf half; sleep 60", "flush.*`half`"), ("yes ''", "no reply"), ("yes >&2", "no reply")],
)
def test_silence_ends_in_time(script, words):
    with pytest.raises(ProcessLost, match=words) as lost:
        reply_of(f"read x; {script}", seconds=0.3)
    assert lost.value.violation.kind == "hang"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("./no-such-program", "could not start: ./no-such-program: No such file"),
        (" ", "empty"),
        ("sh -c 'x", "No closing quotation"),
        ("cd x && ./y", "no shell"),
        ("a\0b", "null byte"),
    ],
)
def test_a_command_that_cannot_be_run(command, words):
    with pytest.raises(UsageError, match=words):
        LineProcess(command, 30)


def test_a_program_that_never_reads_has_not_started():
    with pytest.raises(UsageError, match=r"status 1 before reading.*no such class"):
        reply_of("echo no such class >&2; exit 1")
    with pytest.raises(UsageError, match="read no input"):
        reply_of("sleep 60", start_seconds=0.1)


def test_stopping_ends_what_the_program_started(tmp_path):
    os.mkfifo(held := tmp_path / "held")
    with open(os.open(held, os.O_RDONLY | os.O_NONBLOCK), "rb") as watch:
        assert reply_of(f"exec 3>{shlex.quote(str(held))}; sleep 600 & cat") == "hello"
        assert select.select([watch], [], [], 30)[0]
        assert watch.read() == b""  # no writer is left
