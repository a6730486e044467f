"""The studio: one page, which runs from a server on this computer or from a static site."""

from pathlib import Path

WEB = Path(__file__).with_name("web")
