import subprocess


def pack(folder):
    archive = f"{folder}.tgz"
    subprocess.run(["tar", "czf", archive, "--", folder], check=True)
    return archive
