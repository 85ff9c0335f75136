"""The real screen and the real mouse."""
