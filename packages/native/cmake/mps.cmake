# The client of the MPS probe and the sweep. They start many at once, so it is a small program, not Node.js.
if(CMAKE_CUDA_COMPILER)
  add_executable(gpuvitals-mps-client mps/client.cc mps/overlap.cu mps/workloads.cu)
  target_include_directories(gpuvitals-mps-client PRIVATE addon/cuda)
  target_include_directories(gpuvitals-mps-client SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_compile_options(gpuvitals-mps-client PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets>")
endif()
