# A site's first day, step by step. scripts/rehearse starts this inside namespaces, with both packages in $WORK.
source test/rehearsal/cluster.sh
source test/rehearsal/tools.sh
source "test/rehearsal/$SCHEDULER.sh"
CONFIG=/etc/gpuvitals/gpuvitals.yaml
GPUS=/run/nvml-stand-in

prepare_hosts() {
  local node_program npm_program
  node_program=$(realpath "$(command -v node)") npm_program=$(realpath "$(command -v npm)")
  make_cluster
  install test/rehearsal/systemctl /usr/local/bin/
  [[ $node_program == /usr/*bin/node ]] || install "$node_program" /usr/local/bin/
  [[ -e /usr/bin/npm || -e /usr/local/bin/npm ]] || ln -s "$npm_program" /usr/local/bin/npm
  export PATH=/usr/local/bin:/usr/sbin:/usr/bin:/opt/pbs/bin
  export npm_config_prefix=/usr/local npm_config_cache=$WORK/npm npm_config_offline=true npm_config_ignore_scripts=true
  install -d /etc/systemd/system
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=rehearsal -keyout "$WORK/key.pem" \
    -addext "subjectAltName=DNS:$HEAD.example.org" -out "$WORK/cert.pem" 2>/dev/null
  "start_$SCHEDULER" >"$WORK/said"
}

is_listening() { on $HEAD bash -c ': </dev/tcp/127.0.0.1/7483'; }
await_agents() { await 'the agents' answers /nodes '[.nodes[] | select(.agent == "connected" and (.gpus | length) == 4)] | length == 2'; }
is_empty() { [[ $(jobs_for "$1") == 0 ]]; }

# The agents would come back by themselves, after a pause of random length.
restart_all() {
  local node
  on $HEAD systemctl restart gpuvitals
  await 'the server' is_listening
  for node in $NODES; do on "$node" systemctl restart gpuvitals-agent; done
  await_agents
}

install_server() {
  step 'install the server'
  follow $HEAD install-server
  # Compiling SQLite again would take minutes.
  install -D {node_modules,/usr/local/lib/node_modules/gpuvitals/node_modules}/better-sqlite3/build/Release/better_sqlite3.node
  sed '/^agent:/i client: { ca: /etc/gpuvitals/cert.pem }
    /^agent:/a \  ca: /etc/gpuvitals/cert.pem' "/usr/local/lib/node_modules/gpuvitals/examples/$EXAMPLE" >$CONFIG
  prepare_server
  follow $HEAD start-server
  await 'the server' is_listening
  follow $HEAD create-tokens
  grep -q 'submits probe jobs to idle nodes by itself' /var/log/gpuvitals-$HEAD.log || fail 'the first start gave no notice'
}

install_agents() {
  local node
  step 'install the agents'
  follow "${NODES% *}" install-agent
  node --import tsx test/rehearsal/install-gpus.ts $(for node in $NODES; do echo "/proc/$(<"$WORK/$node.pid")/root$GPUS"; done)
  for node in $NODES; do follow "$node" start-agent; done
  await_agents
  follow "$node" agent-doctor
}

consult_doctor() {
  step 'the doctor finds that the server may not drain nodes, until it is given the right'
  follow $HEAD doctor
  said '^warn +rights'
  grant_rights
  install_hooks
  sed -i 's/mode: report/mode: enforce/' $CONFIG
  restart_all
  follow $HEAD trial
  for check in commands nodes rights submit reservations agents results trial; do said "^ok +$check"; done
}

test_in_reservation() {
  local id
  step 'a campaign in a maintenance reservation'
  reserve
  await 'the reservation' is_reserved
  expect /scheduler/reservations '.reservations[0].kind == "maintenance"'
  api /campaigns '{}' &>"$WORK/said" && fail 'a campaign found idle nodes inside the reservation'
  said 'Choose a reservation'
  # It exits 1 on a warning.
  as_operator campaign start --all --reservation spring --wait || (($? == 1)) || fail 'the campaign did not pass'
  id=$(api /campaigns | jq -r '.campaigns[0].id')
  expect "/campaigns/$id" '.counts.pass + .counts.unrated + .counts.warn == 2'
  # MPI's times are real, and poor where three hosts share a few processors.
  expect /findings 'all(.findings[]; .code | startswith("mpi."))'
  expect "/nodes/${NODES% *}/runs" "all(.runs[] | select(.recheck); .job and .cpus == $(nproc))"
  for node in $NODES; do await 'the end of the probe jobs' is_empty "$node"; done
  end_reservation
}

# plant_fault NODE PART: a job breaks a GPU while two more wait for the node.
plant_fault() {
  local node=$1 id
  submit "$node" "until [ -e $GPUS/go ]; do sleep 0.1; done; rm $GPUS/go; umask 022; echo $2 >$GPUS/broken" >/dev/null
  for _ in 1 2; do submit "$node" "if [ -e $GPUS/broken ]; then touch $GPUS/victim; fi" >/dev/null; done
  on "$node" install -o bob /dev/null $GPUS/go
  await "the drain of $node" is_offline "$node"
  await 'the end of the job' test_waiting "$node"
  on "$node" test ! -e $GPUS/victim || fail "a job ran on $node with broken $2"

  on "$node" rm $GPUS/broken
  for id in $(api "/findings?node=$node" | jq '.findings[] | select(.verdict == "fail") | .id'); do
    api "/findings/$id/dismissal" '{"reason": "The board was replaced"}' >/dev/null
  done
  api "/nodes/$node/return" '{}' >/dev/null
  await "the return of $node" answers "/nodes/$node/service" '.lastReturn.state != "checking"'
  expect "/nodes/$node/service" '.lastReturn.state == "returned"'
  await 'the waiting jobs' is_empty "$node"
}
test_waiting() { (($(jobs_for "$1") <= 2)); }

guard_between_jobs() {
  local node round planters parts=(memory copies)
  step "$FAULTS wrong answers between jobs, each with two jobs waiting, and a return to service after each"
  for ((round = 0; round < FAULTS;)); do
    planters=()
    for node in $NODES; do
      ((round < FAULTS)) || break
      plant_fault "$node" "${parts[(round + round / 2) % 2]}" &
      planters+=($!) round=$((round + 1))
    done
    for planter in "${planters[@]}"; do wait "$planter"; done
  done
  expect /scheduler/gate "[.checks[] | select(.outcome == \"offlined\")] | length == $FAULTS"
  step "none of the $FAULTS broken nodes got a job"
}

# One job at a time, since the hosts share this machine's processors.
time_healthy_hooks() {
  local node=${NODES% *} job held_ms probes_ms beyond=()
  # The hook script reads this file, and so logs how long it held the node.
  cat >/etc/default/gpuvitals-hook <<'END'
began=$(date +%s%3N)
trap '[ "$event" = after-job ] && echo "$(hostname) $job $(($(date +%s%3N) - began))" >>/var/log/hook-times; exit 0' EXIT
END
  for ((round = 0; round < FAULTS; round++)); do
    job=$(submit "$node" true)
    await 'the epilog' grep -q "^$node $job " /var/log/hook-times
    held_ms=$(awk -v job="$job" '$2 == job { print $3 }' /var/log/hook-times)
    probes_ms=$(api "/nodes/$node/runs" | jq "[.runs[] | select(.job == \"$job\") | .durationMs] | add")
    beyond+=($((held_ms - probes_ms)))
  done
  step "beyond its probes, the hook held a healthy node for (ms): $(printf '%s\n' "${beyond[@]}" | sort -n | xargs)"
}

go_on_without_server() {
  local node=${NODES% *} job
  step 'with the server down a job goes ahead, and the page says so later'
  on $HEAD systemctl stop gpuvitals
  job=$(submit "$node" true)
  await 'the end of the job' is_empty "$node"
  restart_all
  await 'the missed verdict' answers /scheduler/gate "any(.checks[]; .job == \"$job\" and .outcome == \"unanswered\")"
}

run_nhc() {
  on "$1" env -i PATH="$PATH" SLURMD_NODENAME="$([[ $SCHEDULER == slurm ]] && echo "$1")" nhc -l - &>"$WORK/said" ||
    fail "NHC failed $1 $2"
}

try_nhc() {
  local node=${NODES% *}
  step "NHC's own program, with the shipped line and its default time limit"
  install -D -t /usr/sbin "$NHC/nhc"
  install -D -t /etc/nhc/scripts "$NHC"/scripts/*.nhc
  install -D -t /usr/libexec/nhc "$NHC"/helpers/*
  install -m 644 /opt/gpuvitals/hooks/nhc.conf /etc/nhc/
  # NHC probes only an empty node, and the standing campaign would put jobs on it.
  sed -i '/^  standing:/{n;s/true/false/}' $CONFIG
  restart_all
  await 'the end of the probe jobs' is_empty "$node"
  run_nhc "$node" 'while it was healthy'
  await "NHC's runs" answers "/nodes/$node/runs" '.runs[0] | .hook == "idle" and .outcome == "done"'
  echo '2.fail.GetComputeMode -1' | on "$node" tee -a $GPUS/node >/dev/null
  run_nhc "$node" 'while a GPU hung'
  await "NHC's unfinished runs" answers "/nodes/$node/runs" '.runs[0] | .hook == "idle" and .outcome != "done"'
  on "$node" sed -i '/fail/d' $GPUS/node
}

prepare_hosts
install_server
install_agents
consult_doctor
test_in_reservation
time_healthy_hooks
guard_between_jobs
take_scheduler_steps
go_on_without_server
[[ -z $NHC ]] || try_nhc
step "the rehearsal on $SCHEDULER has passed"
