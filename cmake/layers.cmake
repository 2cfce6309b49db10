# One library per folder. A folder may include only the folders that it is declared to use.

# Stops the configuration if a file under `folder` includes a project header outside `allowed`.
function(entail_check_includes folder allowed)
  file(GLOB_RECURSE files ${PROJECT_SOURCE_DIR}/${folder}/*.[ch]pp)
  list(JOIN allowed "|" pattern)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"(engine|parser|stdlib|repl|tests)/")
    list(FILTER includes EXCLUDE REGEX "^#include \"(${pattern})/")
    if(includes)
      message(FATAL_ERROR "${file} reaches outside its layer: ${includes}")
    endif()
  endforeach()
endfunction()

# entail_layer(NAME FOLDER [USES layer...] [LIBRARIES target...]) makes the target entail_NAME.
function(entail_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(entail_${name} STATIC ${sources})
  target_link_libraries(entail_${name} PUBLIC entail_options Boost::headers ${layer_LIBRARIES})
  target_precompile_headers(entail_${name} REUSE_FROM entail_headers)

  set_property(DIRECTORY APPEND PROPERTY ENTAIL_OBJECTS $<TARGET_OBJECTS:entail_${name}>)

  set(allowed ${folder})
  foreach(used IN LISTS layer_USES)
    target_link_libraries(entail_${name} PUBLIC entail_${used})
    get_target_property(reachable entail_${used} ENTAIL_FOLDERS)
    list(APPEND allowed ${reachable})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(entail_${name} PROPERTIES ENTAIL_FOLDERS "${allowed}")
  entail_check_includes(${folder} "${allowed}")
endfunction()

# Gathers every layer into libentail, which other projects know as entail::entail.
function(entail_bundle_layers target)
  get_property(objects DIRECTORY PROPERTY ENTAIL_OBJECTS)
  add_library(${target} STATIC ${objects})
  add_library(entail::entail ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME entail EXPORT_NAME entail LINKER_LANGUAGE CXX)
  target_compile_features(${target} INTERFACE cxx_std_23)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE
    GMP::gmp CaDiCaL::cadical utf8proc::utf8proc Threads::Threads ${ENTAIL_NATIVE_LIBRARIES})
  if(ENTAIL_SANITIZE)
    target_link_options(${target} INTERFACE -fsanitize=${ENTAIL_SANITIZE})
  endif()
endfunction()
