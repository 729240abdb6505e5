#include <functional>
#include <future>
#include <optional>

#include "kernels.h"
#include "seats.h"
#include "topic.h"

namespace gpuvitals {
namespace {

struct Claim {
  const char* behaviour;
  size_t seat;
  uint32_t token;
};

// Each thread runs a kernel that leaves a token in the memory of whichever GPU ran it.
class Trial {
 public:
  Trial(const std::vector<Seat>& seats, bool plant) : plan_(seats), seatCount_(seats.size()), plant_(plant) {}

  std::vector<Claim> run(int threads) {
    start(std::nullopt, [&] {
      prove("default", 0);
      for (size_t step = 1; step <= seatCount_; step++) {
        plan_.attach(std::this_thread::get_id(), step % seatCount_);
        prove("reattach", step % seatCount_);
      }
    }).get();
    for (size_t seat = 0; seat < seatCount_; seat++) start(seat, [=] { prove("other", seat); }).get();

    std::vector<std::future<void>> parents;
    for (int parent = 0; parent < threads; parent++) {
      parents.push_back(start(std::nullopt, [&] {
        const size_t seat = plan_.enter();
        prove("spread", seat);
        start(seat, [=] { prove("inherit", seat); }).get();
      }));
    }
    for (auto& parent : parents) parent.get();
    return claims_;
  }

 private:
  // A new thread. Given a seat, its creator attaches it before it does anything.
  std::future<void> start(std::optional<size_t> seat, std::function<void()> work) {
    std::promise<std::thread::id> born;
    std::promise<void> attached;
    auto id = born.get_future();
    auto done = std::async(std::launch::async,
                           [this, work, born = std::move(born), go = attached.get_future()]() mutable {
                             born.set_value(std::this_thread::get_id());
                             go.wait();
                             work();
                             plan_.leave();
                           });
    if (seat) plan_.attach(id.get(), *seat);
    attached.set_value();
    return done;
  }

  void prove(const char* behaviour, size_t expectedSeat) {
    static uint32_t lastToken = 0;
    plan_.enter();
    const std::lock_guard lock(mutex_);
    const int slot = claims_.size();
    if (slot == kMarkSlots) throw std::length_error("Too many threads");
    claims_.push_back({behaviour, expectedSeat, ++lastToken});
    leaveMark(slot, plant_ && slot == 0 ? 0 : lastToken);
  }

  SeatingPlan plan_;
  const size_t seatCount_;
  const bool plant_;
  std::mutex mutex_;
  std::vector<Claim> claims_;
};

Seat toSeat(const Napi::Value& value) {
  const auto toCpu = [](const Napi::Value& cpu) { return cpu.As<Napi::Number>().Int32Value(); };
  return {textAt(value, "uuid"), listAt(value, "cpus", toCpu), static_cast<int>(numberAt(value, "numaNode"))};
}

Napi::Value attach(const Napi::CallbackInfo& info) {
  takeSeat(toSeat(info[0]));
  return info.Env().Null();
}

Napi::Value proveAffinity(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  const std::vector<Seat> seats = listAt(info[0], "seats", toSeat);
  const std::vector<Claim> claims = Trial(seats, flagAt(info[0], "plant")).run(numberAt(info[0], "threads"));

  std::map<uint32_t, std::string> uuidOfToken;
  for (const Seat& seat : seats) {
    takeSeat(seat);
    for (const uint32_t token : readMarks()) uuidOfToken[token] = seat.uuid;
  }
  return toArray(env, claims, [&](const Claim& claim) {
    const auto found = uuidOfToken.find(claim.token);
    Napi::Object proof = Napi::Object::New(env);
    proof.Set("behaviour", claim.behaviour);
    proof.Set("attachedTo", seats[claim.seat].uuid);
    proof.Set("ranOn", found == uuidOfToken.end() ? env.Null() : Napi::String::New(env, found->second));
    return proof;
  });
}

const Topic topic{{"attach", attach}, {"proveAffinity", proveAffinity}};

}  // namespace
}  // namespace gpuvitals
