bot24_test(api HEADERS async LINKS bot24_test_bot)
