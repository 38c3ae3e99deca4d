bot24_test(gateway HEADERS async LINKS bot24_test_bot)
