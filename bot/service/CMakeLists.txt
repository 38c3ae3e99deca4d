bot24_library(service HEADERS async FOLDERS delivery owner rooms
              LINKS bot24_commands bot24_store bot24_async)
target_link_libraries(bot24_service PRIVATE Boost::url tomlplusplus::tomlplusplus)
