# Where Keel's files are, installed or in a build folder, and cli/layout.h, which tells the keel command.

include(GNUInstallDirs)
set(KEEL_INSTALL_SUPPORT ${CMAKE_INSTALL_DATADIR}/keel)
set(KEEL_INSTALL_PACKER ${CMAKE_INSTALL_LIBEXECDIR}/keel)

function(keel_tell_layout target)
  # Relative, so that an installed Keel can be moved.
  file(RELATIVE_PATH to_support ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/keel)
  file(RELATIVE_PATH to_packer ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/keel/keel_packer)
  file(READ ${Keel_SOURCE_DIR}/LICENSE license)
  string(REPLACE "\"" "\\\"" license "${license}")
  string(REGEX REPLACE "\r?\n" "\\\\n" license "${license}")
  file(CONFIGURE OUTPUT ${Keel_BINARY_DIR}/generated/cli/layout.h @ONLY CONTENT [[
#define KEEL_BIN_TO_SUPPORT "@to_support@"
#define KEEL_BIN_TO_PACKER "@to_packer@"
#define KEEL_LICENSE "@license@"
]])
  target_include_directories(${target} PRIVATE ${Keel_BINARY_DIR}/generated)
  file(WRITE ${Keel_BINARY_DIR}/keel_source.txt "${Keel_SOURCE_DIR}")
endfunction()
