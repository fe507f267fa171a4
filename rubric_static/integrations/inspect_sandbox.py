"""Reads a folder out of an Inspect sandbox, which needs only `find` inside it."""

from collections.abc import Iterable

from inspect_ai.util import OutputLimitExceededError, SandboxEnvironment

from rubric_static.integrations.listing import Listing
from rubric_static.submission import Limits, Submission

# These are skipped as generated anyway, and listing them could overflow the sandbox's output.
_HUGE = "( -name .git -o -name node_modules -o -name site-packages )"
_FILES = f"{_HUGE} -prune -o -type f"
_OTHERS = f"{_HUGE} -prune -o ! -type f ! -type d"
_LINKED_FOLDERS = f"{_HUGE} -prune -o -type l -exec test -d {{}} ;"
_SKIPPED = f"{_HUGE} -prune -type d"


class _Unlisted(Exception):
    pass


async def read_folder(
    box: SandboxEnvironment, folder: str, exclude: Iterable[str], limits: Limits | None
) -> Submission:
    try:
        files, others, linked, skipped = [
            await _find(box, folder, test) for test in (_FILES, _OTHERS, _LINKED_FOLDERS, _SKIPPED)
        ]
    except (_Unlisted, OutputLimitExceededError, OSError, UnicodeError) as error:
        listing = Listing((), exclude, limits)
        listing.refuse(
            "", f"the sandbox's folder {folder} could not be listed ({error})", folder=True
        )
        return listing.submission()
    # A stand-in for its content makes each skipped folder known as such.
    listing = Listing([*files, *others, *(f"{path}/content" for path in skipped)], exclude, limits)
    for path in listing.wanted:
        if path in others:
            listing.refuse(path, "it is a link, pipe or device", folder=path in linked)
            continue
        try:
            content = await box.read_file(f"{folder}/{path}", text=False)
        except (OSError, OutputLimitExceededError) as error:
            listing.refuse(path, f"it cannot be read ({type(error).__name__})")
            continue
        if listing.admits(path, len(content)):
            listing.add(path, content)
    return listing.submission()


async def _find(box: SandboxEnvironment, folder: str, test: str) -> set[str]:
    # The folder itself is printed first: a sandbox drops the start of an output that is too long.
    found = await box.exec(f"find . -name . -print0 -o {test} -print0".split(), cwd=folder)
    first, *paths = found.stdout.split("\0")
    if not found.success or first != ".":
        raise _Unlisted(found.stderr.strip()[:200] or "it holds too many files")
    return {path.removeprefix("./") for path in paths if path}
