"""From a board to a picture.

Nothing here imports OpenCV. The practice window draws with this package, and on macOS OpenCV's own
copy of SDL clashes with pygame's.
"""
