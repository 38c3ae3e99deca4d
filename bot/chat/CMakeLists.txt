bot24_library(chat HEADERS standard FOLDERS cards reading wording LINKS bot24_game)
target_link_libraries(bot24_chat PRIVATE PNG::PNG PkgConfig::utf8proc tomlplusplus::tomlplusplus)

set(folder ${PROJECT_SOURCE_DIR}/config/catalogues)
file(GLOB catalogues CONFIGURE_DEPENDS ${folder}/*/*.toml)
bot24_embed(bot24_chat bot24::chat::catalogue_files ${catalogues} BASE ${folder})
bot24_embed(bot24_chat bot24::chat::card_files ${CMAKE_CURRENT_SOURCE_DIR}/cards/sheet.png)
