# Language level, warnings and sanitizers, carried by the target entail_options.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "entail needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is \
${CMAKE_CXX_COMPILER_VERSION}. Name another compiler in CXX, and delete ${CMAKE_BINARY_DIR}.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_CXX_FLAGS_DEBUG "-O1 -g1")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(entail_options INTERFACE)
target_include_directories(entail_options INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_options(entail_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${ENTAIL_WERROR}>:-Werror>)

if(ENTAIL_SANITIZE)
  target_compile_options(entail_options INTERFACE
    -fsanitize=${ENTAIL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(entail_options INTERFACE -fsanitize=${ENTAIL_SANITIZE})
endif()
