bot24_test(store HEADERS standard LINKS bot24_store SQLite::SQLite3)
