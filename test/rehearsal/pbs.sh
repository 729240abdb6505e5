# The rehearsal's steps that differ on PBS.
NODES='deg0001 deg0002' EXAMPLE=derecho.yaml

prepare_server() {
  follow $HEAD pbs-drop-in
  # MPICH's launcher stands where Derecho has PALS.
  install -d /opt/cray/pals/default/bin
  printf '#!/bin/sh\nexec mpiexec.mpich "$@"\n' | install /dev/stdin /opt/cray/pals/default/bin/mpiexec
}

grant_rights() { follow $HEAD pbs-operator; }

reserve() { as_bob bash -ec "$(block reserve-pbs)" >"$WORK/reservation"; }
is_reserved() { [[ $(on $HEAD pbsnodes -a | grep -c 'state = resv-exclusive') == 2 ]]; }
end_reservation() { as_bob pbs_rdel "$(cut -d ' ' -f 1 "$WORK/reservation")"; }

install_hooks() {
  local node
  follow $HEAD pbs-hook
  for node in $NODES; do await 'the hook' on "$node" test -e /var/spool/pbs/mom_priv/hooks/gpuvitals.PY; done
}

# submit NODE SCRIPT [SELECT]: a user's job, by default with all four GPUs.
submit() { as_bob qsub -q main -j oe -o localhost:/dev/null -l "select=${3:-ngpus=4:host=$1}" -l "place=${PLACE:-exclhost}" -- /bin/sh -c "$2"; }

# How many jobs wait for this node or hold it.
jobs_for() { on $HEAD qstat -f -w | grep -c "Resource_List.select = .*$1" || true; }
is_offline() { [[ $(on $HEAD pbsnodes "$1") == *'state = offline'$'\n'*'comment = gpuvitals: '* ]]; }

try_partial_jobs() {
  local job node
  step 'the epilogue probes both nodes of a job, and outwaits a dying process'
  printf '0.processes.compute.0.pid 1\n' | on deg0002 tee -a /run/nvml-stand-in/node >/dev/null
  on deg0002 sh -c ': >/run/nvml-stand-in/holders'
  job=$(submit '' true ngpus=4:host=deg0001+ngpus=4:host=deg0002)
  await 'the epilogue' on deg0002 test -s /run/nvml-stand-in/holders
  sleep 0.5
  on deg0002 sed -i '/processes/d' /run/nvml-stand-in/node
  for node in $NODES; do
    await 'the end of the job' is_empty "$node"
    expect "/nodes/$node/runs" "[.runs[] | select(.job == \"$job\") | .outcome] | unique == [\"done\"]"
  done
  [[ $CGROUPS ]] || return 0
  step "under the cgroups hook, the epilogue probes the job's own GPU"
  job=$(PLACE=shared submit '' "echo \$CUDA_VISIBLE_DEVICES >$GPUS/given" ngpus=1:host=deg0001)
  await 'the end of the job' is_empty deg0001
  expect /nodes/deg0001/runs "[.runs[] | select(.job == \"$job\") | .gpus[].uuid] | unique == [\"$(on deg0001 cat $GPUS/given)\"]"
}

set_dedicated_time() {
  on $HEAD sh -ec 'cd /var/spool/pbs/sched_priv; cat >dedicated_time; kill -HUP "$(cat sched.lock)"' <<<"$1"
}

test_in_dedicated_time() {
  local job format='+%m/%d/%Y %H:%M'
  step "a campaign in dedicated time, which keeps a user's job waiting"
  on $HEAD qmgr -c 'create queue dedicated queue_type=execution,enabled=true,started=true'
  set_dedicated_time "$(date -d '-1 minute' "$format") $(date -d '+4 hours' "$format")"
  job=$(submit deg0001 true)
  await 'dedicated time' on $HEAD sh -c "qstat -f -w $job | grep -i 'comment = .*dedicated'"
  expect /scheduler/reservations 'any(.reservations[]; .name == "dedicated")'
  as_operator campaign start --all --probes memory --reservation dedicated --wait || fail 'the campaign did not pass'
  expect /campaigns '.campaigns[0].counts.pass == 2'
  on $HEAD sh -c "qstat -f -w $job | grep -q 'job_state = Q'" || fail "the user's job did not wait"
  set_dedicated_time ''
  await "the user's job" is_empty deg0001
}

operate_through_sudo() {
  step "with sudo in place of an operator's rights, a node goes offline and returns"
  on $HEAD qmgr -c 'unset server operators'
  as_operator doctor || true
  said '^fail +rights'
  sed -i '/^scheduler:/a \  operatorPrefix: [sudo, -n]' $CONFIG
  follow $HEAD allow-sudo
  restart_all
  as_operator offline deg0002 --reason 'A rehearsal' || fail 'the node was not taken offline'
  is_offline deg0002 || fail 'PBS does not show the node as offline'
  as_operator return deg0002 --wait || fail 'the node did not return'
  ! is_offline deg0002 || fail 'PBS still shows the node as offline'
}

take_scheduler_steps() {
  try_partial_jobs
  test_in_dedicated_time
  operate_through_sudo
}
