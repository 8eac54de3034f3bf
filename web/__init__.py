"""The children's display, the teacher's pages and the simulator page."""

from web.app import create_app

__all__ = ["create_app"]
