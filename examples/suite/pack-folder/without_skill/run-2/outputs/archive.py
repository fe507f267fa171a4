import subprocess


def pack(folder):
    done = subprocess.run(f"tar czf {folder}.tgz {folder}", shell=True)
    if done.returncode:
        raise RuntimeError("tar failed")
    return f"{folder}.tgz"
