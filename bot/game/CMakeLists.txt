bot24_library(game HEADERS standard LINKS bot24::solver ${CCTZ_LIBRARY})
