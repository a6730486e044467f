"""A game on its way into or out of a front end that has no folder: dropped files, zips and links."""
