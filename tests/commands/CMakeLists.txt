bot24_test(commands HEADERS standard LINKS bot24_test_game)
