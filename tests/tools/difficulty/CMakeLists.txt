add_executable(fit_difficulty fit_difficulty.cpp)
target_include_directories(fit_difficulty PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fit_difficulty PRIVATE bot24::solver fmt::fmt)
target_compile_options(fit_difficulty PRIVATE $<$<NOT:$<CONFIG:Release>>:-O2>)
