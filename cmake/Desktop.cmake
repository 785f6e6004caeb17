# What runs on a desktop only: importers, the packer, hosts, and the keel command with its games.

find_package(PkgConfig REQUIRED)
set(KEEL_FORMATS_MODULES expat jansson zlib libzstd libpng libjpeg sndfile freetype2)
pkg_check_modules(KEEL_FORMATS REQUIRED IMPORTED_TARGET ${KEEL_FORMATS_MODULES})
pkg_check_modules(KEEL_SDL REQUIRED IMPORTED_TARGET sdl2)
find_package(GIF REQUIRED)

keel_sources(import_sources src/import)
list(FILTER import_sources EXCLUDE REGEX "/packer_main\\.c$")
add_library(keel_import STATIC ${import_sources})
add_library(Keel::import ALIAS keel_import)
keel_engine_target(keel_import)
target_compile_definitions(keel_import PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(keel_import PUBLIC keel_core PRIVATE PkgConfig::KEEL_FORMATS)

add_executable(keel_packer src/import/packer_main.c)
add_executable(Keel::packer ALIAS keel_packer)
keel_engine_target(keel_packer)
target_link_libraries(keel_packer PRIVATE keel_import)

keel_sources(desktop_sources src/host/headless src/host/sdl src/lab src/cli)
list(FILTER desktop_sources EXCLUDE REGEX "/(builtin_games|keel_command|describe_main)\\.c$")
add_library(keel_desktop STATIC ${desktop_sources})
add_library(Keel::desktop ALIAS keel_desktop)
keel_engine_target(keel_desktop)
target_compile_definitions(keel_desktop PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(keel_desktop PUBLIC keel_import PRIVATE PkgConfig::KEEL_SDL PkgConfig::KEEL_FORMATS GIF::GIF)
keel_tell_layout(keel_desktop)

keel_add_builtin_games()

add_executable(keel src/cli/keel_command.c)
keel_engine_target(keel)
target_link_libraries(keel PRIVATE keel_desktop keel_games)
