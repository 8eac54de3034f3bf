"""Runs axe-core on a page. Only its faults come back, since its whole report is slow to send."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
AXE_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
    (violation) => `${violation.id} ${violation.nodes[0].target}`)"""


def accessibility_faults(page):
    page.evaluate(AXE)
    return page.evaluate(AXE_FAULTS)
