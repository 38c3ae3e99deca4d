add_library(bot24_test_game STATIC ../support/game.cpp)
target_link_libraries(bot24_test_game PUBLIC bot24_service bot24_test_main)
bot24_unoptimised(bot24_test_game)
bot24_use_headers(bot24_test_game standard_test)

bot24_test(game HEADERS standard LINKS bot24_test_game bot24_brute_force)
