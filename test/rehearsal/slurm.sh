# The rehearsal's steps that differ on Slurm.
NODES='gpu01 gpu02' EXAMPLE=slurm.yaml

# This site has no MPI, and its standard suite must be complete all the same.
prepare_server() { echo 'mpi: { enabled: false }' >>$CONFIG; }

grant_rights() {
  sed -i 's/# operatorPrefix/operatorPrefix/' $CONFIG
  follow $HEAD allow-sudo
}

reserve() { follow $HEAD reserve-slurm; }
is_reserved() { [[ $(on $HEAD sinfo --noheader --Node --format=%T | uniq) == maint ]]; }
end_reservation() { on $HEAD scontrol delete reservation spring; }

install_hooks() {
  block slurm-hooks >>/etc/slurm/slurm.conf
  on $HEAD scontrol reconfigure
}

# submit NODE SCRIPT [GRES]: a user's job, by default with all four GPUs.
submit() { as_bob sbatch --parsable --partition=gpu --nodelist="$1" --gres="${3:-gpu:4}" --output=/dev/null --wrap="$2"; }

# How many jobs wait for this node or hold it.
jobs_for() { on $HEAD squeue --noheader --format=%n | grep -c "$1" || true; }
is_offline() { [[ $(on $HEAD sinfo --noheader --Node --nodes="$1" --format='%T %E') == 'drained gpuvitals: '* ]]; }

try_partial_jobs() {
  local shard whole
  step "the epilog probes a job's own GPU, and nothing after a shard"
  shard=$(submit gpu01 true shard:1)
  whole=$(submit gpu02 true gpu:1)
  for node in $NODES; do await 'the end of the jobs' is_empty "$node"; done
  # The first GPU of the GRES list is /dev/nvidia1, which is GPU 2.
  expect /nodes/gpu02/runs "[.runs[] | select(.job == \"$whole\") | .gpus[].index] | unique == [2]"
  expect /nodes/gpu01/runs "all(.runs[]; .job != \"$shard\")"
}

take_scheduler_steps() { try_partial_jobs; }
