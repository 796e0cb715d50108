"""Whose rules these are."""

TITLE = "Old-School Rules Kit"
BLOG = "Aeons & Augauries"
BLOG_URL = "https://aeonsnaugauries.blogspot.com"
CREDIT = f"Rules from the blog {BLOG}; odds, rulings and anything marked Kit by the {TITLE}."
