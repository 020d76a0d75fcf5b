#!/bin/sh
# scores-guard.sh REDIS_FOLDER COMMAND...
# A site whose scores are still in Redis must not start on an empty PostgreSQL.
set -eu
held=$(find "$1" -mindepth 1 -maxdepth 1 ! -name lost+found)
if [ -n "$held" ] && [ "${SCORES_MOVED_TO:-}" != postgres ]; then
    echo "Not starting: this site's scores are in Redis, on the volume 'scores'." \
        "Follow 'Moving Compose's scores out of Redis' in CHANGELOG.md." >&2
    exit 1
fi
shift
exec "$@"
