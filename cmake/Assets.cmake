# Converts the files under `folder` to a pack at build time, and links it into `target` as
# `const keel_pack_data <symbol>`.
function(keel_embed_assets target symbol folder)
  cmake_path(ABSOLUTE_PATH folder)
  if(NOT TARGET Keel::packer)
    message(FATAL_ERROR "keel_embed_assets needs the packer: switch on KEEL_DESKTOP, or set KEEL_PACKER to one")
  elseif(NOT IS_DIRECTORY ${folder})
    message(FATAL_ERROR "keel_embed_assets: there is no folder ${folder}")
  endif()
  string(REGEX REPLACE "[][*?]" "[\\0]" pattern ${folder})
  file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${pattern}/*)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated/${symbol}.c)
  # Removing an asset changes no other file's date, but it changes this list.
  file(CONFIGURE OUTPUT ${generated}.txt CONTENT "@assets@" @ONLY)
  add_custom_command(
    OUTPUT ${generated}
    COMMAND Keel::packer ${folder} ${symbol} ${generated}
    DEPENDS Keel::packer ${assets} ${generated}.txt
    COMMENT "Packing ${symbol}"
    VERBATIM)
  target_sources(${target} PRIVATE ${generated})
endfunction()
