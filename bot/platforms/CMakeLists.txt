bot24_library(platforms HEADERS async FOLDERS * LINKS bot24_service bot24_net pugixml::pugixml)
target_link_libraries(bot24_platforms PRIVATE Boost::url)

set(folder ${PROJECT_SOURCE_DIR}/bot/web)
file(GLOB_RECURSE page CONFIGURE_DEPENDS ${folder}/*.html ${folder}/*.css ${folder}/*.js
     ${folder}/*.svg)
bot24_embed(bot24_platforms bot24::platforms::web::page_files ${page} BASE ${folder})
