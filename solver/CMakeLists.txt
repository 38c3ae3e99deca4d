file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(bot24_solver STATIC ${sources})
add_library(bot24::solver ALIAS bot24_solver)
set_target_properties(bot24_solver PROPERTIES EXPORT_NAME solver POSITION_INDEPENDENT_CODE ON
                      UNITY_BUILD OFF)
target_sources(bot24_solver PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/bot24/solver.hpp)
target_compile_features(bot24_solver PUBLIC cxx_std_20)

# Every layer's tests lean on the search, so it is optimised in all build types.
target_compile_options(bot24_solver PRIVATE $<$<NOT:$<CONFIG:Release>>:-O2>)
# Position-independent code would otherwise not inline the solver's functions into each other.
target_compile_options(bot24_solver PRIVATE -fno-semantic-interposition)
# Copying a ratio as one vector, just after its sides were stored apart, stalls the processor.
target_compile_options(bot24_solver PRIVATE -fno-tree-slp-vectorize)

if(NOT bot24_IS_TOP_LEVEL)
  return()
endif()

# What `find_package(bot24)` finds.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(bot24-config-version.cmake COMPATIBILITY SameMajorVersion)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME solver)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bot24)
install(TARGETS bot24_solver EXPORT bot24-config FILE_SET HEADERS
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT bot24-config NAMESPACE bot24:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bot24-config-version.cmake DESTINATION ${package_folder})
