"""ПАСЬЯНС, the solitaire in EXAPUNKS."""
