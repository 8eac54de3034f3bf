"""The station: its loop, screens and store. Scripts reach it through the `mathtray` command."""

__all__: list[str] = []
