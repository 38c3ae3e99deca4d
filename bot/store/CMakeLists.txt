bot24_library(store HEADERS standard FOLDERS postgres sqlite LINKS bot24_game)
target_link_libraries(bot24_store PRIVATE PkgConfig::utf8proc PostgreSQL::PostgreSQL SQLite::SQLite3)
