#!/bin/bash
# Stops what the other scripts started, by the ids in their pid files.
. "$(dirname "$0")/common.sh"
for f in "$ROOT"/*/shop.pid; do if alive "$f"; then kill -- "-$(cat "$f")"; fi; done
for f in "$ROOT"/*/nginx.pid "$ROOT"/*/pg.pid "$ROOT/fpm.pid" "$ROOT/db.pid"; do if alive "$f"; then kill "$(cat "$f")"; fi; done
