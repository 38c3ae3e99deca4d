add_library(bot24_solver INTERFACE)
add_library(bot24::solver ALIAS bot24_solver)
target_include_directories(bot24_solver INTERFACE include)
