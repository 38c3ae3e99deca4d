add_library(bot24_test_net STATIC ../support/clients.cpp ../support/stand_in.cpp ../support/wire.cpp)
target_link_libraries(bot24_test_net PUBLIC bot24_net)
bot24_unoptimised(bot24_test_net)
bot24_use_headers(bot24_test_net async_test)

bot24_test(net HEADERS async LINKS bot24_test_net)
