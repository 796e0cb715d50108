"""Answers as they leave the kit: text, JSON and links."""
