#!/bin/sh
# The server, with a simulated cluster that reports to it.
set -e
gpuvitals token create --role agent --name demo >/tmp/token
gpuvitals simulate --server http://127.0.0.1:7483 --token-file /tmp/token &
exec gpuvitals serve --sign-in-link
