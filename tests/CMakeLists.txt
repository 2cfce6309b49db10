find_package(doctest REQUIRED)

add_library(test_main STATIC support/main.cpp support/temporary_folder.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest entail_options)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Under clang, doctest includes <ciso646>, which libstdc++ answers with a #warning.
target_compile_options(test_main PUBLIC -Wno-cpp)

# Test bodies are long and run once: optimising them costs more than it saves.
entail_precompile(test_headers <random> <sstream> <doctest/doctest.h>)
target_compile_options(test_headers PRIVATE -O0)
target_link_libraries(test_headers PRIVATE test_main)

# entail_test(NAME FOLDER layer...) builds the sources under FOLDER into the program test_NAME.
function(entail_test name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(TRANSFORM ARGN PREPEND entail_ OUTPUT_VARIABLE layers)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main ${layers})
  target_compile_options(test_${name} PRIVATE -O0)
  target_precompile_headers(test_${name} REUSE_FROM test_headers)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

entail_test(term engine/term term)
entail_test(proof engine/proof proof)
entail_test(forward engine/forward forward datalog)
entail_test(prover engine/prover prover tptp textbook)
entail_test(search engine/search search)
entail_test(source parser/source source)
entail_test(prolog parser/prolog prolog)
entail_test(tptp parser/tptp tptp)
entail_test(textbook parser/textbook textbook)
entail_test(datalog parser/datalog datalog)
entail_test(stdlib stdlib stdlib)

include(program_tests.cmake)
add_subdirectory(docs)
add_subdirectory(fuzz)
