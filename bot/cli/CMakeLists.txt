bot24_library(cli HEADERS async FOLDERS setup LINKS bot24_site)
target_link_libraries(bot24_cli PRIVATE Boost::url PkgConfig::editline PkgConfig::prometheus
                      PkgConfig::utf8proc tomlplusplus::tomlplusplus)
bot24_embed(bot24_cli bot24::cli::setup::templates ${PROJECT_SOURCE_DIR}/config/bot24.service.in
            ${PROJECT_SOURCE_DIR}/config/Caddyfile.in
            ${PROJECT_SOURCE_DIR}/config/Caddyfile.earlier.in)

add_executable(bot24 main/main.cpp)
target_link_libraries(bot24 PRIVATE bot24_cli CLI11::CLI11)
# Messages are handled in batches, which overflow glibc's small caches. A sanitizer has its own.
if(NOT BOT24_SANITIZE)
  find_package(mimalloc REQUIRED)
  target_link_libraries(bot24 PRIVATE mimalloc)
endif()
# CLI11 is slow to optimise. Not -O0, though: the linker keeps the first copy of each template that
# it meets, so the whole program gets this file's std::string.
target_compile_options(bot24 PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(bot24 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
