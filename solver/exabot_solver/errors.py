"""What the solver raises when it is handed something it cannot work with."""


class InputError(ValueError):
    """A board, move or option is wrong. The message names the fault."""
