# CPack's .deb and tarball.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME keel)
set(CPACK_PACKAGE_VENDOR "The Keel project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION "The keel command with five games, and the libraries, headers and CMake package\n\
for making games of your own in C or Lua.")
string(TOLOWER keel-${Keel_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${Keel_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Playing, and a game in Lua, need only the libraries that dpkg-shlibdeps finds. A game in C needs a compiler too, and
# one that links Keel statically needs the development packages.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev | libc-dev, cmake (>= 3.21), make")
string(REPLACE " " ", " CPACK_DEBIAN_PACKAGE_SUGGESTS ${development_packages})

set(CPACK_SOURCE_GENERATOR "")
include(CPack)
