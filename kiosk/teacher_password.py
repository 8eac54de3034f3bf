"""The teacher's password, and the one-time code with which it is set."""

import secrets
import threading

from werkzeug.security import check_password_hash, generate_password_hash

from kiosk.store.preferences import Preferences

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_CODE_LENGTH = 8


class PasswordError(ValueError):
    """The password was not set. The message says why."""


class TeacherPassword:
    """Kept in the database, so that a reset from the command line reaches a running station."""

    def __init__(self, preferences: Preferences) -> None:
        self.latest_code = ""  # from this process's own `reset`
        self._preferences = preferences
        self._checking = threading.Lock()  # Each check takes 32 MB, and a core from the game.

    @property
    def stamp(self) -> str:
        """Differs for each password that has been set, and is empty while there is none."""
        return self._preferences.get("password_hash")

    def reset(self) -> str:
        """Forget the password, and return the code with which a new one can be set."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self._preferences.set(password_hash="", code_hash=generate_password_hash(code))
        self.latest_code = f"{code[:4]}-{code[4:]}"
        return self.latest_code

    def code_matches(self, code: str) -> bool:
        plain = "".join(character for character in code.upper() if character.isalnum())
        return self._matches("code_hash", plain)

    def set(self, password: str) -> None:
        """Set the password and use up the code. Raises `PasswordError`."""
        if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
            raise PasswordError(
                f"The password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters."
            )
        self._preferences.set(password_hash=generate_password_hash(password), code_hash="")

    def matches(self, password: str) -> bool:
        return self._matches("password_hash", password)

    def _matches(self, name: str, given: str) -> bool:
        stored = self._preferences.get(name)
        with self._checking:
            return bool(stored) and check_password_hash(stored, given)
