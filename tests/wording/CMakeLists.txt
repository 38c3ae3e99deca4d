bot24_test(wording HEADERS standard LINKS bot24_test_game)
