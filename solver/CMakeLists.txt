file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(bot24_solver STATIC ${sources})
add_library(bot24::solver ALIAS bot24_solver)
target_include_directories(bot24_solver PUBLIC include)
target_compile_features(bot24_solver PUBLIC cxx_std_20)

# Every layer's tests lean on the search, so it is optimised in all build types.
target_compile_options(bot24_solver PRIVATE $<$<NOT:$<CONFIG:Release>>:-O2>)
