bot24_library(store HEADERS standard FOLDERS sqlite LINKS bot24_game)
target_link_libraries(bot24_store PRIVATE SQLite::SQLite3)
