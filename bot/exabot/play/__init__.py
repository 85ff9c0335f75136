"""Playing on a screen: look, plan, act, confirm."""
