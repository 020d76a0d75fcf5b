"""The yardstick: a Flask route that does nothing."""

from flask import Flask

app = Flask(__name__)


@app.post("/move")
def move():
    return {"ok": True}
