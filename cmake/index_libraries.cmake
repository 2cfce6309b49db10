# Writes to OUTPUT the tables of stdlib/loader/embedded.hpp for the libraries under FOLDER.
cmake_minimum_required(VERSION 4.4)

set(indicator "([a-z][A-Za-z0-9_]*|'[^']+'|\\([^ ()]+\\))(//?)([0-9]+)")
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*.pl)
set(number 0)
foreach(file IN LISTS files)
  file(READ ${FOLDER}/${file} text)
  string(REGEX REPLACE "\\.pl$" "" name ${file})
  string(APPEND libraries "{\"${name}\", R\"embedded(${text})embedded\"sv},\n")

  if(NOT text MATCHES "(^|\n):- module\\(([^]]*)\\]")
    message(FATAL_ERROR "${file} does not declare a module")
  endif()
  string(REGEX REPLACE "%[^\n]*" "" header "${CMAKE_MATCH_2}")
  string(REGEX MATCHALL "${indicator}" exported "${header}")
  if(text MATCHES "\n% Not autoloaded")
    set(exported "")
  endif()
  foreach(item IN LISTS exported)
    string(REGEX MATCH "${indicator}" item "${item}")
    set(arity ${CMAKE_MATCH_3})
    if(CMAKE_MATCH_2 STREQUAL "//")
      math(EXPR arity "${arity} + 2")
    endif()
    string(REGEX REPLACE "^['(](.*)[')]$" "\\1" predicate "${CMAKE_MATCH_1}")
    string(APPEND exports "{R\"name(${predicate})name\"sv, ${arity}, ${number}},\n")
  endforeach()
  math(EXPR number "${number} + 1")
endforeach()

file(WRITE ${OUTPUT} "#include \"stdlib/loader/embedded.hpp\"
namespace entail {
using namespace std::string_view_literals;
constexpr Library libraries[] = {\n${libraries}};
constexpr LibraryExport exports[] = {\n${exports}};
std::span<const Library> embedded_libraries() { return libraries; }
std::span<const LibraryExport> autoload_index() { return exports; }
}\n")
