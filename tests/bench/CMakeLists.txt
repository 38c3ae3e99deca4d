add_executable(solver_bench solver_bench.cpp)
target_link_libraries(solver_bench PRIVATE bot24::solver bot24_brute_force benchmark::benchmark)

# With its own copy of the fixture: the tests' is unoptimised, and so would be the templates that
# the linker took from it.
add_executable(daily_bench daily_bench.cpp ../support/running_bot.cpp ../support/scratch_store.cpp)
target_link_libraries(daily_bench PRIVATE bot24_cli)
bot24_use_headers(daily_bench async)

# Only tests/bench/run builds these two.
add_executable(bare_server EXCLUDE_FROM_ALL bare_server.cpp)
target_link_libraries(bare_server PRIVATE Boost::headers Threads::Threads)

add_executable(fill_store EXCLUDE_FROM_ALL fill_store.cpp)
target_link_libraries(fill_store PRIVATE bot24_store)
