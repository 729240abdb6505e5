#include "processes.h"

#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace {

/// Empty if the process has gone, or keeps this file from us.
std::string readProc(int pid, const char* file) {
  std::string text;
  int descriptor = open(("/proc/" + std::to_string(pid) + "/" + file).c_str(), O_RDONLY);
  if (descriptor < 0) return text;
  char buffer[4096];
  for (ssize_t size; (size = read(descriptor, buffer, sizeof buffer)) > 0;) text.append(buffer, size);
  close(descriptor);
  return text;
}

std::vector<std::string> readList(int pid, const char* file) {
  std::vector<std::string> items;
  std::istringstream text(readProc(pid, file));
  for (std::string item; std::getline(text, item, '\0');) items.push_back(item);
  return items;
}

std::string userName(uid_t uid) {
  const passwd* entry = getpwuid(uid);
  return entry ? entry->pw_name : std::to_string(uid);
}

/// Only these variables leave this program: a user's environment can hold secrets.
Json readEnvironment(int pid) {
  Json environment;
  for (const std::string& variable : readList(pid, "environ")) {
    for (std::string name :
         {"PBS_JOBID", "SLURM_JOB_ID", "CUDA_MPS_PIPE_DIRECTORY", "STARTED_BY_GPUVITALS"}) {
      if (variable.rfind(name + "=", 0) == 0) environment.set(name, variable.substr(name.size() + 1, 256));
    }
  }
  return environment;
}

Json describe(int pid) {
  Json process;
  process.set("pid", pid);
  std::string status = readProc(pid, "status");
  size_t uidAt = status.find("\nUid:");
  if (uidAt == std::string::npos) return process;
  process.set("user", userName(std::strtoul(status.c_str() + uidAt + 5, nullptr, 10)));
  std::vector<std::string> arguments = readList(pid, "cmdline");
  if (!arguments.empty()) process.set("name", arguments[0].substr(arguments[0].rfind('/') + 1, 256));
  process.set("stat", readProc(pid, "stat")).set("cgroup", readProc(pid, "cgroup"));
  return process.set("environment", readEnvironment(pid));
}

bool isMpsDaemon(int pid) {
  // The kernel cuts this name at 15 characters, so the server and one-off control commands share it.
  if (readProc(pid, "comm") != "nvidia-cuda-mps\n") return false;
  std::vector<std::string> arguments = readList(pid, "cmdline");
  auto has = [&](auto matches) { return std::any_of(arguments.begin(), arguments.end(), matches); };
  return has([](const std::string& word) {
           return word.find("nvidia-cuda-mps-control") != std::string::npos;
         }) &&
         has([](const std::string& word) { return word == "-d" || word == "-f"; });
}

}  // namespace

void describeProcesses(const std::vector<int>& pids, Json& message) {
  std::vector<Json> processes, daemons;
  for (int pid : pids) processes.push_back(describe(pid));
  message.set("processes", processes);

  // Under the `hidepid` mount option, finding no daemon would prove nothing.
  DIR* proc = readProc(1, "comm").empty() ? nullptr : opendir("/proc");
  if (!proc) return;
  while (const dirent* entry = readdir(proc)) {
    int pid = std::atoi(entry->d_name);
    if (pid > 0 && isMpsDaemon(pid)) daemons.push_back(describe(pid));
  }
  closedir(proc);
  message.set("mpsDaemons", daemons);
}
