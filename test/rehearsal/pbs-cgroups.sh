# pbs-cgroups.sh NAME COMMAND...: runs a host's MoM where PBS's stock cgroups hook can work. The host's cgroups are
# made below this machine's own, under NAME, and its GPUs are where the hook looks for them.
set -euo pipefail
CONTROLLERS='cpuset cpuacct memory devices'
SLOTS=(03 41 82 c1)

enter_cgroups() {
  local controller own
  for controller in $CONTROLLERS; do
    own=/sys/fs/cgroup/$controller$(grep -E "[:,]$controller[:,]" /proc/self/cgroup | cut -d: -f3)
    mkdir -p "$own/$1"
    [[ $controller != cpuset ]] || cp "$own"/cpuset.{cpus,mems} "$own/$1/"
    echo $$ >"$own/$1/cgroup.procs"
  done
}

mount_cgroups() {
  local controller
  umount --recursive /sys/fs/cgroup
  mount -t tmpfs tmpfs /sys/fs/cgroup
  for controller in $CONTROLLERS; do
    mkdir "/sys/fs/cgroup/$controller"
    mount -t cgroup -o "$(grep -E "[:,]$controller[:,]" /proc/self/cgroup | cut -d: -f2)" cgroup "/sys/fs/cgroup/$controller"
  done
}

# The same slots, device files and UUIDs as in the stand-in for NVML.
show_gpus() {
  local index report
  mkdir /run/dev
  cp -ax /dev/. /run/dev
  mount --bind /run/dev /dev
  mount -t tmpfs tmpfs /sys/bus/pci/devices
  for index in 0 1 2 3; do
    mknod "/dev/nvidia$((3 - index))" c 195 $((3 - index))
    mkdir "/sys/bus/pci/devices/0000:${SLOTS[index]}:00.0"
    report+="<gpu id=\"00000000:${SLOTS[index]}:00.0\"><minor_number>$((3 - index))</minor_number>"
    report+="<uuid>GPU-a1000000-0000-4000-8000-00000000000$index</uuid></gpu>"
  done
  printf '#!/bin/sh\necho %s\n' "'<nvidia_smi_log>$report</nvidia_smi_log>'" | install /dev/stdin /usr/bin/nvidia-smi
}

if [[ $1 != inside ]]; then
  enter_cgroups "$1"
  exec unshare --cgroup --mount bash "$0" inside "${@:2}"
fi
mount_cgroups
show_gpus
exec "${@:2}"
