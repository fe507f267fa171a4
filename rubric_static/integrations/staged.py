"""The files that a commit is about to hold, read from git's index."""

import os
import posixpath
import subprocess
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rubric_static.errors import SubmissionError
from rubric_static.integrations.listing import Listing
from rubric_static.submission import Limits, Submission

_LINK, _SUBMODULE = "120000", "160000"


class _Entry(NamedTuple):
    mode: str
    blob: str


def repository_root() -> Path:
    return Path(os.fsdecode(_git("rev-parse", "--show-toplevel").rstrip(b"\n"))).resolve()


def staged(root: Path, path: str, exclude: Iterable[str], limits: Limits | None) -> Submission:
    """The staged form of a folder or file, which is named relative to the repository's root."""
    place = Path(os.path.normpath(root / path))
    if not place.is_relative_to(root):
        raise SubmissionError(f"{path}: it is outside the repository. Name a folder inside it.")
    entries = _entries_in(place.relative_to(root).as_posix())
    if not entries and not place.exists():
        raise SubmissionError(f"{path}: the repository has no such folder. Correct the path.")
    listing = Listing(entries, exclude, limits)
    blobs = _blobs_to_read(entries, listing)
    sizes = _git("cat-file", "--batch-check=%(objectsize)", lines=blobs.values()).split()
    admitted = {
        name: int(size)
        for name, size in zip(blobs, sizes, strict=True)
        if listing.admits(name, int(size))
    }
    stream = _git("cat-file", "--batch=", lines=(blobs[name] for name in admitted))
    start = 0
    for name, size in admitted.items():
        # Each blob comes after an empty header line, and before a line end of its own.
        listing.add(name, stream[start + 1 : start + 1 + size])
        start += size + 2
    return replace(listing.submission(), root=place)


def _entries_in(folder: str) -> dict[str, _Entry]:
    # Unlike `ls-files`, this leaves out a file that `git add -N` only announced.
    nothing = _git("hash-object", "-t", "tree", "--stdin").decode().strip()
    options = ("--cached", "--ita-invisible-in-index", "--ignore-submodules=none", "-z")
    fields = os.fsdecode(_git("diff-index", *options, nothing, "--")).split("\0")
    prefix = "" if folder == "." else f"{folder}/"
    entries = {}
    for header, path in zip(fields[0::2], fields[1::2], strict=False):
        _, mode, _, blob, status = header.split()
        if status == "U":
            raise SubmissionError(f"{path}: it has a merge conflict. Resolve and stage it.")
        if path == folder or path.startswith(prefix):
            name = posixpath.basename(path) if path == folder else path.removeprefix(prefix)
            entries[name] = _Entry(mode, blob)
    return entries


def _blobs_to_read(entries: dict[str, _Entry], listing: Listing) -> dict[str, str]:
    blobs = {}
    for name in listing.wanted:
        mode, blob = entries[name]
        if mode == _SUBMODULE:
            listing.refuse(name, "it is a submodule", folder=True)
        elif mode != _LINK:
            blobs[name] = blob
        else:
            written = os.fsdecode(_git("cat-file", "blob", blob))
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), written))
            if target in entries and entries[target].mode not in (_LINK, _SUBMODULE):
                blobs[name] = entries[target].blob
            elif target != "." and not any(path.startswith(f"{target}/") for path in entries):
                folder = not posixpath.splitext(name)[1]
                listing.refuse(name, "it links to no staged file of the submission", folder=folder)
    return blobs


def _git(*arguments: str, lines: Iterable[str] = ()) -> bytes:
    text = "".join(f"{line}\n" for line in lines)
    try:
        done = subprocess.run(["git", *arguments], input=text.encode(), capture_output=True)
    except OSError as error:
        raise SubmissionError(f"git did not start ({error.strerror}). Install it.") from error
    if done.returncode:
        raise SubmissionError(
            f"git {arguments[0]}: {done.stderr.decode(errors='replace').strip()}. "
            "Run the hook inside a git repository; elsewhere, use 'rubric-static check'."
        )
    return done.stdout
