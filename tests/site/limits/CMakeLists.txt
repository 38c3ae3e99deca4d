bot24_test(limits HEADERS async LINKS bot24_test_bot)
