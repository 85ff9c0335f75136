#!/bin/sh
# On macOS, double-click this to start exabot. On Linux, choose to run it in a terminal.
for python in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        EXABOT_COMMAND="./exabot.command" exec "$python" "$(dirname "$0")/start.py" "$@"
    fi
done
echo "exabot needs Python 3.11 or later. Get it from https://www.python.org/downloads/" >&2
if [ $# = 0 ] && [ -t 0 ]; then
    printf 'Press Enter to close. ' >&2
    read -r _
fi
exit 3
