"""Text as people type and save it: its lines, words and readings. It knows no puzzle."""
