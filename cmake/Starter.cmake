# Embeds the files that `keel new` writes, so that it needs nothing beside it. Included, this gives
# keel_embed_starter(); run as a script, it writes the C file.

if(CMAKE_SCRIPT_MODE_FILE)
  # Appends `file` to `arrays`, and a row that calls it `name` to `rows`.
  macro(embed name file)
    string(MAKE_C_IDENTIFIER "file_${name}" symbol)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND arrays "static const char ${symbol}[] = \"${bytes}\";\n")
    string(APPEND rows "    {\"${name}\", ${symbol}, sizeof ${symbol} - 1},\n")
  endmacro()

  file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
  foreach(name ${names})
    embed(${name} ${FOLDER}/${name})
  endforeach()
  embed(lua/.keel/keel.lua ${ANNOTATIONS})
  file(WRITE ${OUT}
    "#include \"cli/starter.h\"\n\n${arrays}\nconst keel_starter_file keel_starter_files[] = {\n${rows}    {0}};\n")
  return()
endif()

function(keel_embed_starter target)
  set(folder ${Keel_SOURCE_DIR}/src/starter)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated/starter.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  add_custom_command(
    OUTPUT ${generated}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DANNOTATIONS=${KEEL_LUA_ANNOTATIONS} -DOUT=${generated}
      -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${KEEL_LUA_ANNOTATIONS} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding the starter games"
    VERBATIM)
  target_sources(${target} PRIVATE ${generated})
endfunction()
