bot24_library(chat HEADERS standard FOLDERS reading wording LINKS bot24_game)
target_link_libraries(bot24_chat PRIVATE PkgConfig::utf8proc tomlplusplus::tomlplusplus)

set(folder ${PROJECT_SOURCE_DIR}/config/catalogues)
file(GLOB catalogues CONFIGURE_DEPENDS ${folder}/*/*.toml)
bot24_embed(bot24_chat bot24::chat::catalogue_files ${catalogues} BASE ${folder})
