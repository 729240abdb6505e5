#include "topic.h"

namespace gpuvitals {
namespace {

std::vector<std::pair<const char*, Call>>& registeredCalls() {
  static std::vector<std::pair<const char*, Call>> calls;
  return calls;
}

#ifdef GPUVITALS_CUDA
constexpr bool kHasCuda = true;
#else
constexpr bool kHasCuda = false;
#endif

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  exports.Set("hasCuda", kHasCuda);
  for (const auto& [name, call] : registeredCalls()) exports.Set(name, Napi::Function::New(env, call, name));
  return exports;
}

}  // namespace

Topic::Topic(std::initializer_list<std::pair<const char*, Call>> calls) {
  registeredCalls().insert(registeredCalls().end(), calls);
}

NODE_API_MODULE(gpuvitals, initialize)

}  // namespace gpuvitals
