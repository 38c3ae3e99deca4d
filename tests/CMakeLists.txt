find_package(benchmark REQUIRED)
find_package(Catch2 REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
  add_library(bot24_test_main STATIC support/main.cpp)
  target_link_libraries(bot24_test_main PUBLIC Catch2::Catch2)
  set(catch_header <catch2/catch.hpp>)
else()
  add_library(bot24_test_main INTERFACE)
  target_link_libraries(bot24_test_main INTERFACE Catch2::Catch2WithMain)
  set(catch_header <catch2/catch_all.hpp>)
endif()

# Tests are slow to optimise and gain nothing by it.
function(bot24_unoptimised target)
  target_compile_options(${target} PRIVATE -O0)
endfunction()

bot24_header_set(standard_test ${standard_headers} ${catch_header})
bot24_header_set(async_test ${async_headers} ${catch_header})
if(BOT24_PCH)
  bot24_unoptimised(bot24_pch_standard_test)
  bot24_unoptimised(bot24_pch_async_test)
endif()

# bot24_test(NAME HEADERS set [ALSO_ON_POSTGRES] LINKS ...) makes NAME_tests from the sources in
# this folder. A test tagged [sqlite] or [.postgres] runs on that store alone.
function(bot24_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ALSO_ON_POSTGRES HEADERS LINKS)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE bot24_common bot24_test_main ${arg_LINKS})
  bot24_unoptimised(${name}_tests)
  bot24_unite(${name}_tests)
  bot24_use_headers(${name}_tests ${arg_HEADERS}_test)
  add_test(NAME ${name} COMMAND ${name}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  if(arg_ALSO_ON_POSTGRES)
    add_test(NAME ${name}_on_postgres WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND
             ${PROJECT_SOURCE_DIR}/tests/with-postgres $<TARGET_FILE:${name}_tests>
             "~[sqlite]~[.],[postgres]")
    # These take longest, so they start first.
    set_tests_properties(${name}_on_postgres PROPERTIES TIMEOUT 1500 COST 1000
                         ENVIRONMENT TEST_STORE=postgres)
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
