add_executable(solver_bench solver_bench.cpp)
target_link_libraries(solver_bench PRIVATE bot24::solver bot24_brute_force benchmark::benchmark)

# With its own copy of the fixture: the tests' is unoptimised, and so would be the templates that
# the linker took from it.
add_executable(daily_bench daily_bench.cpp ../support/running_bot.cpp)
target_link_libraries(daily_bench PRIVATE bot24_cli)
bot24_use_headers(daily_bench async)
