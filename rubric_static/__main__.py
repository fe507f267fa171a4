import os
import sys

if __name__ == "__main__":
    # `python -m` puts the working folder first, where a submission's `json.py` would be imported.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():
        del sys.path[0]

    from rubric_static.cli import main

    main(prog_name="rubric-static")
