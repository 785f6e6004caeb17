# Converts the files under `folder` to a pack at build time, and links it into `target` as
# `const keel_pack_data <symbol>`.
function(keel_embed_assets target symbol folder)
  file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${folder}/*)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated/${symbol}.c)
  add_custom_command(
    OUTPUT ${generated}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_CURRENT_BINARY_DIR}/generated
    COMMAND keel_packer ${folder} ${symbol} ${generated}
    DEPENDS keel_packer ${assets}
    COMMENT "Packing ${symbol}"
    VERBATIM)
  target_sources(${target} PRIVATE ${generated})
endfunction()

# Makes games/<name> the library keel_game_<name>. It sees public headers only.
function(keel_add_builtin_game name)
  set(folder ${Keel_SOURCE_DIR}/games/${name})
  keel_sources(sources ${folder})
  add_library(keel_game_${name} STATIC ${sources})
  keel_warnings(keel_game_${name})
  target_include_directories(keel_game_${name} INTERFACE ${Keel_SOURCE_DIR}/games)
  target_link_libraries(keel_game_${name} PUBLIC keel_core)
  keel_embed_assets(keel_game_${name} ${name}_pack ${folder}/assets)
endfunction()

# Makes keel_games: every folder of games/ that has assets, and the list of them.
function(keel_add_builtin_games)
  add_library(keel_games STATIC ${Keel_SOURCE_DIR}/src/cli/builtin_games.c)
  keel_engine_target(keel_games)
  file(GLOB asset_folders CONFIGURE_DEPENDS ${Keel_SOURCE_DIR}/games/*/assets)
  foreach(assets ${asset_folders})
    cmake_path(GET assets PARENT_PATH folder)
    cmake_path(GET folder FILENAME game)
    keel_add_builtin_game(${game})
    target_link_libraries(keel_games PUBLIC keel_game_${game})
  endforeach()
endfunction()
