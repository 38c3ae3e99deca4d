bot24_test(conformance HEADERS async LINKS bot24_test_bot SQLite::SQLite3)
