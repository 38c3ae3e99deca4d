bot24_library(wording HEADERS standard FOLDERS cards LINKS bot24_chat)
target_link_libraries(bot24_wording PRIVATE PNG::PNG tomlplusplus::tomlplusplus)

set(folder ${PROJECT_SOURCE_DIR}/config/catalogues)
file(GLOB catalogues CONFIGURE_DEPENDS ${folder}/*/*.toml)
bot24_embed(bot24_wording bot24::wording::catalogue_files ${catalogues} BASE ${folder})
bot24_embed(bot24_wording bot24::wording::card_files ${CMAKE_CURRENT_SOURCE_DIR}/cards/sheet.png)
