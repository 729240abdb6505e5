#pragma once

#include <string>

namespace gpuvitals {

// Runs one of the sweep's built-in workloads to its end, and returns the seconds that it took.
double timeWorkload(const std::string& name);

}  // namespace gpuvitals
