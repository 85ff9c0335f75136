"""The console, progress, boards in colour and the user's files. Nothing here knows a command."""
