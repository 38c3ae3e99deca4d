bot24_test(kit HEADERS async LINKS bot24_test_bot)
