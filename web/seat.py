"""A child's own seat, on another device."""

from flask import Blueprint

blueprint = Blueprint("seat", __name__)
