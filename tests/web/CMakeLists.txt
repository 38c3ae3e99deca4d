bot24_test(web HEADERS async LINKS bot24_test_bot PNG::PNG)
