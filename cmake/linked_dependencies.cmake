# The libraries that a program links along with libentail. The installed package reads this too.

find_package(Threads REQUIRED)

# Declares `target` for a library that ships no CMake package.
function(entail_import target library header)
  if(TARGET ${target})
    return()
  endif()
  find_library(${library}_LIBRARY ${library} REQUIRED)
  find_path(${library}_INCLUDE ${header} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION ${${library}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${library}_INCLUDE})
endfunction()

entail_import(GMP::gmp gmp gmp.h)
entail_import(CaDiCaL::cadical cadical cadical.hpp)
entail_import(utf8proc::utf8proc utf8proc utf8proc.h)

if(ENTAIL_NATIVE)
  entail_import(AsmJit::asmjit asmjit asmjit/x86.h)
  set(ENTAIL_NATIVE_LIBRARIES AsmJit::asmjit)
endif()
