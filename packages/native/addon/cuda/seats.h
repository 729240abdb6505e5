#pragma once

#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace gpuvitals {

// A GPU, and where on the host its threads and their memory belong.
struct Seat {
  std::string uuid;
  std::vector<int> cpus;
  int numaNode;
};

// Moves the calling thread there, and creates the GPU's context if there is none.
void takeSeat(const Seat& seat);

// Which thread belongs to which GPU. A thread that nobody attached gets the next GPU in turn.
class SeatingPlan {
 public:
  explicit SeatingPlan(std::vector<Seat> seats) : seats_(std::move(seats)) {}

  void attach(std::thread::id thread, size_t seat);
  // Moves the calling thread to its seat, and says which that is.
  size_t enter();
  // The system reuses the ids of threads that have ended.
  void leave();

 private:
  const std::vector<Seat> seats_;
  std::mutex mutex_;
  std::map<std::thread::id, size_t> seatOfThread_;
  size_t nextSeat_ = 0;
};

}  // namespace gpuvitals
