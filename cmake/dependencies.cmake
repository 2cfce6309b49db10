# Third-party libraries. docs/architecture.md says what each is for.

find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(pegtl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Declares `target` for a library that ships no CMake package.
function(entail_import target library header)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  find_path(${library}_INCLUDE ${header} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION ${${library}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${library}_INCLUDE})
endfunction()

entail_import(GMP::gmp gmp gmp.h)
entail_import(CaDiCaL::cadical cadical cadical.hpp)
entail_import(Edit::edit edit histedit.h)
entail_import(utf8proc::utf8proc utf8proc utf8proc.h)

if(ENTAIL_NATIVE AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  entail_import(AsmJit::asmjit asmjit asmjit/x86.h)
  set_property(TARGET AsmJit::asmjit PROPERTY
    INTERFACE_COMPILE_DEFINITIONS ENTAIL_NATIVE ASMJIT_STATIC)
  set(ENTAIL_NATIVE_LIBRARIES AsmJit::asmjit)
endif()
