bot24_test(reading HEADERS standard LINKS bot24_commands)
