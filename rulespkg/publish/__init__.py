"""Answers as they leave the kit: for blogs, forums, spreadsheets, links and a static site."""
