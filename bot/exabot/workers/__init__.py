"""Many boards on many cores."""
