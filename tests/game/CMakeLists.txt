bot24_test(game HEADERS standard LINKS bot24_reading)
