// Which GPU this is, and who uses it.
#include "sample.h"

using namespace nvml;

namespace {

constexpr Count kMiB = 1 << 20;

template <typename Function>
Status listProcesses(Device device, const Function& function, const char* kind, std::vector<Json>& list) {
  std::vector<ProcessInfo> found(64);
  unsigned count = found.size();
  Status status = function(device, &count, found.data());
  if (status == kInsufficientSize) {
    found.resize(count *= 2);  // More may start before we ask again.
    status = function(device, &count, found.data());
  }
  for (unsigned i = 0; status == kSuccess && i < count; i++) {
    Json& process = list.emplace_back().set("pid", found[i].pid).set("kind", kind);
    if (found[i].usedGpuMemory != kValueNotAvailable) process.set("memoryMiB", found[i].usedGpuMemory / kMiB);
  }
  return status;
}

void readProcesses(Sample& gpu) {
  std::vector<Json> list;
  // A GPU or driver may lack these two kinds. Any other failure could hide someone's work, so it voids the
  // list.
  auto optional = [](Status status) {
    return status == kNotSupported || status == kFunctionNotFound ? kSuccess : status;
  };
  for (Status status : {
           optional(listProcesses(gpu.device, DeviceGetMPSComputeRunningProcesses_v3, "mps-client", list)),
           listProcesses(gpu.device, DeviceGetComputeRunningProcesses_v3, "compute", list),
           optional(listProcesses(gpu.device, DeviceGetGraphicsRunningProcesses_v3, "graphics", list)),
       }) {
    if (!gpu.check("processes", status)) return;
  }
  gpu.values.set("processes", list);
}

void readMig(Sample& gpu) {
  unsigned enabled = 0, pending = 0, slots = 0, instances = 0;
  if (!gpu.check("mig", DeviceGetMigMode(gpu.device, &enabled, &pending))) return;
  gpu.values.set("mig.enabled", enabled != 0);
  if (enabled && !gpu.check("mig.instances", DeviceGetMaxMigDeviceCount(gpu.device, &slots))) return;
  for (unsigned slot = 0; slot < slots; slot++) {
    Device instance;
    Status status = DeviceGetMigDeviceHandleByIndex(gpu.device, slot, &instance);
    if (status == kNotFound) continue;
    if (!gpu.check("mig.instances", status)) return;
    instances++;
  }
  gpu.values.set("mig.instances", instances);
}

template <typename Memory, typename Function>
Status readMemory(Sample& gpu, const Function& function) {
  Memory memory{};
  Status status = function(gpu.device, &memory);
  if (status == kSuccess)
    gpu.values.set("memoryUsedMiB", memory.used / kMiB).set("memoryTotalMiB", memory.total / kMiB);
  return status;
}

}  // namespace

void readIdentity(Sample& gpu) {
  PciInfo pci{};
  if (gpu.check("pci", DeviceGetPciInfo_v3(gpu.device, &pci))) gpu.values.set("pci", pci.busId);
  gpu.text("uuid", DeviceGetUUID);
  gpu.text("model", DeviceGetName);
  gpu.text("serial", DeviceGetSerial);
  gpu.text("vbios", DeviceGetVbiosVersion);
}

void readOccupancy(Sample& gpu) {
  static const char* const kModes[] = {"default", "exclusive-process", "prohibited", "exclusive-process"};
  int mode = 0;
  if (gpu.check("computeMode", DeviceGetComputeMode(gpu.device, &mode)) && mode >= 0 && mode <= 3) {
    gpu.values.set("computeMode", kModes[mode]);
  }
  readMig(gpu);
  readProcesses(gpu);
  if (readMemory<MemoryV2>(gpu, DeviceGetMemoryInfo_v2) != kSuccess) {
    gpu.check("memoryUsedMiB", readMemory<Memory>(gpu, DeviceGetMemoryInfo));
  }
}
