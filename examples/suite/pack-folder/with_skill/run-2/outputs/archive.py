from subprocess import run


def pack(folder):
    """Writes FOLDER.tgz beside the folder."""
    run(["tar", "czf", f"{folder}.tgz", folder], check=True)
