"""The kinds of visitor that a station has."""

import re

PASSWORD = "a long password"


class Visitor:
    """A browser at `address`, which has opened the sign-in page and so holds a CSRF token."""

    def __init__(self, app, address, host="localhost", **headers):
        self.client = app.test_client()
        self._usual = {"base_url": f"http://{host}", "environ_base": {"REMOTE_ADDR": address}}
        self._headers = headers
        self.token = re.search(r'"csrf-token" content="(.*?)"', self.get("/teacher/sign-in").text)[
            1
        ]

    def get(self, path, **headers):
        return self.client.get(path, headers={**self._headers, **headers}, **self._usual)

    def post(self, path, headers=None, **request):
        headers = {"X-CSRFToken": self.token} if headers is None else headers
        return self.client.post(
            path, headers={**self._headers, **headers}, **request, **self._usual
        )

    def sign_in(self, password=PASSWORD, **fields):
        return self.post("/teacher/sign-in", data={"password": password, **fields})

    def take_seat(self, station, seat):
        """Join by the display's code, with a child agreeing there. The loop must be running."""

        def touch(beginning):
            screen = station.broadcast.latest.display["screen"]
            name = next(name for name in screen["choices"] if name.startswith(beginning))
            assert station.touch(name, screen["version"]).result(30)

        touch("pause")
        touch("tablets")
        self.post(f"/join/{station.broadcast.latest.join_code}", data={"seat": seat})
        touch(f"mine-{seat}")
        touch("back")

    @property
    def is_signed_in(self):
        return self.get("/teacher/games").status_code == 200


def at_station(app):
    return Visitor(app, "127.0.0.1")


def on_network(app):
    """The test client sends nothing: this address, kept for examples, is only a label."""
    return Visitor(app, "192.0.2.7", "mathtray.local")
