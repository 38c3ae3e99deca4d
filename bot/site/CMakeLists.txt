bot24_library(site HEADERS async FOLDERS * LINKS bot24_platforms)
target_link_libraries(bot24_site PRIVATE Boost::url PkgConfig::qrencode)

set(folder ${PROJECT_SOURCE_DIR}/bot/page)
file(GLOB_RECURSE page CONFIGURE_DEPENDS ${folder}/*.html ${folder}/*.css ${folder}/*.js
     ${folder}/*.png ${folder}/*.svg)
bot24_embed(bot24_site bot24::site::web::page_files ${page} BASE ${folder})
bot24_embed(bot24_site bot24::site::api::documents ${PROJECT_SOURCE_DIR}/docs/openapi.yaml)
bot24_embed(bot24_site bot24::site::mcp::tool_files ${CMAKE_CURRENT_SOURCE_DIR}/mcp/tools.json)
