#include "devices.h"

#include "runtime.h"
#include "topic.h"

namespace gpuvitals {
namespace {

Device describe(int ordinal) {
  cudaDeviceProp properties;
  CUDA_CHECK(cudaGetDeviceProperties(&properties, ordinal));
  char pci[32];
  CUDA_CHECK(cudaDeviceGetPCIBusId(pci, sizeof pci, ordinal));
  const std::string model = properties.name;
  const bool isMig = model.find(" MIG ") != std::string::npos;
  return {ordinal, formatUuid(properties.uuid, isMig ? "MIG" : "GPU"), model, pci};
}

std::vector<Device> enumerate() {
  int count = 0;
  CUDA_CHECK(cudaGetDeviceCount(&count));
  std::vector<Device> devices;
  for (int ordinal = 0; ordinal < count; ordinal++) devices.push_back(describe(ordinal));
  return devices;
}

Napi::Value listDevices(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  int driverVersion = 0;
  CUDA_CHECK(cudaDriverGetVersion(&driverVersion));
  std::vector<Device> devices;
  try {
    if (driverVersion > 0) devices = visibleDevices();
  } catch (const CudaError& error) {
    if (error.code != cudaErrorNoDevice) throw;
  }
  Napi::Object listing = Napi::Object::New(env);
  listing.Set("devices", toArray(env, devices, [&](const Device& device) {
                Napi::Object object = Napi::Object::New(env);
                object.Set("ordinal", device.ordinal);
                object.Set("uuid", device.uuid);
                object.Set("model", device.model);
                object.Set("pci", device.pci);
                return object;
              }));
  return listing;
}

const Topic topic{{"listDevices", listDevices}};

}  // namespace

const std::vector<Device>& visibleDevices() {
  static const std::vector<Device> devices = enumerate();
  return devices;
}

const Device& findDevice(const std::string& uuid) {
  for (const Device& device : visibleDevices()) {
    if (device.uuid == uuid) return device;
  }
  throw std::runtime_error("CUDA does not offer " + uuid);
}

}  // namespace gpuvitals
