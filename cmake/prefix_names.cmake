# Gives the internal names in the static library ARCHIVE a prefix, so that they cannot clash with
# those of a program. NM and OBJCOPY are the tools.
execute_process(COMMAND "${OBJCOPY}" --remove-section=.gnu.lto_* --remove-section=.gnu.debuglto_*
                        "${ARCHIVE}")
execute_process(COMMAND "${NM}" --defined-only --extern-only --portability "${ARCHIVE}"
                OUTPUT_VARIABLE listing)

# Names that begin with an underscore are the compiler's, and the drop-in's have prefixes already.
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_]* " names "${listing}")
list(TRANSFORM names STRIP)
list(FILTER names EXCLUDE REGEX "^(spvk_|spv[A-Z]|dropin_)")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "(.+)" "\\1 spvk__\\1\n")
list(JOIN names "" renames)

file(WRITE "${ARCHIVE}.names" "${renames}")
execute_process(COMMAND "${OBJCOPY}" "--redefine-syms=${ARCHIVE}.names" "${ARCHIVE}"
                RESULT_VARIABLE failed)
file(REMOVE "${ARCHIVE}.names")
if(failed)
  message(FATAL_ERROR "Could not rename the internal names in ${ARCHIVE}")
endif()
