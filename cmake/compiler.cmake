# Language level, warnings and sanitizers, carried by the target entail_options.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_CXX_FLAGS_DEBUG "-O1 -g1")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(CCACHE ccache)
  if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(entail_options INTERFACE)
target_include_directories(entail_options INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_options(entail_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${ENTAIL_WERROR}>:-Werror>
  # g++ 12 reports these inside libstdc++ and Boost.Container on correct code.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-stringop-overread -Wno-stringop-overflow
    -Wno-array-bounds -Wno-maybe-uninitialized>
  # clang 19 reports this inside libstdc++ 12's std::stable_sort.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

if(ENTAIL_SANITIZE)
  target_compile_options(entail_options INTERFACE
    -fsanitize=${ENTAIL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(entail_options INTERFACE -fsanitize=${ENTAIL_SANITIZE})
endif()
