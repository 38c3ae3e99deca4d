bot24_test(conformance HEADERS async ALSO_ON_POSTGRES LINKS bot24_test_bot)
