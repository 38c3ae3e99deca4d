bot24_library(game HEADERS standard FOLDERS daily judge modes practice
              LINKS bot24::solver ${CCTZ_LIBRARY})
