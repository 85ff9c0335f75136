"""Seeing and playing the solitaire on a screen."""
