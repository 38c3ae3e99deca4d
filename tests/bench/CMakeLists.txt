add_executable(solver_bench solver_bench.cpp)
target_link_libraries(solver_bench PRIVATE bot24::solver bot24_brute_force benchmark::benchmark)

add_executable(daily_bench daily_bench.cpp)
target_link_libraries(daily_bench PRIVATE bot24_test_bot)
bot24_use_headers(daily_bench async)
