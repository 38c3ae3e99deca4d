bot24_test(onebot HEADERS async LINKS bot24_test_bot)
