# What every layer is compiled with. Sharing a precompiled header needs equal flags.
add_library(bot24_common INTERFACE)
target_include_directories(bot24_common INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(bot24_common INTERFACE Boost::json fmt::fmt spdlog::spdlog Threads::Threads)
# The allocator is quicker than Asio's cache of two coroutine frames.
target_compile_definitions(bot24_common INTERFACE BOOST_ASIO_SEPARATE_COMPILATION
                           BOOST_ASIO_DISABLE_AWAITABLE_FRAME_RECYCLING
                           BOT24_VERSION="${PROJECT_VERSION}")

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")

# bot24_header_set(NAME HEADERS...) precompiles HEADERS once, for bot24_use_headers(TARGET NAME).
function(bot24_header_set name)
  if(BOT24_PCH)
    add_library(bot24_pch_${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(bot24_pch_${name} PRIVATE bot24_common)
    target_precompile_headers(bot24_pch_${name} PRIVATE ${ARGN})
  endif()
endfunction()

function(bot24_use_headers target name)
  if(BOT24_PCH)
    target_precompile_headers(${target} REUSE_FROM bot24_pch_${name})
  endif()
endfunction()

set(standard_headers <algorithm> <chrono> <functional> <map> <memory> <optional> <ranges> <set>
    <string> <unordered_map> <variant> <vector> <fmt/format.h>)
set(async_headers ${standard_headers} <boost/asio/awaitable.hpp>
    <boost/asio/io_context.hpp> <boost/asio/steady_timer.hpp> <boost/asio/strand.hpp>
    <boost/asio/use_awaitable.hpp> <boost/json.hpp> <spdlog/spdlog.h>)
set(standard_headers ${standard_headers} PARENT_SCOPE)
set(async_headers ${async_headers} PARENT_SCOPE)
bot24_header_set(standard ${standard_headers})
bot24_header_set(async ${async_headers})

# In a unity build the target's sources so far are one unit, so shared templates are compiled once.
function(bot24_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${target})
endfunction()

# bot24_library(NAME HEADERS set [FOLDERS ...] LINKS ...) makes bot24_NAME from
# the sources in this folder and those.
function(bot24_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" HEADERS "LINKS;FOLDERS")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
  add_library(bot24_${name} STATIC ${sources})
  target_link_libraries(bot24_${name} PUBLIC bot24_common ${arg_LINKS})
  bot24_unite(bot24_${name})
  bot24_use_headers(bot24_${name} ${arg_HEADERS})
endfunction()

# bot24_embed(TARGET FUNCTION FILES... [BASE folder]) builds FILES into TARGET, behind a generated
# `const std::map<std::string_view, std::string_view>& FUNCTION()` to each file's content from its
# name, or from its path below BASE.
function(bot24_embed target function)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BASE "")
  set(files ${arg_UNPARSED_ARGUMENTS})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} bytes HEX)
    file(SIZE ${file} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    if(arg_BASE)
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${arg_BASE} OUTPUT_VARIABLE name)
    else()
      cmake_path(GET file FILENAME name)
    endif()
    string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  string(REGEX MATCH "(.*)::(.*)" parts ${function})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_2}.cpp)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include <map>
#include <string_view>
namespace @CMAKE_MATCH_1@ {
const std::map<std::string_view, std::string_view>& @CMAKE_MATCH_2@() {
  static const std::map<std::string_view, std::string_view> files{@entries@};
  return files;
}
}
]])
  target_sources(${target} PRIVATE ${output})
endfunction()

foreach(layer IN ITEMS async game chat wording reading commands store net service platforms site cli)
  add_subdirectory(${layer})
endforeach()
