"""Wins ПАСЬЯНС from the screen, and solves sliding boards and pancake stacks."""
