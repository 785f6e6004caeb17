# Builds one program of the project beside this file for the device and the simulator, and has pdc package both:
#   cmake -DSDK= -DBUILD= -DPROGRAM= -DSOURCE= -DPDX= [-DKEEL_PACKER=] [-DKEEL_OWN_GAME=] -P build.cmake
# SOURCE is the folder for pdc. The binaries are added to it.
cmake_minimum_required(VERSION 3.21)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build side)
  run(${CMAKE_COMMAND} -GNinja -S "${CMAKE_CURRENT_LIST_DIR}" -B "${BUILD}/${side}" --log-level=WARNING --no-warn-unused-cli
    -DCMAKE_BUILD_TYPE=Release "-DSDK=${SDK}" "-DKEEL_PACKER=${KEEL_PACKER}" "-DKEEL_OWN_GAME=${KEEL_OWN_GAME}" ${ARGN})
  run(${CMAKE_COMMAND} --build "${BUILD}/${side}" --target ${PROGRAM} -- --quiet)
  foreach(suffix elf so dylib dll)
    set(binary "${BUILD}/${side}/programs/${PROGRAM}/pdex.${suffix}")
    if(EXISTS "${binary}")
      file(COPY_FILE "${binary}" "${SOURCE}/pdex.${suffix}")
    endif()
  endforeach()
endfunction()

# Flags in the environment are meant for the desktop.
unset(ENV{CFLAGS})
unset(ENV{LDFLAGS})
build(device "--toolchain=${CMAKE_CURRENT_LIST_DIR}/../../../cmake/toolchains/cortex-m7.cmake")
build(simulator)
run("${SDK}/bin/pdc" -sdkpath "${SDK}" "${SOURCE}" "${PDX}")
