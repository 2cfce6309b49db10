# Third-party libraries. docs/architecture.md says what each is for.

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(ENTAIL_NATIVE OFF)
endif()
include(cmake/linked_dependencies.cmake)

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(pegtl REQUIRED)
find_package(nlohmann_json REQUIRED)

if(ENTAIL_PROGRAM)
  find_package(CLI11 REQUIRED)
  entail_import(Edit::edit edit histedit.h)
endif()
