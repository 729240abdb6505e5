# The ping-pong program, once for each kind of MPI: gpuvitals-pingpong-mpich (any library with MPICH's
# interface) and gpuvitals-pingpong-openmpi. It is built by the MPI's own compiler wrapper, since a site's
# wrapper knows libraries that CMake would not find. With MPICC set, only that wrapper is used.
if(NOT "$ENV{MPICC}" STREQUAL "")
  set(wrappers "$ENV{MPICC}")
elseif(DEFINED ENV{CRAYPE_VERSION})
  set(wrappers cc mpicc)
else()
  set(wrappers mpicc mpicc.mpich mpicc.openmpi)
endif()

file(GLOB pingpong_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/mpi/*.c")
file(GLOB pingpong_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/mpi/*.h")
set(mpi_question "${PROJECT_BINARY_DIR}/which-mpi.c")
file(WRITE "${mpi_question}" "#include <mpi.h>\n#ifdef OPEN_MPI\ngpuvitals_openmpi\n#endif\n")

set(pingpong_programs "")
foreach(wrapper IN LISTS wrappers)
  separate_arguments(compile UNIX_COMMAND "${wrapper}")
  execute_process(COMMAND ${compile} -E "${mpi_question}" RESULT_VARIABLE failed OUTPUT_VARIABLE answer ERROR_QUIET)
  set(program "${GPUVITALS_DIST}/gpuvitals-pingpong-mpich")
  if(answer MATCHES "gpuvitals_openmpi")
    set(program "${GPUVITALS_DIST}/gpuvitals-pingpong-openmpi")
  endif()
  if(failed EQUAL 0 AND NOT program IN_LIST pingpong_programs)
    list(APPEND pingpong_programs "${program}")
    add_custom_command(
      OUTPUT "${program}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${GPUVITALS_DIST}"
      COMMAND ${compile} -O2 -Wall ${pingpong_sources} -o "${program}" -ldl
      DEPENDS ${pingpong_sources} ${pingpong_headers}
      VERBATIM)
  endif()
endforeach()

# A program left from another MPI would be chosen for that MPI's launcher.
file(GLOB earlier_programs "${GPUVITALS_DIST}/gpuvitals-pingpong-*")
foreach(program IN LISTS earlier_programs)
  if(NOT program IN_LIST pingpong_programs)
    file(REMOVE "${program}")
  endif()
endforeach()

if(pingpong_programs)
  add_custom_target(pingpong ALL DEPENDS ${pingpong_programs})
else()
  message(STATUS "No working MPI compiler (${wrappers}): mpi-pingpong will be skipped")
endif()
