# What the rehearsal's steps are written with.
step() { printf '%3d s  %s\n' "$SECONDS" "$*"; }

fail() {
  echo "The rehearsal failed: $*" >&2
  { tail -n 30 "$WORK/said"; tail -n 6 /var/log/{gpuvitals*,slurm*}.log; } 2>/dev/null | cut -c 1-400 >&2 || true
  exit 1
}

# The block of the manual that is marked with this name.
block() {
  awk -v mark="<!-- rehearsed: $1 -->" '$0 == mark { getline; on = 1; next } /^```/ { on = 0 } on' docs/*.md | grep . ||
    fail "the manual has no block named $1"
}

# follow HOST BLOCK: runs it as printed. What it prints is in $WORK/said.
follow() {
  on "$1" bash -euc "$(block "$2")" &>"$WORK/said" </dev/null || fail "the manual's block $2 failed on $1"
}

said() { grep -qE "$1" "$WORK/said" || fail "nothing that was printed matches $1"; }

# api PATH [BODY]
api() {
  curl --silent --show-error --fail-with-body --noproxy '*' --cacert "$WORK/cert.pem" ${2:+--json "$2"} \
    --header "Authorization: Bearer $(<"$WORK/operator.token")" "https://$HEAD.example.org:7483/api/v1$1"
}

# await WHAT COMMAND...
await() {
  local deadline=$((SECONDS + ${AWAIT_S:-120}))
  until "${@:2}" &>"$WORK/awaited.$BASHPID"; do
    ((SECONDS < deadline)) || fail "$1 did not come. $(<"$WORK/awaited.$BASHPID")"
    sleep 0.3
  done
}

# answers PATH JQ_CONDITION
answers() {
  local answer
  answer=$(api "$1") && echo "${answer:0:3000}" && jq --exit-status "$2" <<<"$answer"
}

expect() { answers "$@" &>"$WORK/said" || fail "$1 does not have $2"; }

as_bob() { on $HEAD setpriv --reuid bob --regid bob --clear-groups env HOME=/home/bob "$@"; }

# as_operator ARGUMENTS...: a gpuvitals command. What it prints is in $WORK/said.
as_operator() { on $HEAD timeout 300 gpuvitals "$@" --config $CONFIG --token-file operator.token &>"$WORK/said"; }
