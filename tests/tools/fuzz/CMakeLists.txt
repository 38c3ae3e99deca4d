option(BOT24_FUZZ "Build the fuzzer, which needs Clang; see tests/tools/fuzz/run" OFF)

file(GLOB targets CONFIGURE_DEPENDS *.cpp)
if(NOT BOT24_FUZZ)
  # Never built, but listed in compile_commands.json for clang-tidy.
  add_library(fuzz OBJECT EXCLUDE_FROM_ALL ${targets})
  target_link_libraries(fuzz PRIVATE bot24_commands)
  return()
endif()

# The decoders alone take a fraction of the time of the platforms around them.
set(decoders net/crypto net/http site/api/incoming platforms/onebot/event
    platforms/telegram/update site/web/incoming platforms/wechat/cipher
    platforms/wechat/content platforms/wechat/envelope platforms/wechat/incoming
    platforms/wechat/xml platforms/wecom/callback platforms/kit/gateway_fields
    platforms/discord/events platforms/discord/payloads platforms/qq/event site/api/dealing
    site/api/grading site/api/parameters site/api/solving site/mcp/protocol site/mcp/tools)
list(TRANSFORM decoders REPLACE .+ ${PROJECT_SOURCE_DIR}/bot/\\0.cpp)

add_executable(fuzz ${targets} ${decoders})
bot24_unite(fuzz)
target_link_libraries(fuzz PRIVATE bot24_asio bot24_commands Boost::url pugixml::pugixml)
bot24_embed(fuzz bot24::site::mcp::tool_files ${PROJECT_SOURCE_DIR}/bot/site/mcp/tools.json)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# The solver is the judge's oracle. Tracing its search would take most of the time.
foreach(traced IN ITEMS bot24_game bot24_chat bot24_wording bot24_reading bot24_commands fuzz)
  target_compile_options(${traced} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
