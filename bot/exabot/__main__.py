"""`python -m exabot` is the `exabot` command."""

import sys

from exabot.cli import main

sys.exit(main())
