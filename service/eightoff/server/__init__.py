"""What it takes to stand on the open internet: limits, metrics, logs, and gunicorn's set-up."""
