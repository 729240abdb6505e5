#include <array>
#include <numeric>

#include "rate.h"
#include "timing.h"
#include "topic.h"

namespace gpuvitals {
namespace {

constexpr int kSamples = 6;

const RateKernel& findKernel(const std::string& name) {
  for (const RateKernel& kernel : rateKernels()) {
    if (kernel.name == name) return kernel;
  }
  throw std::invalid_argument("No kernel is named " + name);
}

Napi::Value listKernels(const Napi::CallbackInfo& info) {
  const int arch = loadedArch();
  std::vector<std::string> names;
  for (const RateKernel& kernel : rateKernels()) {
    if (arch >= kernel.firstArch && arch <= kernel.lastArch) names.push_back(kernel.name);
  }
  Napi::Object result = Napi::Object::New(info.Env());
  result.Set("smCount", deviceAttribute(cudaDevAttrMultiProcessorCount));
  result.Set("kernels", toArray(info.Env(), names));
  return result;
}

Napi::Value runKernel(const Napi::CallbackInfo& info) {
  const RateKernel& kernel = findKernel(textAt(info[0], "kernel"));
  const auto report = allocateZeroed<std::array<unsigned, kMostSms>>(1);
  const int plantedSm = flagAt(info[0], "plant") ? deviceAttribute(cudaDevAttrMultiProcessorCount) / 2 : -1;
  double flops = 0;
  const auto enqueue = [&] { flops = kernel.launch({plantedSm, reinterpret_cast<unsigned*>(report.get())}); };

  // The fastest sample: the others may include a change of clock, which tensor work sets off.
  double launchS = quantile(timeOnGpuS(kSamples, enqueue), 0);
  if (flagAt(info[0], "durationMs")) {
    const auto timesS = timeOnGpuS(1 + numberAt(info[0], "durationMs") / 1e3 / launchS, enqueue);
    launchS = std::accumulate(timesS.begin(), timesS.end(), 0.0) / timesS.size();
  }

  const auto states = readDevice(report.get());
  int smsReached = 0;
  std::vector<int> wrongSms;
  for (int sm = 0; sm < kMostSms; sm++) {
    if (states[sm] & kSmReached) smsReached++;
    if (states[sm] & kSmWrong) wrongSms.push_back(sm);
  }
  Napi::Object result = Napi::Object::New(info.Env());
  result.Set("tflops", flops / launchS / 1e12);
  result.Set("smsReached", smsReached);
  result.Set("wrongSms", toArray(info.Env(), wrongSms));
  return result;
}

const Topic topic{{"listKernels", listKernels}, {"runKernel", runKernel}};

}  // namespace
}  // namespace gpuvitals
