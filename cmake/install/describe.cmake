# Run as a script: writes the man page and the completion into OUT, with the program DESCRIBE.
execute_process(COMMAND ${DESCRIBE} manual OUTPUT_VARIABLE manual COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${DESCRIBE} completion OUTPUT_VARIABLE tables COMMAND_ERROR_IS_FATAL ANY)
file(READ ${CMAKE_CURRENT_LIST_DIR}/completion.sh completion)
file(WRITE ${OUT}/keel.1 "${manual}")
file(WRITE ${OUT}/keel.bash "${completion}\n${tables}")
