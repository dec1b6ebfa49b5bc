"""The `plyproof` command."""

import atexit
import gc
import signal
import sys

import click

from plyproof.cli import audit, check, claim, prove, show, solve, trace, vectors
from plyproof.cli.options import with_bare_chance
from plyproof.cli.output import complain, open_streams, quieten_libraries
from plyproof.core.errors import UsageError


@click.group(
    commands=[m.command for m in (check, claim, prove, solve, audit, trace, show, vectors)],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.pass_context
def app(context: click.Context) -> None:
    """Is this game solver right? A tiny game that says no, or the evidence that says yes."""
    # Workers' imports take as long as the checker's own, so the two are made side by side.
    if context.invoked_subcommand in ("check", "claim", "audit"):
        from plyproof.harness.processes.fork_server import server

        server()


def main() -> None:
    """Exits with 0 if all holds, 1 on a fault, 2 on bad input, 3 if a level was not reached."""
    open_streams()
    quieten_libraries()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    gc.set_threshold(50_000)  # a large game is millions of small objects, none of them garbage
    atexit.register(gc.freeze)  # or Python would search them all for garbage as it ends
    try:
        app(with_bare_chance(sys.argv[1:]), prog_name="plyproof", standalone_mode=False)
        return
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:  # Click's own status, 1, would say that a fault was found
        sys.exit(128 + signal.SIGINT)
    except (UsageError, OSError) as error:
        cause = str(error)
    except MemoryError:
        cause = "there is not enough memory for this input"
    complain(cause)  # only now has the traceback let go of the memory
    sys.exit(2)
