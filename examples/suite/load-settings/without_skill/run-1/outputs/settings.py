import yaml


def load_settings(path):
    with open(path) as file:
        return yaml.load(file, Loader=yaml.Loader)
