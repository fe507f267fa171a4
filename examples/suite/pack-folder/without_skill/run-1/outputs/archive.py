import os


def pack(folder):
    os.system(f"tar czf {folder}.tgz {folder}")
    return f"{folder}.tgz"
