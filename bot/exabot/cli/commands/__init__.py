"""The options of each command. Its body is imported only when it runs, so `--help` is quick."""
