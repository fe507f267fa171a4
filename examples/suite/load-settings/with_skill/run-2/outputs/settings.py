from pathlib import Path

from yaml import safe_load


def load_settings(path):
    return safe_load(Path(path).read_text()) or {}
