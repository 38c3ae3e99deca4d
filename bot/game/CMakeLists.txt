bot24_library(game HEADERS standard FOLDERS coach daily deck judge practice rounds rounds/modes
              LINKS bot24::solver ${CCTZ_LIBRARY})

# Two units keep the tests quick after a rule is edited.
file(GLOB in_folders coach/*.cpp daily/*.cpp deck/*.cpp judge/*.cpp practice/*.cpp)
set_source_files_properties(${in_folders} PROPERTIES UNITY_GROUP bot24_game_folders)
