bot24_library(store HEADERS standard FOLDERS postgres sqlite LINKS bot24_game)
# A conversion reads the steps that earlier formats kept as typed.
target_link_libraries(bot24_store PRIVATE bot24_commands PkgConfig::utf8proc PostgreSQL::PostgreSQL SQLite::SQLite3)
