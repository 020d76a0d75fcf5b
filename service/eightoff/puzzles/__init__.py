"""What a puzzle is, and how one is judged, mined and rated. Nothing here needs a database."""
