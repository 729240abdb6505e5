#include "seats.h"

#include <linux/mempolicy.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <bitset>

#include "devices.h"
#include "runtime.h"

namespace gpuvitals {
namespace {

constexpr int kMostNumaNodes = 1024;

cpu_set_t currentCpus() {
  cpu_set_t cpus{};
  sched_getaffinity(0, sizeof cpus, &cpus);
  return cpus;
}

const cpu_set_t processCpus = currentCpus();

// A container may refuse either call. The work then runs where it is, as a job's would.
void moveOnHost(const Seat& seat) {
  cpu_set_t cpus = seat.cpus.empty() ? processCpus : cpu_set_t{};
  for (const int cpu : seat.cpus) CPU_SET(cpu, &cpus);
  sched_setaffinity(0, sizeof cpus, &cpus);

  std::bitset<kMostNumaNodes> nodes;
  if (seat.numaNode >= 0) nodes.set(seat.numaNode);
  syscall(SYS_set_mempolicy, nodes.any() ? MPOL_PREFERRED : MPOL_DEFAULT, &nodes, kMostNumaNodes);
}

}  // namespace

void takeSeat(const Seat& seat) {
  moveOnHost(seat);
  CUDA_CHECK(cudaSetDevice(findDevice(seat.uuid).ordinal));
  CUDA_CHECK(cudaFree(nullptr));
}

void SeatingPlan::attach(std::thread::id thread, size_t seat) {
  const std::lock_guard lock(mutex_);
  seatOfThread_[thread] = seat;
}

size_t SeatingPlan::enter() {
  std::unique_lock lock(mutex_);
  const auto [entry, isNew] = seatOfThread_.try_emplace(std::this_thread::get_id(), nextSeat_);
  if (isNew) nextSeat_ = (nextSeat_ + 1) % seats_.size();
  const size_t seat = entry->second;
  lock.unlock();
  takeSeat(seats_.at(seat));
  return seat;
}

void SeatingPlan::leave() {
  const std::lock_guard lock(mutex_);
  seatOfThread_.erase(std::this_thread::get_id());
}

}  // namespace gpuvitals
