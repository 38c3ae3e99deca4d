bot24_test(wechat HEADERS async LINKS bot24_test_bot)
