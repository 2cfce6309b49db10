# Lets `source` include each of the text files that follow as a string literal, by "NAME.inc".
function(entail_embed_text source)
  set(folder ${PROJECT_BINARY_DIR}/embedded)
  foreach(file IN LISTS ARGN)
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    cmake_path(GET file FILENAME name)
    file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set_property(SOURCE ${source} APPEND PROPERTY INCLUDE_DIRECTORIES ${folder})
endfunction()

# Links `target` with the Prolog libraries under `folder` and the index of their exports.
function(entail_embed_libraries target folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.pl)
  set(script ${PROJECT_SOURCE_DIR}/cmake/index_libraries.cmake)
  set(output ${PROJECT_BINARY_DIR}/embedded/libraries.cpp)
  # It changes when a library is added or removed.
  set(listing ${PROJECT_BINARY_DIR}/embedded/libraries.txt)
  file(CONFIGURE OUTPUT ${listing} CONTENT "${files}")
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} ${listing}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DOUTPUT=${output} -P ${script}
    COMMENT "Indexing the Prolog libraries")
  add_library(entail_libraries STATIC ${output})
  target_link_libraries(entail_libraries PRIVATE entail_options)
  target_link_libraries(${target} PUBLIC entail_libraries)
  set_property(DIRECTORY APPEND PROPERTY ENTAIL_OBJECTS $<TARGET_OBJECTS:entail_libraries>)
endfunction()
