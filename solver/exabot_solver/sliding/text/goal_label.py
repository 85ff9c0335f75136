"""The `goal:` that may stand below a board or above it."""

import re
from collections.abc import Container
from dataclasses import replace

from exabot_solver.text.lines import Line, Text, quoted

_GOAL_LABEL = re.compile(r"\b(?:goal|target)(?: state| board)?\s*(?:[:=]|$)", re.IGNORECASE)


def split_off_goal(text: Text, names: Container[str]) -> tuple[Text, str | None]:
    """The board without its `goal:`, and what follows that label."""
    for index, line in enumerate(text.lines):
        if label := _GOAL_LABEL.search(line.text):
            before, after = (Line(line.number, part) for part in _GOAL_LABEL.split(line.text, 1))
            above = [*text.lines[:index], *([before] if before.tokens else [])]
            below = text.lines[index + 1 :]
            if above:
                goal = "\n".join(part.text for part in [after, *below])
                return replace(text, lines=above), goal
            if below:
                return replace(text, lines=below), line.text[label.end() :]
    for line in text.title:
        if (label := _GOAL_LABEL.search(line.text)) and (goal := line.text[label.end() :].strip()):
            if goal.lower() in names:
                return text, goal
            text.warnings.append(f"the title was not read as a goal: {quoted(goal)}")
    return text, None
