// Opens NVML at run time, so that one build starts on a machine with no driver, or with an older one.
#pragma once
#include <dlfcn.h>

#include "api.h"

namespace nvml {

template <typename Signature>
struct Function;

/// A function that this driver lacks answers as NVML itself would.
template <typename... Parameters>
struct Function<Status(Parameters...)> {
  void* address = nullptr;
  Status operator()(Parameters... parameters) const {
    return address ? reinterpret_cast<Status (*)(Parameters...)>(address)(parameters...) : kFunctionNotFound;
  }
};

#define DECLARE(name, ...) inline Function<Status(__VA_ARGS__)> name;
NVML_FUNCTIONS(DECLARE)
#undef DECLARE

inline Status open() {
  void* library = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
  if (!library) return kLibraryNotFound;
#define RESOLVE(name, ...) name.address = dlsym(library, "nvml" #name);
  NVML_FUNCTIONS(RESOLVE)
#undef RESOLVE
  return Init_v2();
}

}  // namespace nvml
