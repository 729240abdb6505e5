#!/bin/sh
# bin/gpuvitals-agent of the archive. It works through a link, and whatever Node.js a job has loaded.
self=$(readlink -f "$0")
home=${self%/bin/*}
unset NODE_OPTIONS
exec "$home/runtime/node" "$home/apps/agent/dist/main.js" "$@"
