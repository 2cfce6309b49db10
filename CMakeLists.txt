cmake_minimum_required(VERSION 4.4)
project(entail VERSION 0.1.0 DESCRIPTION "A logic inference engine" LANGUAGES CXX)

option(ENTAIL_PROGRAM "Build the entail program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(ENTAIL_TESTS "Build the tests" ${ENTAIL_PROGRAM})
option(ENTAIL_NATIVE "Translate hot predicates to x86-64 code" ON)
option(ENTAIL_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
set(ENTAIL_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/headers.cmake)
include(cmake/embed.cmake)
include(cmake/layers.cmake)

entail_layer(term engine/term LIBRARIES GMP::gmp utf8proc::utf8proc)
entail_layer(proof engine/proof USES term)
entail_layer(backward engine/backward USES term proof LIBRARIES ${ENTAIL_NATIVE_LIBRARIES})
if(ENTAIL_NATIVE)
  file(GLOB native_sources engine/backward/native/*.cpp)
  set_source_files_properties(${native_sources} PROPERTIES
    COMPILE_DEFINITIONS "ENTAIL_NATIVE;ASMJIT_STATIC")
endif()
entail_layer(forward engine/forward USES term proof LIBRARIES Threads::Threads)
if(ENTAIL_SANITIZE MATCHES address)
  set_source_files_properties(engine/forward/store/memory.cpp PROPERTIES
    COMPILE_DEFINITIONS ENTAIL_ADDRESS_SANITIZER)
endif()
entail_layer(prover engine/prover USES term proof LIBRARIES CaDiCaL::cadical Threads::Threads)
entail_layer(search engine/search USES term proof)

entail_layer(source parser/source USES term LIBRARIES utf8proc::utf8proc)
entail_layer(prolog parser/prolog USES source LIBRARIES taocpp::pegtl)
entail_layer(tptp parser/tptp USES source prover LIBRARIES taocpp::pegtl)
entail_layer(textbook parser/textbook USES source prover LIBRARIES taocpp::pegtl)
entail_layer(datalog parser/datalog USES source forward LIBRARIES taocpp::pegtl)
entail_layer(table parser/table USES source LIBRARIES taocpp::pegtl)

entail_layer(stdlib stdlib
  USES backward forward prover search prolog tptp textbook datalog table
  LIBRARIES nlohmann_json::nlohmann_json)
entail_embed_text(stdlib/render/page.cpp stdlib/render/page.css stdlib/render/page.js)
entail_embed_text(stdlib/builtins/reference.cpp docs/predicates.md)
entail_embed_libraries(entail_stdlib stdlib/library)
set_source_files_properties(stdlib/facade/version.cpp PROPERTIES
  COMPILE_DEFINITIONS ENTAIL_VERSION="${PROJECT_VERSION}")

entail_bundle_layers(entail_library)

if(ENTAIL_PROGRAM)
  file(GLOB_RECURSE repl_sources CONFIGURE_DEPENDS repl/*.cpp)
  entail_check_includes(repl repl)
  add_executable(entail ${repl_sources})
  target_link_libraries(entail PRIVATE entail_stdlib entail_options CLI11::CLI11 Edit::edit)
  target_precompile_headers(entail REUSE_FROM entail_headers)
  # The program then starts sooner, and runs where the system's libstdc++ is older than GCC 16's.
  if(NOT ENTAIL_SANITIZE)
    target_link_options(entail PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/packaging.cmake)
endif()

if(ENTAIL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# The worker of bench/prover/tune.py.
add_executable(try_strategies EXCLUDE_FROM_ALL bench/prover/try_strategies.cpp)
target_link_libraries(try_strategies PRIVATE entail_tptp)
