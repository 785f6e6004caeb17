# keel_import: editors' files to asset blocks.

find_package(PkgConfig REQUIRED)
set(KEEL_FORMATS_MODULES expat jansson zlib libzstd libpng libjpeg sndfile freetype2)
pkg_check_modules(KEEL_FORMATS REQUIRED IMPORTED_TARGET ${KEEL_FORMATS_MODULES})

keel_sources(import_sources src/import)
list(FILTER import_sources EXCLUDE REGEX "/packer_main\\.c$")
add_library(keel_import STATIC ${import_sources})
add_library(Keel::import ALIAS keel_import)
keel_engine_target(keel_import)
target_compile_definitions(keel_import PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(keel_import PUBLIC keel_core PRIVATE PkgConfig::KEEL_FORMATS)
