#pragma once

#include <string>
#include <vector>

namespace gpuvitals {

struct Device {
  int ordinal;
  std::string uuid;
  std::string model;
  std::string pci;
};

// What CUDA_VISIBLE_DEVICES leaves, in its order. It creates no context.
const std::vector<Device>& visibleDevices();

const Device& findDevice(const std::string& uuid);

}  // namespace gpuvitals
