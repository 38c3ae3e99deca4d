add_library(bot24_test_store STATIC ../support/scratch_store.cpp)
target_link_libraries(bot24_test_store PUBLIC bot24_store)
bot24_unoptimised(bot24_test_store)
bot24_use_headers(bot24_test_store standard_test)

bot24_test(store HEADERS standard ALSO_ON_POSTGRES LINKS bot24_test_store bot24_test_net)
