# The reference that the tests and the benchmark compare with. It shares no code with the solver.
file(GLOB reference CONFIGURE_DEPENDS brute_force/*.cpp)
add_library(bot24_brute_force STATIC ${reference})
target_include_directories(bot24_brute_force PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(bot24_brute_force PRIVATE $<$<NOT:$<CONFIG:Release>>:-O2>)

bot24_test(solver HEADERS standard LINKS bot24::solver bot24_brute_force)
