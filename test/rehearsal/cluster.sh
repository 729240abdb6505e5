# Functions that make a cluster of three hosts inside the rehearsal's own namespaces. Nothing that they write
# outlives it. $WORK is a scratch folder, and $NODES names the two GPU nodes.
set -euo pipefail
HEAD=monitor

# on HOST COMMAND...
on() {
  nsenter --target "$(<"$WORK/$1.pid")" --mount --net --uts --wd="$WORK" -- "${@:2}"
}

# The hosts share these folders, as those of a cluster share an image.
overlay_system() {
  local folder layers=$WORK/layers
  mkdir "$layers"
  mount -t tmpfs tmpfs "$layers"
  for folder in etc home opt usr var; do
    mkdir "$layers/$folder" "$layers/$folder.work"
    mount -t overlay overlay -o "lowerdir=/$folder,upperdir=$layers/$folder,workdir=$layers/$folder.work" "/$folder"
  done
}

# add_host NAME NUMBER
add_host() {
  unshare --mount --net --uts sleep infinity &>/dev/null &
  echo $! >"$WORK/$1.pid"
  until [[ $(<"/proc/$!/comm") == sleep ]]; do sleep 0.01; done
  ip link add "host$2" master switch up type veth peer name eth0 netns $!
  echo "10.77.0.$2 $1.example.org $1" >>/etc/hosts
  on "$1" sh -ec "hostname $1; ip link set lo up; ip addr add 10.77.0.$2/24 dev eth0; ip link set eth0 up
    mount -t tmpfs -o mode=755 tmpfs /run; mount -t tmpfs -o mode=755 tmpfs /var/spool; mount -t tmpfs tmpfs /tmp"
}

make_cluster() {
  local number=2 host
  overlay_system
  # Each host has a /tmp of its own, which would hide the scratch folder.
  mkdir /var/rehearsal
  mount --bind "$WORK" /var/rehearsal
  WORK=/var/rehearsal
  echo '127.0.0.1 localhost' >/etc/hosts
  ip link set lo up
  ip link add switch up type bridge
  ip addr add 10.77.0.1/24 dev switch
  for host in $HEAD $NODES; do add_host "$host" $((number++)); done
  # Whatever this machine has of ours, the hosts begin without it.
  userdel gpuvitals &>/dev/null || true
  rm -rf /etc/gpuvitals /opt/gpuvitals /var/lib/gpuvitals{,-agent} /etc/default/gpuvitals*
  useradd --create-home bob
}

start_slurm() {
  local node
  install -d /etc/slurm /etc/munge
  install -o munge -m 600 <(openssl rand 1024) /etc/munge/munge.key
  cat >/etc/slurm/slurm.conf <<END
ClusterName=rehearsal
SlurmctldHost=$HEAD
StateSaveLocation=/var/spool/slurmctld
SlurmctldLogFile=/var/log/slurmctld.log
SlurmdLogFile=/var/log/slurmd-%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
MpiDefault=none
ReturnToService=2
SlurmdParameters=config_overrides
GresTypes=gpu,shard
NodeName=${NODES// /,} CPUs=2 Gres=gpu:4,shard:8
PartitionName=cpu Default=YES
PartitionName=gpu Nodes=ALL
END
  # Slurm's positions, the device files and CUDA's indices are in three different orders.
  install -d /var/gpus
  for node in 1 0 3 2; do
    mknod "/var/gpus/nvidia$node" c 1 3
    echo "Name=gpu File=/var/gpus/nvidia$node"
  done >/etc/slurm/gres.conf
  echo 'Name=shard Count=8' >>/etc/slurm/gres.conf
  for node in $HEAD $NODES; do
    on "$node" sh -ec 'install -d -o munge /run/munge; setpriv --reuid munge --regid munge --clear-groups munged --force'
  done
  on $HEAD sh -ec 'mkdir /var/spool/slurmctld; slurmctld'
  for node in $NODES; do on "$node" sh -ec 'mkdir /var/spool/slurmd; slurmd'; done
}

# start_pbs_daemons HOST IS_SERVER [WRAPPER...]
start_pbs_daemons() {
  touch /etc/pbs.conf
  on "$1" sh -ec 'cat >/run/pbs.conf; mount --bind /run/pbs.conf /etc/pbs.conf' <<END
PBS_SERVER=$HEAD
PBS_START_SERVER=$2
PBS_START_SCHED=$2
PBS_START_COMM=$2
PBS_START_MOM=$((1 - $2))
PBS_EXEC=/opt/pbs
PBS_HOME=/var/spool/pbs
PBS_SCP=/usr/bin/scp
END
  on "$1" "${@:3}" /opt/pbs/libexec/pbs_init.d start
}

start_pbs() {
  local node
  on $HEAD install -d -o postgres /run/postgresql
  start_pbs_daemons $HEAD 1
  # The hosts cannot see a checkout that is under /tmp.
  cp test/rehearsal/pbs-cgroups.sh "$WORK"
  for node in $NODES; do
    start_pbs_daemons "$node" 0 ${CGROUPS:+bash "$WORK/pbs-cgroups.sh" "$CGROUPS-$node"}
  done
  on $HEAD sh -ec 'sed -i "s/^resources: \"/&ngpus, /" /var/spool/pbs/sched_priv/sched_config
    kill -HUP "$(cat /var/spool/pbs/sched_priv/sched.lock)"'
  on $HEAD /opt/pbs/bin/qmgr <<END
create resource ngpus type=long,flag=nh
create resource mps type=long
create queue main queue_type=execution,enabled=true,started=true
set server job_history_enable=true
set server scheduler_iteration=2
set server managers += bob@*
$(for node in $NODES; do echo "create node $node resources_available.ngpus=4"; done)
END
  [[ -z $CGROUPS ]] || start_cgroups_hook
}

# The hook knows no GPU until `devices` is on. A MoM takes the hook's share of its memory off when it is sent HUP.
start_cgroups_hook() {
  local node
  on $HEAD qmgr -c 'export hook pbs_cgroups application/x-config default' | jq '.cgroup.devices.enabled = true' >"$WORK/cgroups.json"
  on $HEAD qmgr -c "import hook pbs_cgroups application/x-config default $WORK/cgroups.json"
  on $HEAD qmgr -c 'set hook pbs_cgroups enabled=true'
  for node in $NODES; do
    await 'the cgroups hook' on "$node" sh -c 'cd /var/spool/pbs/mom_priv/hooks && test -e pbs_cgroups.PY && ! grep enabled=false pbs_cgroups.HK'
    on "$node" sh -c 'kill -HUP "$(cat /var/spool/pbs/mom_priv/mom.lock)"'
    await "the cgroups hook's start" on $HEAD sh -c "pbsnodes $node | grep 'available.mem = .*mb'"
  done
}
