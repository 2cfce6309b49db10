# Tests that run the entail program. They are found by the ending of their names:
#   NAME_test.py    unittest cases, built on support/program.py
#   NAME_test.pl    plunit tests
#   NAME.expected   the exact output of main/0 in NAME.pl
# The Prolog ones run in every mode of the machine, less any that the file names on a line such as
#   % skip modes: gc-stress

find_package(Python3 3.10 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(WARNING "Without Python 3.10, the tests of the command line are left out.")
endif()

function(entail_prolog_test file goal expected)
  file(STRINGS ${file} skipped REGEX "^% skip modes:")
  foreach(mode default gc-stress no-jit jit-all)
    if(skipped MATCHES ${mode})
      continue()
    endif()
    add_test(NAME ${file}:${mode} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND bash tests/support/run_prolog.sh
        $<TARGET_FILE:entail> ${mode} ${goal} tests/${file} ${expected})
    set_tests_properties(${file}:${mode} PROPERTIES LABELS ${mode} TIMEOUT 300)
  endforeach()
endfunction()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  *_test.py *_test.pl *.expected)
foreach(file IN LISTS files)
  string(REGEX REPLACE "\\.expected$" ".pl" program ${file})
  if(file MATCHES "_test\\.pl$")
    entail_prolog_test(${file} run_tests "")
  elseif(file MATCHES "\\.expected$" AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${program})
    entail_prolog_test(${program} main tests/${file})
  elseif(file MATCHES "\\.py$" AND Python3_FOUND)
    add_test(NAME ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND Python3::Interpreter -B -m unittest tests/${file})
    set_tests_properties(${file} PROPERTIES TIMEOUT 600
      ENVIRONMENT "ENTAIL=$<TARGET_FILE:entail>;CXX=${CMAKE_CXX_COMPILER}")
  endif()
endforeach()
