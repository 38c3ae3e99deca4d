bot24_test(wecom HEADERS async LINKS bot24_test_bot)
