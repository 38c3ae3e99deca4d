bot24_library(platforms HEADERS async FOLDERS * LINKS bot24_service bot24_net pugixml::pugixml)
target_link_libraries(bot24_platforms PRIVATE Boost::url)
