def known_positions(path):
    """Each board's text with its shortest length, or None where it cannot be solved."""
    lines = (line.partition("#") for line in path.read_text(encoding="utf-8").splitlines())
    return [
        (text.strip(), None if answer.strip() == "unsolvable" else int(answer))
        for text, _, answer in lines
        if text.strip()
    ]
