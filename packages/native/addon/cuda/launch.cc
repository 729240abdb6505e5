#include <chrono>

#include "kernels.h"
#include "timing.h"
#include "topic.h"

namespace gpuvitals {
namespace {

constexpr int kWarmUpLaunches = 200;
constexpr int kQueues = 5;

// The host's time for each launch, when it waits once after `launches` of them.
double timeQueueUs(int launches) {
  const auto start = std::chrono::steady_clock::now();
  for (int launch = 0; launch < launches; launch++) launchEmptyKernel();
  CUDA_CHECK(cudaDeviceSynchronize());
  const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - start;
  checkLaunch("empty kernel");
  return elapsed.count() / launches;
}

Napi::Value timeLaunches(const Napi::CallbackInfo& info) {
  const int launches = numberAt(info[0], "launches");
  for (int launch = 0; launch < kWarmUpLaunches; launch++) timeQueueUs(1);
  std::vector<double> syncUs(launches), asyncUs(kQueues);
  for (double& timeUs : syncUs) timeUs = timeQueueUs(1);
  for (double& timeUs : asyncUs) timeUs = timeQueueUs(launches / kQueues);

  Napi::Object result = Napi::Object::New(info.Env());
  result.Set("syncUs", quantile(syncUs, 0.5));
  result.Set("syncP99Us", quantile(syncUs, 0.99));
  result.Set("asyncUs", quantile(asyncUs, 0.5));
  return result;
}

const Topic topic{{"timeLaunches", timeLaunches}};

}  // namespace
}  // namespace gpuvitals
