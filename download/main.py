"""What exabot.exe runs."""

import multiprocessing
import runpy
import sys

if __name__ == "__main__":
    # There is no python.exe here, so worker processes and the practice table start as exabot.exe.
    multiprocessing.freeze_support()
    if sys.argv[1:3] == ["-P", "-m"]:
        del sys.argv[:3]
        runpy.run_module(sys.argv[0], run_name="__main__")
    else:
        from exabot.__main__ import main

        sys.exit(main())
