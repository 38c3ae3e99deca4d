bot24_library(chat HEADERS standard LINKS bot24_game)
target_link_libraries(bot24_chat PRIVATE PkgConfig::utf8proc)
