# A project of its own. It uses the installed entail, or builds one from -DENTAIL_GIT=URL.
cmake_minimum_required(VERSION 4.4)
project(embed LANGUAGES CXX)

if(ENTAIL_GIT)
  include(FetchContent)
  FetchContent_Declare(entail GIT_REPOSITORY ${ENTAIL_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(entail)
else()
  find_package(entail 0.1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE entail::entail)
