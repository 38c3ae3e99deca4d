bot24_library(commands HEADERS standard LINKS bot24_reading)
