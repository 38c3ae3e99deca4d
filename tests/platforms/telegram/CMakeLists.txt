bot24_test(telegram HEADERS async LINKS bot24_test_bot)
