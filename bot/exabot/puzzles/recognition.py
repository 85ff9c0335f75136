from exabot.puzzles import recognize_image

__all__ = ["recognize_image"]
