# The C++ blocks of docs/embedding.md, as the body of one program. examples_test.py runs it.

set(page ${PROJECT_SOURCE_DIR}/docs/embedding.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} rest)
set(code "")
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  string(APPEND code "${CMAKE_MATCH_1}")
  set(rest "${CMAKE_MATCH_2}")
endwhile()
string(REGEX MATCH "(#include[^\n]*\n)+" includes "${code}")
string(REPLACE "${includes}" "" body "${code}")
file(CONFIGURE OUTPUT embedding.cpp CONTENT "@includes@\nint main() {@body@}\n" @ONLY)

add_executable(embedding ${CMAKE_CURRENT_BINARY_DIR}/embedding.cpp)
target_link_libraries(embedding PRIVATE entail_stdlib)
target_compile_options(embedding PRIVATE -O0)
