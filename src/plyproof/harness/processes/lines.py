"""A long-lived program that is spoken to in lines of text."""

import fcntl
import os
import selectors
import shlex
import termios
from subprocess import PIPE
from time import monotonic

from plyproof.core.cases import Violation, ViolationKind
from plyproof.core.errors import UsageError
from plyproof.core.replies import steady
from plyproof.core.text import printable
from plyproof.harness.processes.child import Child, ProcessLost

MAX_LINE = 2**20
_CHUNK = 2**16
_ERRORS_KEPT = 2**17  # a Java stack trace of the greatest length still has its first line
_GLANCE = 0.02  # no pipe tells when the program first reads, or dies before its own children


class LineProcess:
    """Runs `command`, split into words as a shell would, until `stop`.

    A program is starting up until it first reads its input. One that ends before that, or takes
    over `start_seconds` to get there, is a `UsageError`.
    """

    def __init__(self, command: str, start_seconds: float) -> None:
        self._command, self._start_seconds = command, start_seconds
        words = _words(command)
        # Holding the reading end too shows what is unread, and means that no write can fail.
        self._unread, self._input = os.pipe()
        try:
            self._child = Child(words, stdin=self._unread, stdout=PIPE, stderr=PIPE, bufsize=0)
        except (OSError, ValueError) as error:
            self._close_input()
            reason = error.strerror if isinstance(error, OSError) else error
            raise self._not_started(f"{printable(words[0])}: {reason}.") from None
        os.set_blocking(self._input, False)
        self._unsent, self._output, self._errors = bytearray(), bytearray(), bytearray()
        self._pipes = selectors.PollSelector()
        process = self._child.process
        assert process.stdout
        assert process.stderr
        self._stdout, self._stderr = process.stdout, process.stderr
        self._pipes.register(self._stdout, selectors.EVENT_READ, self._output)
        self._pipes.register(self._stderr, selectors.EVENT_READ, self._errors)
        self._written, self._launched, self._stopped = 0, monotonic(), False
        self.started: float | None = None  # when it first read, by `time.monotonic`

    def send(self, line: str) -> None:
        """Never blocks: what does not fit in the pipe goes out during `receive`."""
        self._errors.clear()
        if not self._unsent:
            self._pipes.register(self._input, selectors.EVENT_WRITE)
        self._unsent += f"{line}\n".encode()

    def receive(self, seconds: float) -> str:
        """The next line that is not blank. Start-up does not count towards `seconds`."""
        asked, overdue = monotonic(), False
        while not (line := self._take_line()):
            if overdue:
                raise self._silent(seconds)
            if self.started is None:
                self._mind_start_up()
            else:  # the clock is read before the pipes, so a pause of our own accuses no one
                overdue = monotonic() > max(asked, self.started) + seconds
            gone = self._child.process.poll() is not None
            if self._stdout not in self._pipes.get_map() or (not self._pump() and gone):
                raise self._ended()
        self.started = self.started or monotonic()
        return line

    def lost(self, kind: ViolationKind, detail: str) -> ProcessLost:
        """Stops the program, and gives the error to raise."""
        self.stop()
        return ProcessLost(Violation(kind, detail))

    def stop(self) -> None:
        """Ends the program, and all that it started."""
        if not self._stopped:
            self._stopped = True
            self._child.kill()
            self._stdout.close()
            self._stderr.close()
            self._close_input()

    def _take_line(self) -> str:
        while (end := self._output.find(b"\n", 0, MAX_LINE + 1)) >= 0:
            line = self._output[:end].decode("utf-8-sig", "replace").strip()
            del self._output[: end + 1]
            if line:
                return line
        if len(self._output) > MAX_LINE:
            detail = f"Its reply is too long, at over {MAX_LINE:,} bytes: {self._unfinished()}."
            raise self.lost("protocol", detail)
        return ""

    def _pump(self, seconds: float = _GLANCE) -> bool:
        """Serves all three pipes, so that none can fill up. False if none was ready."""
        ready = self._pipes.select(seconds)
        for pipe, _ in ready:
            if pipe.fd == self._input:
                written = os.write(pipe.fd, self._unsent)
                del self._unsent[:written]
                self._written += written
                is_open = bool(self._unsent)
            else:
                pipe.data.extend(chunk := os.read(pipe.fd, _CHUNK))
                is_open = bool(chunk)
            if not is_open:
                self._pipes.unregister(pipe.fileobj)
        del self._errors[:-_ERRORS_KEPT]
        return bool(ready)

    def _has_read(self) -> bool:
        waiting = memoryview(fcntl.ioctl(self._unread, termios.FIONREAD, bytes(4))).cast("i")[0]
        return waiting < self._written

    def _mind_start_up(self) -> None:
        if self._has_read():
            self.started = monotonic()
        elif monotonic() > self._launched + self._start_seconds:
            self.stop()
            raise self._not_started(
                f"it read no input and gave no reply in {self._start_seconds:.3g} s "
                f"(see --timeout).{self._last_words()}"
            )

    def _ended(self) -> Exception:
        ending, reading = self._child.ending(), self.started or self._has_read()
        for _ in range(_ERRORS_KEPT // _CHUNK):
            self._pump(0)
        self.stop()
        if not reading:
            return self._not_started(f"it {ending} before reading any input.{self._last_words()}")
        return self.lost("crash", f"Its process {ending} before it replied.{self._last_words()}")

    def _silent(self, seconds: float) -> ProcessLost:
        return self.lost(
            "hang",
            f"It gave no reply in {seconds:.3g} s (see --timeout): it is still searching, or did "
            f"not end its line and flush it.{self._last_words()}",
        )

    def _last_words(self) -> str:
        """What it wrote since the last request, without the indented lines of a stack trace."""
        lines = self._errors.decode(errors="replace").splitlines()
        telling = [line for line in lines if line[:1].strip() and len(line) > 1] or lines
        tail = " | ".join(printable(steady(line)) for line in telling[-3:])
        words = f" Its output stops at {self._unfinished()}." if self._output.strip() else ""
        return words + (f" Its standard error ends: `{tail}`." if tail else "")

    def _unfinished(self) -> str:
        return f"`{printable(self._output[:500].decode(errors='replace'), 80)}`"

    def _not_started(self, reason: str) -> UsageError:
        return UsageError(f"the command `{printable(self._command)}` could not start: {reason}")

    def _close_input(self) -> None:
        os.close(self._unread)
        os.close(self._input)


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"cannot read the command `{printable(command)}`: {error}") from None
    if not words:
        raise UsageError("the command is empty")
    if operators := {"&&", "||", "|", ";", "<", ">"}.intersection(words):
        raise UsageError(f"no shell runs the command, so for {min(operators)} write: sh -c '...'")
    return words
