bot24_test(web HEADERS async ALSO_ON_POSTGRES LINKS bot24_test_bot PNG::PNG)
