"""Where another device finds the station, in words and as a code to scan."""

from ipaddress import ip_address

import ifaddr
import segno
from flask import current_app, request
from markupsafe import Markup


def join_address() -> str:
    """School networks often block `.local` names, so this is by number where it can be."""
    settings = current_app.config["WEB_SETTINGS"]
    if settings.proxy_port:
        return f"https://{next(iter(settings.names), _own_address())}/join"
    listening_on = current_app.config.get("LISTENING_ON", "")
    host = _own_address() if listening_on in ("", "0.0.0.0", "::") else listening_on
    host = f"[{host}]" if ":" in host else host
    port = request.environ["SERVER_PORT"]
    return f"http://{host}{'' if port == '80' else f':{port}'}/join"


def qr_code(text: str) -> Markup:
    """The library's drawing holds nothing of the text but its squares."""
    return Markup(segno.make(text, error="m").svg_inline(omitsize=True, light="#fff"))


def _own_address() -> str:
    listed = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = (ip_address(each) for each in listed if isinstance(each, str))
    reachable = (each for each in addresses if not (each.is_loopback or each.is_link_local))
    return str(next(reachable, "127.0.0.1"))
