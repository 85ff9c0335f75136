"""Text as people type and save it, cut into lines, tokens and columns. It knows no puzzle."""
