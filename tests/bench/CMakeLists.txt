add_executable(solver_bench solver_bench.cpp)
target_link_libraries(solver_bench PRIVATE bot24::solver bot24_brute_force benchmark::benchmark)
