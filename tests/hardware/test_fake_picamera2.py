"""The fake against the real picamera2, whose source is parsed as it imports only on a Pi."""

import ast
import inspect
import sys
from pathlib import Path

import pytest

from tests.hardware import fake_picamera2

REFERENCE = Path(sys.prefix) / "reference" / "picamera2"

pytestmark = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="picamera2's source is absent: `make test` fetches it"
)


def parse_class(source, name):
    return next(node for node in ast.parse(source).body if getattr(node, "name", "") == name)


def real_class(file, name):
    return parse_class((REFERENCE / file).read_text(encoding="utf-8"), name)


def signatures(class_node):
    """For each method: its kind, its parameters in order, and how many of them are optional."""
    found = {}
    for node in class_node.body:
        if isinstance(node, ast.FunctionDef):  # An implementation follows its overloads, and wins.
            kind = [ast.unparse(decorator) for decorator in node.decorator_list]
            names = [parameter.arg for parameter in node.args.args]
            keywords = [parameter.arg for parameter in node.args.kwonlyargs]
            found[node.name] = (kind, names, keywords, len(node.args.defaults))
    return found


@pytest.mark.parametrize(
    ("file", "name"), [("picamera2.py", "Picamera2"), ("request.py", "CompletedRequest")]
)
def test_every_fake_method_has_the_real_signature(file, name):
    fake = signatures(parse_class(inspect.getsource(fake_picamera2), name))
    real = signatures(real_class(file, name))
    assert len(fake) > 3
    assert fake == {method: real.get(method) for method in fake}


def test_the_real_camera_has_a_sensor_resolution():
    assert "self.sensor_resolution = " in ast.unparse(real_class("picamera2.py", "Picamera2"))
