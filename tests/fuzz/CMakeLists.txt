# A target for each reader. scripts/fuzz links them with libFuzzer; in every other build each is a
# short seeded test.

if(ENTAIL_SANITIZE MATCHES fuzzer)
  add_library(fuzz_main INTERFACE)
  target_link_options(fuzz_main INTERFACE -fsanitize=fuzzer)
else()
  add_library(fuzz_main STATIC seeded_main.cpp)
  target_link_libraries(fuzz_main PRIVATE entail_source)
  target_compile_options(fuzz_main PUBLIC -O0)
endif()

# entail_fuzzer(NAME USES layer... [SEEDS pattern...]) builds NAME.cpp into the program fuzz_NAME.
# It starts from the files in seeds/NAME, and those of the project that match a pattern.
function(entail_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "USES;SEEDS")
  list(TRANSFORM fuzzer_USES PREPEND entail_)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_main ${fuzzer_USES})

  list(TRANSFORM fuzzer_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB_RECURSE seeds CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    seeds/${name}/* ${fuzzer_SEEDS})
  if(ENTAIL_SANITIZE MATCHES fuzzer)
    list(JOIN seeds "," listing)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds "${listing}")
  else()
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

entail_fuzzer(datalog USES datalog SEEDS examples/*.dl)
entail_fuzzer(datalog_facts USES datalog)
entail_fuzzer(prolog USES prolog SEEDS examples/*.pl tests/cases/*.pl tests/stdlib/io/*.cases)
entail_fuzzer(proof USES tptp)
entail_fuzzer(table USES table)
entail_fuzzer(textbook USES textbook tptp SEEDS examples/*.fol tests/stdlib/*.fol)
entail_fuzzer(tptp USES tptp SEEDS examples/*.p tests/stdlib/*.p)
