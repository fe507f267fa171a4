"""The command line, and its one error boundary."""

import errno
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from rubric_static.cli import commands
from rubric_static.cli.exits import INTERNAL, INTERRUPTED, UNUSABLE
from rubric_static.cli.output import discard_output
from rubric_static.collector import seldom_collecting
from rubric_static.errors import RubricStaticError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Commands(click.Group):
    """Imports a command only when it is asked for, which keeps the start quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem for file in Path(commands.__file__).parent.glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    @seldom_collecting()
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RubricStaticError as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(UNUSABLE)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except BrokenPipeError:
            discard_output()
            return None
        except KeyboardInterrupt:
            # Click would exit 1, which says that a gate failed.
            click.echo("interrupted", err=True)
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if isinstance(error, OSError) and error.errno in _NO_ROOM:
                discard_output()
                full = error.filename or "The output"
                click.echo(f"error: {full}: {error.strerror}. Make room, and try again.", err=True)
                ctx.exit(UNUSABLE)
            import traceback

            click.echo(traceback.format_exc(), err=True)
            click.echo("internal error: please report the trace above as a bug.", err=True)
            ctx.exit(INTERNAL)
        finally:
            # The process is about to end, so a last search for garbage would only delay it.
            gc.freeze()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rubric-static", prog_name="rubric-static")
def main() -> None:
    """Settle rubric criteria by static analysis. A submission is never run."""
    # Under RUST_BACKTRACE, ast-grep would read its debug symbols for errors that are expected.
    os.environ.setdefault("RUST_LIB_BACKTRACE", "0")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
