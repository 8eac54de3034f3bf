"""The simulator page's ways of breaking the camera and the panel."""

from hardware.panel import Button
from tests.web.visitors import at_station


def test_the_camera_can_be_frozen_hung_and_mended_and_a_button_jammed(sim):
    page = at_station(sim.app)

    def after(**request):
        assert page.post("/sim/act", json=request).status_code == 200
        return page.get("/sim/status").json

    assert after(action="freeze")["camera_fault"] == "frozen"
    assert after(action="hang")["camera_fault"] == "hung"
    assert after(action="plug-in")["camera_fault"] is None
    assert after(jam="seat1", down=True)["jammed"] == ["seat1"]
    sim.clock.sleep(11)
    assert sim.services.panel.faults() == {Button.SEAT1: "stuck"}
    assert after(jam="seat1", down=False)["jammed"] == []
    assert page.post("/sim/act", json={"jam": "seat7", "down": True}).status_code == 400
