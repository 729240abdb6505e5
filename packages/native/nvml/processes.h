// What /proc says of processes. It is read here, since reading a process that is stuck in the driver blocks
// too.
#pragma once
#include "json.h"

/// Adds `processes`, describing each of `pids`, and `mpsDaemons` unless other users' processes are hidden.
void describeProcesses(const std::vector<int>& pids, Json& message);
