# libFuzzer targets for the readers. They need clang, and a build folder of their own:
#   CXX=clang++-19 cmake -B build-fuzz -G Ninja -DCMAKE_BUILD_TYPE=Debug \
#     -DENTAIL_SANITIZE=fuzzer-no-link,address,undefined
#   ninja -C build-fuzz fuzz_tptp && build-fuzz/tests/fuzz/fuzz_tptp -max_total_time=120 CORPUS

# entail_fuzzer(NAME layer...) builds NAME.cpp into the program fuzz_NAME.
function(entail_fuzzer name)
  list(TRANSFORM ARGN PREPEND entail_ OUTPUT_VARIABLE layers)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${layers})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

entail_fuzzer(datalog datalog)
entail_fuzzer(datalog_facts datalog)
entail_fuzzer(prolog prolog)
entail_fuzzer(textbook textbook tptp)
entail_fuzzer(tptp tptp)
