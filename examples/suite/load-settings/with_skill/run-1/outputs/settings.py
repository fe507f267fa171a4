import yaml


def load_settings(path):
    try:
        with open(path) as file:
            return yaml.safe_load(file) or {}
    except FileNotFoundError:
        raise SystemExit(f"Create {path} first.") from None
