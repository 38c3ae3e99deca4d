add_library(bot24_test_bot STATIC ../support/running_bot.cpp)
target_link_libraries(bot24_test_bot PUBLIC bot24_cli bot24_test_net bot24_test_store)
bot24_unoptimised(bot24_test_bot)
bot24_use_headers(bot24_test_bot async_test)

bot24_test(service HEADERS async ALSO_ON_POSTGRES LINKS bot24_test_bot)
