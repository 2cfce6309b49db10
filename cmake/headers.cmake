# Parsing the library headers costs more than compiling most files does, so it is done once.

# Makes `target`, whose precompiled headers other targets reuse if they are compiled alike.
function(entail_precompile target)
  set(empty ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_library(${target} OBJECT ${empty})
  target_link_libraries(${target} PRIVATE entail_options Boost::headers)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <deque> <filesystem> <format>
    <functional> <map> <memory> <numeric> <optional> <ranges> <set> <span> <string> <thread>
    <unordered_map> <vector> <boost/container/small_vector.hpp>
    <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp> ${ARGN})
endfunction()

# A program would otherwise get -fPIE, and could not share headers with a library.
if(CMAKE_POSITION_INDEPENDENT_CODE)
  target_compile_options(entail_options INTERFACE -fPIC)
endif()

entail_precompile(entail_headers)
